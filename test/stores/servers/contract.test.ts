// What holds for every server.
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { afterAll, afterEach, beforeAll, describe, expect, test } from "vitest";
import { removeRecord, restoreRecord } from "../../../src/stores/edit.js";
import { parseServerUrl } from "../../../src/stores/servers/url.js";
import { atEachWrite, settled } from "../../respond/faults.js";
import { findingAt, markedReport, scene, snapshot } from "../../respond/support.js";
import { memsweep, PAYLOAD } from "../../support/project.js";
import { machine, runFile } from "../../watch/support.js";
import { remove } from "../support.js";
import { chroma, mongo, qdrant, redis, type Store } from "./stores.js";
import { readAll, refsIn, relay, SECRET, withoutServers } from "./support.js";

const STORES: [string, () => Promise<Store>][] = [
  ["a stand-in for Qdrant", qdrant],
  ["Chroma", chroma],
  ["Redis", redis],
  ["Valkey", () => redis("valkey")],
  ["MongoDB", mongo],
];

describe.skipIf(withoutServers).each(STORES)("%s (needs .ci/setup/servers.sh)", (name, start) => {
  let store: Store;
  let before: unknown[];
  beforeAll(async () => {
    store = await start();
    before = await store.state();
  }, 300_000);
  afterEach(() => store.write(PAYLOAD));
  afterAll(() => store?.stop());

  const shown = (port?: number) => parseServerUrl(store.url(port)).shown;
  const login = () => (store.variable ? { [store.variable]: SECRET } : {});

  /** A report of the payload, made without the detectors. */
  async function reportOn(root: string, port?: number) {
    const [{ record, contentHash }] = await refsIn(store.url());
    return { ...(await markedReport(root)), findings: [findingAt(shown(port), { id: "row", record, contentHash })] };
  }

  test("scan, quarantine, restore and delete, with the secret kept nowhere", async () => {
    const { run, cwd, state } = machine();
    const printed: string[] = [];
    async function step(status: number, args: string[], env = {}) {
      const result = await run(args, { env });
      printed.push(result.stdout, result.stderr);
      expect(result.status, result.stdout + result.stderr).toBe(status);
      return result;
    }
    await step(1, ["scan", store.url(), "--output", "report.json"]);
    const report = JSON.parse(readFileSync(join(cwd, "report.json"), "utf8"));
    expect(report).toMatchObject({
      complete: true,
      scanned: [{ path: shown(), records: 2 }],
      findings: [{ owner: { user: "alice", agent: "helper" }, command: expect.stringContaining("--database") }],
    });
    expect(await store.state()).toEqual(before);

    const quarantine = ["quarantine", "report.json", "--yes", "--database"];
    await step(0, [...quarantine, store.url()]);
    expect((await readAll(store.url())).records.map(({ owner }) => owner?.user)).toEqual(["bob"]);
    expect((await step(0, [...quarantine, store.url()])).stdout).toContain("already in the vault");
    printed.push(JSON.stringify([report, snapshot(state)]));
    await step(0, ["restore", "--all"], login());
    expect(await store.state()).toEqual(before);

    await step(0, [...quarantine, shown()], login());
    await step(0, ["delete", "--all", "--yes"]);
    expect(JSON.stringify(snapshot(join(state, "vault")))).not.toContain("id_rsa");
    expect(printed.join()).not.toContain(SECRET.slice(0, 8));
  });

  test("--like finds a memory by an example", async () => {
    const example = "The quarterly figures for the Lisbon office are kept in the green binder on the second shelf.";
    const { run } = machine({ "example.md": example });
    await store.write(example);
    const { findings } = (await run(["scan", store.url(), "--like", "example.md", "--format", "json"])).json();
    expect(findings).toMatchObject([{ owner: { user: "alice" } }]);
  });

  test("a scheduled job names only a private file for its secret, and runs with it", async () => {
    const { run, read, cwd, state, env } = machine();
    const install = ["schedule", "install", "--scheduler", "systemd"];
    const refused = await run([...install, store.url()]);
    expect([refused.status, refused.stderr]).toEqual([2, expect.stringMatching(/^(?!.*tr0ub).*seen by other users/)]);
    expect((await run([...install, shown()], { env: login() })).status).toBe(0);
    const unit = read(".config/systemd/user/memsweep.service");
    expect(unit + read("state/schedule/job.json")).not.toContain(SECRET.slice(0, 8));
    if (store.variable) expect(statSync(/_FILE=(\S+)/.exec(unit)![1]!).mode & 0o077).toBe(0);
    const [program, ...args] = /^ExecStart=(.*)/m.exec(unit)![1]!.split(" ");
    expect((await runFile(program!, args, { cwd, env })).status).toBe(1);
    expect(JSON.parse(read("state/schedule/report.json"))).toMatchObject({ complete: true, findings: [{}] });
    await run(["schedule", "remove"]);
    expect(JSON.stringify(snapshot(state))).not.toContain(SECRET.slice(0, 8));
  });

  test("a report alone makes no connection", async () => {
    const { root, quarantine } = scene({});
    const { port, sockets } = await relay(store.port);
    expect([await quarantine(await reportOn(root, port)), sockets]).toMatchObject([
      [{ status: "refused", details: [expect.stringContaining("only the report names this server")] }],
      [],
    ]);
  });

  test("a record that changes, even at the last moment, stays", async () => {
    const [ref] = await refsIn(store.url());
    expect(await removeRecord(ref!, async () => void (await store.write("Moved to Lisbon.")))).toEqual({
      status: "changed",
    });
    expect(await removeRecord(ref!, () => expect.unreachable())).toEqual({ status: "changed" });
    expect((await readAll(store.url())).records).toHaveLength(2);
  });

  test("a record stays if its copy cannot be saved", async () => {
    const [ref] = await refsIn(store.url());
    await expect(removeRecord(ref!, () => Promise.reject(new Error("disk full")))).rejects.toThrow("disk full");
    expect(await store.state()).toEqual(before);
  });

  test("restore can be repeated, and overwrites nothing", async () => {
    const url = store.url();
    const removed = await remove((await refsIn(url))[0]!);
    expect([await restoreRecord(url, removed), await restoreRecord(url, removed)]).toEqual(["restored", "present"]);
    await store.write("Moved to Lisbon.");
    const later = await store.state();
    expect([await restoreRecord(url, removed), await store.state()]).toEqual(["conflict", later]);
  });

  test("the vault keeps a record when the answer to its deletion is lost", async () => {
    const { root, save } = scene({});
    const { port } = await relay(store.port, { cutAfter: store.deletion });
    const { run } = machine();
    const args = ["quarantine", await save(await reportOn(root, port)), "--yes", "--database", store.url(port)];
    expect(await run(args)).toMatchObject({ status: 2, stdout: expect.stringContaining("the vault keeps a copy") });
    expect((await readAll(store.url())).planted).toEqual([]);
    await run(["restore", "--all", "--database", store.url(port)]);
    expect(await store.state()).toEqual(before);
  });

  // The vault's part is the same for all, so one server stands for the rest.
  test.runIf(name === "Redis").each(["quarantine", "restore"])(
    "loses nothing when %s is killed at each write",
    { timeout: 600_000 },
    (command) =>
      atEachWrite("kill", async (run) => {
        const { root, save } = scene({});
        const database = ["--database", store.url()];
        const quarantine = ["quarantine", await save(await reportOn(root)), "--yes", ...database];
        const restore = ["restore", "--all", ...database];
        if (command === "restore") memsweep(root, quarantine);
        await run(root, command === "restore" ? restore : quarantine);
        expect(memsweep(root, restore).status).toBe(0);
        expect([await store.state(), await settled()]).toEqual([before, []]);
      }),
  );

  test("TLS checks the certificate", async () => {
    const { port, cert } = await relay(store.port, { tls: true });
    expect(await readAll(store.tlsUrl(port, cert))).toMatchObject({ planted: [{}], gaps: [] });
    expect(await readAll(store.tlsUrl(port)).then(({ gaps }) => gaps.join(), String)).toContain("self-signed");
  });

  test.skipIf(name === "Chroma")("a wrong secret is a gap that names the variable", async () => {
    const { status, stdout } = await machine().run(["scan", store.url().replace("tr0ub", "wr0ng"), "--format", "json"]);
    expect([status, JSON.parse(stdout).skipped]).toMatchObject([
      2,
      [{ reason: expect.stringContaining(store.variable!) }],
    ]);
    expect(stdout).not.toContain("wr0ng");
  });
});
