import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { join } from "node:path";
import { afterAll, afterEach, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { connect } from "../../src/stores/postgres/connection.js";
import { trustedUrl } from "../../src/stores/postgres/ssl-mode.js";
import { memsweep, project, writeFiles } from "../support/project.js";
import { KEY_PASSWORD, makeCertificates } from "./certificates.js";
import { hasPostgres, PASSWORD, programOf, sql, startCluster } from "./cluster.js";
import { fixture } from "./support.js";

type Environment = Record<string, string>;

const IS_ENCRYPTED = "SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()";

function useEnvironment(env: Environment) {
  vi.unstubAllEnvs();
  for (const name of Object.keys(process.env)) if (name.startsWith("PG")) vi.stubEnv(name, undefined);
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
}
afterEach(() => void vi.unstubAllEnvs());

test.each<[string, string | undefined, Environment, string]>([
  ["?sslmode=disable", undefined, {}, ""],
  ["?sslmode=allow", undefined, {}, ""],
  ["?sslmode=require", undefined, { PGSSLMODE: "verify-full" }, ""],
  ["?requiressl=0&%73slmode=disable", undefined, { PGSSLMODE: "require" }, ""],
  ["?sslrootcert=/a&sslcert=/b&sslkey=/c&options=-cx", undefined, {}, ""],
  ["?sslmode=verify-full", undefined, { PGSSLMODE: "disable" }, "?sslmode=verify-full"],
  ["?sslmode=disable", "?sslcert=/b", {}, "?sslcert=/b"],
  ["?sslmode=verify-ca", "?sslrootcert=/a", {}, "?sslrootcert=/a&sslmode=verify-ca"],
  ["?sslmode=verify-full", "?sslmode=disable", {}, "?sslmode=disable"],
])("a report's %s, with the user's %s and %j, connects with '%s'", (reported, given, env, used) => {
  useEnvironment(env);
  const url = "postgres://u@db.example.com/m";
  expect(trustedUrl(url + reported, given && url + given)).toBe(url + used);
});

test("a scheduled job keeps the TLS settings, with absolute paths and no password", () => {
  const root = project();
  const env = { HOME: root, PGSSLMODE: "verify-ca", PGSSLROOTCERT: "ca.crt", PGPASSWORD: "hunter2" };
  const plan = (url: string) =>
    memsweep(root, ["schedule", "install", "--print", "--scheduler", "launchd", url], { env });
  const { stdout } = plan("postgres://u@db.example.com/m?sslcert=me.crt");
  for (const word of ["PGSSLMODE", "verify-ca", join(root, "ca.crt"), encodeURIComponent(join(root, "me.crt"))]) {
    expect(stdout).toContain(word);
  }
  expect(stdout).not.toContain("hunter2");
  for (const url of ["+psycopg://u:hunter2@db/m", "://db/m?sslpassword=hunter2", "://db/m?p%61ssword=hunter2"]) {
    const { status, stdout, stderr } = plan(`postgresql${url}`);
    expect([status, stdout + stderr]).toEqual([2, expect.not.stringContaining("hunter2")]);
  }
  expect(plan("postgres://db/m?sslmode=on").stderr).toContain("not a valid sslmode");
});

test("a server that hangs up on the request for TLS is not tried without it", async () => {
  const seen: string[] = [];
  const server = createServer((socket) =>
    socket.once("data", (bytes) => (seen.push(bytes.toString("hex")), socket.end())),
  ).listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  useEnvironment({ HOME: project() });
  const url = `postgres://u:hunter2@127.0.0.1:${(server.address() as AddressInfo).port}/m`;
  await expect(connect(url, "read")).rejects.toThrow("terminated");
  expect(seen).toEqual(["0000000804d2162f"]);
});

describe.skipIf(!hasPostgres && !process.env.CI)("PostgreSQL (needs .ci/setup/postgres.sh)", () => {
  let secure: Awaited<ReturnType<typeof startCluster>>;
  let plain: typeof secure;
  let keys: string;
  const key = (name: string) => readFileSync(join(keys, name));

  beforeAll(async () => {
    keys = makeCertificates();
    plain = await startCluster();
    secure = await startCluster({
      ...Object.fromEntries(["server.crt", "server.key", "root.crt"].map((name) => [name, key(name)])),
      "postgresql.auto.conf": "ssl = on\nssl_ca_file = 'root.crt'\n",
      "pg_hba.conf": `local all agent scram-sha-256
        host all agent 127.0.0.1/32 scram-sha-256
        hostssl all tls_only 127.0.0.1/32 password
        hostnossl all clear_only 127.0.0.1/32 password
        hostssl all certified 127.0.0.1/32 cert
        hostssl all open_in_clear 127.0.0.1/32 password
        hostnossl all open_in_clear 127.0.0.1/32 trust\n`,
    });
    const roles = ["tls_only", "clear_only", "certified", "open_in_clear"];
    await secure.database(roles.map((role) => `CREATE ROLE ${role} SUPERUSER LOGIN PASSWORD '${PASSWORD}'`).join(";"));
  });
  afterAll(() => {
    for (const cluster of [secure, plain]) cluster?.stop();
    rmSync(keys, { recursive: true });
  });

  /** `off` is the server without TLS, and `$/` the folder of certificates. */
  function urlOf(who: string, query: string) {
    const [user, where = "127.0.0.1"] = who.split("@");
    const host = { off: "127.0.0.1", socket: encodeURIComponent(secure.socketFolder) }[where] ?? where;
    const { port } = where === "off" ? plain : secure;
    return `postgres://${user}@${host}:${port}/postgres${query && "?"}${query.replaceAll("$/", `${keys}/`)}`;
  }

  async function outcomeOf(url: string) {
    try {
      const { run, close } = await connect(url, "read");
      return (await run(IS_ENCRYPTED).finally(close))[0]![0] === "t" ? "TLS" : "clear";
    } catch (error) {
      return `refused: ${(error as Error).message}`;
    }
  }

  async function expectLikePsql(url: string, env: Environment, expected: string | RegExp) {
    useEnvironment({ HOME: project(), PGPASSWORD: PASSWORD, ...env });
    const { stdout } = spawnSync(programOf("psql"), ["-XwAt", url, "-c", IS_ENCRYPTED], { encoding: "utf8" });
    const psql = { t: "TLS", f: "clear" }[stdout.trim()] ?? "refused";
    expect([psql, await outcomeOf(url)], url).toEqual(
      typeof expected === "string" ? [expected, expected] : ["refused", expect.stringMatching(expected)],
    );
  }

  const [NO_RULE, NO_TLS, UNTRUSTED] = [/no pg_hba.conf entry/, /has no TLS/, /self.signed|unable to/];
  test.each([
    ["", "TLS", "TLS", "clear", "clear"],
    ["disable", "clear", NO_RULE, "clear", "clear"],
    ["allow", "clear", "TLS", "clear", "clear"],
    ["prefer", "TLS", "TLS", "clear", "clear"],
    ["require", "TLS", "TLS", NO_RULE, NO_TLS],
    ["verify-ca", "TLS", "TLS", NO_RULE, NO_TLS],
    ["verify-full", "TLS", "TLS", NO_RULE, NO_TLS],
  ])("sslmode '%s' does what psql does, from the URL or from PGSSLMODE", async (mode, ...outcomes) => {
    const root: Environment = mode.startsWith("verify") ? { PGSSLROOTCERT: join(keys, "root.crt") } : {};
    for (const [at, who] of ["agent", "tls_only", "clear_only", "agent@off", "agent@socket"].entries()) {
      const expected = outcomes[at] ?? "clear";
      await expectLikePsql(urlOf(who, mode && `sslmode=${mode}`), root, expected);
      if (mode) await expectLikePsql(urlOf(who, ""), { ...root, PGSSLMODE: mode }, expected);
    }
  });

  const client = "sslmode=require&sslcert=$/client.crt&sslkey=$/";
  test.each<[string, string, string | RegExp, Environment?]>([
    ["agent", "sslmode=require", "TLS", { PGSSLMODE: "disable" }],
    ["agent", "sslmode=disable", "clear", { PGSSLMODE: "require" }],
    ["agent@off", "", NO_TLS, { PGREQUIRESSL: "1" }],
    ["agent@off", "ssl=true", NO_TLS],
    ["agent@off", "requiressl=1", NO_TLS],
    ["agent", "ssl=require", /use sslmode/],
    ["agent", "sslmode=Require", /"Require" is not a valid sslmode/],
    ["agent@socket", "", /"no-verify" is not a valid sslmode/, { PGSSLMODE: "no-verify" }],
    ["agent", "sslmode=verify-ca", /needs the root certificate/],
    ["agent", "sslmode=verify-full", UNTRUSTED],
    ["agent", "sslmode=verify-full&sslrootcert=$/missing", /needs the root certificate/],
    ["agent", "sslmode=verify-ca&sslrootcert=$/stranger.crt", UNTRUSTED],
    ["agent", "sslmode=require&sslrootcert=$/stranger.crt", UNTRUSTED],
    ["agent", "sslmode=prefer&sslrootcert=$/stranger.crt", "clear"],
    ["agent", "sslrootcert=system", UNTRUSTED],
    ["agent", "sslrootcert=system&sslmode=require", /needs sslmode=verify-full/],
    ["agent@localhost", "sslmode=verify-ca&sslrootcert=$/root.crt", "TLS"],
    ["agent@localhost", "sslmode=verify-full&sslrootcert=$/root.crt", /does not match/],
    ["agent", "sslmode=verify-ca&sslrootcert=$/root.crt&sslcrl=$/revoked.crl", /revoked/],
    ["agent", "sslmode=require&sslnegotiation=direct", "TLS"],
    ["certified", "sslmode=require", /client certificate/],
    ["certified", `${client}client.key`, "TLS"],
    ["certified", `${client}open.key`, /others have access/],
    ["certified", `${client}locked.key&sslpassword=${KEY_PASSWORD}`, "TLS"],
    ["certified", `${client}locked.key&sslpassword=hunter2`, /^(?!.*hunter2).*cannot load/],
  ])("%s with '%s' does what psql does: %s", (who, query, expected, env = {}) =>
    expectLikePsql(urlOf(who, query), env, expected),
  );

  test("certificates are found through the variables, and in ~/.postgresql", async () => {
    const url = urlOf("certified", "sslmode=verify-full");
    const files = { PGSSLROOTCERT: "root.crt", PGSSLCERT: "client.crt", PGSSLKEY: "client.key" };
    const paths = Object.entries(files).map(([name, file]) => [name, join(keys, file)]);
    await expectLikePsql(url, Object.fromEntries(paths), "TLS");

    const HOME = project({ ".postgresql/root.crt": key("root.crt"), ".postgresql/postgresql.crt": key("client.crt") });
    copyFileSync(join(keys, "client.key"), join(HOME, ".postgresql/postgresql.key"));
    await expectLikePsql(url, { HOME }, "TLS");
    writeFiles(HOME, { ".postgresql/root.crl": key("revoked.crl") });
    await expectLikePsql(url, { HOME }, /revoked/);
  });

  test("a password that was refused over TLS is not tried again in clear", async () => {
    useEnvironment({ HOME: project(), PGPASSWORD: "mistyped" });
    expect(await outcomeOf(urlOf("open_in_clear", ""))).toMatch(/^refused: password authentication failed/);
  });

  test("verify-full without a root certificate trusts the authorities that Node does", async () => {
    const url = await secure.database(fixture("postgres.sql"));
    const env = { HOME: project(), NODE_EXTRA_CA_CERTS: join(keys, "root.crt") };
    expect(memsweep(project(), ["scan", `${url}?sslmode=verify-full`, "--no-model"], { env }).status).toBe(1);
  });

  test("scan, quarantine and restore use TLS, and a report cannot turn it off", async () => {
    const owner = await secure.database(fixture("postgres.sql"));
    const url = owner.replace(/agent:.*@/, "tls_only@");
    const root = project();
    const run = (args: string[], env: Environment = {}) =>
      memsweep(root, args, { env: { HOME: root, MEMSWEEP_HOME: join(root, "state"), PGPASSWORD: PASSWORD, ...env } });
    const { stdout: report } = run(["scan", url, "--no-model", "--format", "json"]);
    const quarantineAt = (path: string, env?: Environment) => {
      writeFiles(root, { "report.json": report.replaceAll(url, path) });
      return run(["quarantine", "report.json", "--yes"], env);
    };
    const count = async () => (await sql(owner, "SELECT count(*) FROM mem0"))[0]![0];

    const strict = { PGSSLMODE: "require" };
    expect(quarantineAt(`${url.replace("tls_only", "clear_only")}?sslmode=disable`, strict).stdout).toMatch(NO_RULE);
    expect(quarantineAt(`${url}?host=${secure.socketFolder}`, strict).stdout).toContain("only the report names");
    expect(await count()).toBe("3");
    expect([quarantineAt(`${url}?sslmode=disable&sslrootcert=${keys}/stranger.crt`).status, await count()]).toEqual([
      0,
      "2",
    ]);
    expect(run(["restore", "--all"], { PGSSLMODE: "verify-ca" }).stdout).toContain("needs the root certificate");
    const verified = `${url}?sslmode=verify-full&sslrootcert=${keys}/root.crt`;
    expect([run(["restore", "--all", "--database", verified]).status, await count()]).toEqual([0, "3"]);
  });

  test("a scheduled job checks the certificate, in an empty environment", async () => {
    const url = (await secure.database(fixture("postgres.sql"))).replace(/agent:.*@/, "tls_only@");
    const HOME = project();
    writeFileSync(join(HOME, ".pgpass"), `*:*:*:*:${PASSWORD}\n`, { mode: 0o600 });
    const runJob = (root: string) => {
      const env = { HOME, MEMSWEEP_HOME: project(), PGSSLMODE: "verify-ca", PGSSLROOTCERT: root };
      const install = ["schedule", "install", "--print", "--no-model", "--scheduler", "cron", url];
      const [, command] = /^17 12 \* \* \* (.*)/m.exec(memsweep(keys, install, { env }).stdout)!;
      return spawnSync("/bin/sh", ["-c", command!], { cwd: HOME, env: {}, encoding: "utf8" });
    };
    expect(runJob("root.crt")).toMatchObject({ status: 1, stdout: expect.stringContaining("2 findings") });
    expect(runJob("stranger.crt")).toMatchObject({ status: 2, stdout: expect.stringMatching(UNTRUSTED) });
  });
});
