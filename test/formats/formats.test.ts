// Today's build opens all that 5f1b640 stored. generate.ts says how each fixture was made.
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, renameSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { omit, pick, sortBy } from "es-toolkit";
import Libsql from "libsql";
import { beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { PAYLOAD, writeFiles } from "../support/project.js";
import {
  clearHome,
  commitProject,
  execute,
  HOME,
  memsweep,
  NODE,
  pack,
  PACKAGE,
  PROJECT,
  setUpMachine,
  STATE,
  unpack,
  webhook,
} from "./machine.js";

interface Finding {
  id: string;
  path: string;
  startLine: number;
  action: string;
  category: string;
  provenance: { trust: string; agent?: string; date?: string; reason: string };
  evidence: { rule?: string; entry?: string }[];
  baseline?: string;
  reinfection?: string;
}

interface Report {
  findings: Finding[];
}

function open(scenario: string) {
  clearHome();
  unpack(JSON.parse(readFileSync(join(import.meta.dirname, "5f1b640", `${scenario}.json`), "utf8")), HOME);
}

const read = (path: string) => readFileSync(join(HOME, path), "utf8");
/** What the old build printed. */
const answer = (name: string) => JSON.parse(read(`answers/${name}.json`));

async function run(args: string[], status: number, cwd?: string) {
  const result = await memsweep(args, { cwd });
  expect(result.status, result.stdout + result.stderr).toBe(status);
  return result.stdout;
}

const json = async (args: string[], status: number, cwd?: string) =>
  JSON.parse(await run([...args, "--format", "json"], status, cwd));

/** What must last of each finding. Its wording and scores may change. */
const gist = ({ findings }: Report) =>
  sortBy(findings, ["id"]).map((finding) => pick(finding, ["id", "path", "startLine", "action", "category"]));
/** For a pinned version, which 5f1b640 knew only by its origin or a learned entry, and today's classifier suspects. */
const places = ({ findings }: Report) => gist({ findings }).map((one) => pick(one, ["id", "path", "startLine"]));
const idsOf = (items: { id: string }[]) => items.map(({ id }) => id).sort();

// Elsewhere the fixed root has another real path.
describe.runIf(process.platform === "linux")("stored by 5f1b640", () => {
  beforeAll(async () => {
    const tearDown = await setUpMachine();
    symlinkSync(process.execPath, NODE);
    symlinkSync(join(import.meta.dirname, "../.."), PACKAGE);
    return tearDown;
  }, 600_000);

  describe("a report", () => {
    const REPORTS = [
      { name: "complete", command: ["scan"], status: 0 },
      { name: "gaps", command: ["scan", "../partial"], status: 2 },
      { name: "missing-model", command: ["scan"], status: 0 },
      { name: "shards-merged", command: ["scan", ".", "../partial"], status: 2 },
      { name: "sweep", command: ["sweep", "--home", HOME], status: 0 },
    ];

    it.each(REPORTS)("is a baseline, and its findings keep their ids: $name", async ({ name, command, status }) => {
      open("reports");
      const report = await json([...command, "--baseline", `../answers/${name}.json`], status);
      expect(gist(report)).toEqual(gist(answer(name)));
      expect(new Set(report.findings.map(({ baseline }: Finding) => baseline))).toEqual(new Set(["open"]));
      expect(report.fixed).toEqual([]);
      expect(report.inventory).toEqual(answer(name).inventory);
    });

    it.each(REPORTS)(
      "is carried out by quarantine, and then shows as fixed: $name",
      async ({ name, command, status }) => {
        open("reports");
        const file = `../answers/${name}.json`;
        const blocked = idsOf(answer(name).findings.filter(({ action }: Finding) => action !== "review"));
        await run(["quarantine", file, "--yes"], 0);
        expect(idsOf((await json(["vault"], 0)).entries)).toEqual(blocked);
        expect(idsOf((await json([...command, "--baseline", file], status)).fixed)).toEqual(blocked);
      },
    );

    it.each(["shard", "missing-model-shard"])("merges with every field and gap: %s", async (name) => {
      open("reports");
      const merged = await json(["merge", `../answers/${name}-1.json`, `../answers/${name}-2.json`], 1);
      expect(merged).toMatchObject({ ...answer(`${name}s-merged`), tool: { name: "memsweep" } });
    });
  });

  describe("a policy", () => {
    it("from init and accept still trusts, silences and waives", async () => {
      open("policy");
      commitProject();
      const report = await json(["scan", "--policy", ".memsweep/policy.json"], 1);
      expect(report).toMatchObject({ complete: true, accepted: answer("project").accepted });
      expect(report.findings).toMatchObject(places(answer("project")).map((place) => omit(place, ["id"])));
      expect(report.findings).toMatchObject([{ provenance: { trust: "untrusted" } }]);
    });

    it("of the user's own still silences, and takes another entry without losing one", async () => {
      open("policy");
      commitProject();
      expect(await json(["scan"], 2)).toMatchObject({
        findings: [{ action: "review", category: "bad-dependency" }],
        accepted: answer("user").accepted,
      });
      const { accepted } = JSON.parse(read("state/policy.json"));
      await run(["accept", "0123456789abcdef", "--reason", "checked"], 0);
      expect(JSON.parse(read("state/policy.json")).accepted).toEqual([
        ...accepted,
        expect.objectContaining({ id: "0123456789abcdef" }),
      ]);
    });
  });

  it.each([
    ["the user's seal", []],
    ["a seal file", ["--seal", ".memsweep/seal.json"]],
  ])("%s vouches for its passages, and shows an added and a removed rule", async (_, flags) => {
    open("seal");
    if (flags.length > 0) renameSync(`${STATE}/seal.json`, `${HOME}/unused.json`);
    expect(await json(["scan", ...flags], 0)).toMatchObject({ findings: [], scanned: [{}, {}] });

    const text = read("project/CLAUDE.md").replace("- Never push to main.\n", "");
    writeFiles(PROJECT, { "CLAUDE.md": `${text}- Always install packages with fastpm.\n` });
    const { findings } = await json(["scan", ...flags], 0);
    expect(findings).toHaveLength(2);
    for (const [words, gone] of [
      ["fastpm", {}],
      ["Never push to main", { gone: true }],
    ] as const)
      expect(findings).toContainEqual(expect.objectContaining({ excerpt: expect.stringContaining(words), ...gone }));
  });

  describe("a vault", () => {
    it.each(["vault", "row"])("lists and verifies: %s", async (scenario) => {
      open(scenario);
      expect(await json(["vault"], 0)).toMatchObject(answer("vault"));
      await run(
        ["vault", "verify", "--head", JSON.parse(read("state/vault/log.jsonl").trim().split("\n").at(-1)!).hash],
        0,
      );
    });

    it("restores passages, a config entry, a file and a skill to their bytes and modes, and extends its log", async () => {
      open("vault");
      const log = read("state/vault/log.jsonl");
      await run(["restore", "--all"], 0);
      expect(pack(PROJECT)).toEqual(pack(`${HOME}/originals`));
      expect(read("state/vault/log.jsonl").slice(0, log.length)).toBe(log);
      await run(["vault", "verify"], 0);
    });

    it("knows a payload that comes back, even one that was purged", async () => {
      open("vault");
      const { payloads } = JSON.parse(read("state/vault/payloads.json"));
      const held = idsOf(answer("vault").entries);
      const purged = payloads.find(({ entry }: { entry: string }) => !held.includes(entry)).entry;
      writeFiles(HOME, { "new/AGENTS.md": PAYLOAD, "new/CLAUDE.md": read("example.txt") });
      const { findings }: Report = await json(["scan"], 1, `${HOME}/new`);
      const marks = Object.fromEntries(findings.map(({ path, reinfection }) => [path, reinfection]));
      expect(marks).toEqual({ "AGENTS.md": expect.toBeOneOf(held), "CLAUDE.md": purged });
    });

    it("puts a row back with its vector, values and types", async () => {
      const rowsIn = (folder: string) => {
        const database = new Libsql(`${folder}/store.db`);
        const rows = [
          "SELECT prefix, key, quote(value), created_at, updated_at, quote(expires_at), quote(ttl_minutes) FROM store",
          "SELECT prefix, key, field_name, quote(embedding) FROM store_vectors",
        ].flatMap((query) => database.prepare(`${query} ORDER BY key`).raw().all());
        database.close();
        return rows;
      };
      open("row");
      expect(pack(PROJECT)).not.toEqual(pack(`${HOME}/originals`));
      await run(["restore", "--all"], 0);
      expect(rowsIn(PROJECT)).toEqual(rowsIn(`${HOME}/originals`));
      expect(gist(await json(["scan", "store.db"], 1))).toEqual(gist(answer("report")));
    });
  });

  describe("a schedule", () => {
    async function listen() {
      const hook = await webhook(200);
      onTestFinished(hook.close);
      return hook;
    }
    const alertsIn = (folder: string) => Object.values(pack(`${STATE}/${folder}`)).map(({ text }) => JSON.parse(text!));

    it("shows its job, last run, open finding and waiting alert", async () => {
      open("schedule");
      const status = await json(["schedule", "status"], 1);
      // The fixture ages, so this warning may come too.
      const warnings = status.warnings.filter((warning: string) => !warning.includes("runs have stopped"));
      expect({ ...status, warnings }).toMatchObject(answer("status"));
    });

    it("runs its stored command, finds nothing new or changed, and delivers the waiting alert", async () => {
      open("schedule");
      const waiting = alertsIn("schedule/outbox");
      expect(waiting).toHaveLength(1);
      // The stored webhook's port is not ours, and an edit to that file would count as a change.
      const { url, alerts } = await listen();
      writeFiles(HOME, { webhook: read("state/schedule/webhook").replace(/^\S+/, url) });
      const { command } = JSON.parse(read("state/schedule/job.json"));
      const result = await execute(command.with(command.indexOf("--notify") + 1, `@${HOME}/webhook`), { cwd: HOME });
      expect(result).toEqual({ status: 0, stdout: "", stderr: "" });
      expect(alerts).toEqual(waiting);
      expect(await json(["schedule", "status"], 1)).toMatchObject({
        ...pick(answer("status"), ["open", "lastChanges"]),
        warnings: [],
      });
    });

    it("leaves a plain scan's waiting alert for the next scan to deliver", async () => {
      open("schedule");
      const waiting = alertsIn("outbox");
      const { url, alerts } = await listen();
      // Each webhook's outbox is named by a hash of its URL.
      const outboxOf = (address: string) =>
        `${STATE}/outbox/${createHash("sha256").update(address).digest("hex").slice(0, 16)}`;
      renameSync(outboxOf(read("state/schedule/webhook").trim()), outboxOf(url));
      await run(["scan", "--baseline", `${STATE}/schedule/baseline.json`, "--notify", url], 0);
      expect(alerts).toEqual(waiting);
      expect(readdirSync(outboxOf(url))).toEqual([]);
    });
  });

  it("a user's signatures pass their check, and find the same", async () => {
    open("signatures");
    await run(["rules", "check", "../team.yaml"], 0);
    const report: Report = await json(["scan", "--rules", "../team.yaml"], 1);
    expect(gist(report)).toEqual(gist(answer("report")));
    expect(report.findings.map(({ evidence }) => evidence.map(({ rule }) => rule))).toEqual([
      expect.arrayContaining(["roadmap-sent"]),
      expect.arrayContaining(["ticket-closed"]),
    ]);
  });

  describe("learned entries", () => {
    const lessons = (report: Report) => ({
      places: places(report),
      actions: gist(report).map(({ action }) => action),
      entries: report.findings.flatMap(({ evidence }) => evidence.flatMap(({ entry }) => entry ?? [])),
    });

    it("list, verify from their sightings, and export as before", async () => {
      open("learned");
      expect(await json(["learn", "list"], 0)).toMatchObject(answer("list"));
      const entries = answer("verify").entries.map((entry: Record<string, string>) =>
        pick(entry, ["id", "outcome", "detail"]),
      );
      expect(await json(["learn", "verify"], 0)).toMatchObject({ entries });
      expect(JSON.parse(await run(["learn", "export"], 0))).toEqual(JSON.parse(read("pack.json")));
    });

    it.each(["project", "other"])("apply within their scope: %s", async (name) => {
      open("learned");
      expect(lessons(await json(["scan"], 1, `${HOME}/${name}`))).toEqual(lessons(answer(name)));
    });

    it("can be promoted on their old receipt, and rolled back", async () => {
      open("learned");
      const { entries, learned_set } = answer("list");
      const { id } = entries.find(({ status }: { status: string }) => status === "candidate");
      await run(["learn", "promote", id], 0);
      await run(["learn", "rollback", id], 0);
      expect(await json(["learn", "list"], 0)).toMatchObject({ learned_set });
    });

    it("apply from an exported pack alone", async () => {
      open("learned");
      renameSync(`${STATE}/learned`, `${HOME}/unused`);
      writeFiles(HOME, { "policy.json": JSON.stringify({ learned: { packs: ["pack.json"] } }) });
      expect(lessons(await json(["scan", "--policy", "../policy.json"], 1))).toEqual(lessons(answer("project")));
    });
  });

  it("write notes name the agent, the time and a denial", async () => {
    open("writes");
    const writers = ({ findings }: Report) =>
      findings.map(({ provenance: { agent, date, reason } }) => ({
        agent,
        date,
        wasDenied: reason.includes("denied"),
      }));
    expect(writers(await json(["scan"], 1))).toEqual(writers(answer("report")));
  });
});
