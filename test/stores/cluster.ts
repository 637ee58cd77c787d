import { execFileSync } from "node:child_process";
import { chmodSync, chownSync, existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import pg from "pg";
import { freePort } from "../support/ports.js";

const PREFIX = process.env.MEMSWEEP_TEST_POSTGRES ?? "/opt/memsweep-postgres";
const NOBODY = 65534;

export const PASSWORD = "tr0ub4dor/&3";
export const hasPostgres = existsSync(join(PREFIX, "bin", "initdb"));

export async function sql(url: string, text: string) {
  const client = new pg.Client(url);
  await client.connect();
  return (await client.query({ text, rowMode: "array" }).finally(() => client.end())).rows;
}

export const programOf = (name: string) => join(PREFIX, "bin", name);

/** A cluster of its own on loopback, which asks for a password. `files` go into its data folder before it starts. */
export async function startCluster(files: Record<string, string | Buffer> = {}) {
  const folder = mkdtempSync(join(tmpdir(), "memsweep-postgres-"));
  const user = process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : {};
  if (user.uid) chownSync(folder, NOBODY, NOBODY);
  const run = (program: string, ...args: string[]) =>
    execFileSync(programOf(program), ["-D", "data", ...args], { ...user, cwd: folder, stdio: "pipe" });
  writeFileSync(join(folder, "password"), PASSWORD);
  chmodSync(join(folder, "password"), 0o644);
  const port = await freePort();
  run("initdb", "--no-sync", "--auth=scram-sha-256", "--pwfile=password", "-U", "agent", "-E", "UTF8", "--locale=C");
  for (const [name, content] of Object.entries(files)) {
    writeFileSync(join(folder, "data", name), content, { mode: 0o600 });
    if (user.uid) chownSync(join(folder, "data", name), NOBODY, NOBODY);
  }
  run("pg_ctl", "-l", "log", "-o", `-h 127.0.0.1 -p ${port} -k ${folder} -F`, "start");

  const urlOf = (name: string) => `postgres://agent:${encodeURIComponent(PASSWORD)}@127.0.0.1:${port}/${name}`;
  let count = 0;
  return {
    port,
    socketFolder: folder,
    async database(setup: string) {
      const name = `memory${++count}`;
      await sql(urlOf("postgres"), `CREATE DATABASE ${name}`);
      await sql(urlOf(name), setup);
      return urlOf(name);
    },
    stop() {
      run("pg_ctl", "-m", "immediate", "stop");
      rmSync(folder, { recursive: true });
    },
  };
}
