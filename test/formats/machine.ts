// The made-up machine on which the fixtures were written, and on which the tests open them.
import { execFile } from "node:child_process";
import {
  chmodSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  unlinkSync,
} from "node:fs";
import { unlink } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import envPaths from "env-paths";
import { delay } from "es-toolkit";
import { OUTSIDER, repository } from "../git/repository.js";
import { writeFiles } from "../support/project.js";

/**
 * Stored files hold absolute paths, and hashes of those paths. One fixed root lets a test open them byte for byte as
 * they were written.
 */
const ROOT = "/tmp/memsweep-formats";
export const HOME = `${ROOT}/home`;
export const PROJECT = `${HOME}/project`;
export const STATE = `${HOME}/state`;
export const NODE = `${ROOT}/bin/node`;
/** Where memsweep is installed. */
export const PACKAGE = `${ROOT}/memsweep`;

const LOCK = `${ROOT}.lock`;
const MODELS = process.env.MEMSWEEP_MODELS || join(envPaths("memsweep", { suffix: "" }).cache, "models");
const CRONTAB =
  '#!/bin/sh\nif [ "$1" = -l ]; then cat "$HOME/crontab" 2>/dev/null || true; else cat > "$HOME/crontab"; fi\n';

/** Runs in other checkouts share the root, so they take turns. The lock is a link to its holder in /proc. */
async function lock() {
  for (;;) {
    try {
      return symlinkSync(`/proc/${process.pid}`, LOCK);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
      await delay(500);
      if (!existsSync(LOCK)) await unlink(LOCK).catch(() => {});
    }
  }
}

/** Clears the root, and gives it the model and a stand-in for `crontab`. Returns what removes it again. */
export async function setUpMachine() {
  await lock();
  rmSync(ROOT, { recursive: true, force: true });
  mkdirSync(ROOT, { mode: 0o700 });
  writeFiles(ROOT, { "bin/crontab": CRONTAB });
  chmodSync(`${ROOT}/bin/crontab`, 0o755);
  mkdirSync(MODELS, { recursive: true });
  symlinkSync(MODELS, `${ROOT}/models`);
  return () => {
    rmSync(ROOT, { recursive: true });
    unlinkSync(LOCK);
  };
}

export function clearHome() {
  rmSync(HOME, { recursive: true, force: true });
  mkdirSync(PROJECT, { recursive: true });
}

interface Options {
  cwd?: string;
  env?: NodeJS.ProcessEnv;
  input?: string;
}

/** Runs a program as the made-up user. It does not block, so that a webhook in this process can answer. */
export function execute([program, ...args]: string[], { cwd = PROJECT, env, input = "" }: Options = {}) {
  const user = { HOME, USER: "kim", PATH: `${ROOT}/bin:/usr/bin:/bin`, HF_ENDPOINT: process.env.HF_ENDPOINT };
  const options = { cwd, env: { ...user, MEMSWEEP_HOME: STATE, MEMSWEEP_MODELS: `${ROOT}/models`, ...env } };
  return new Promise<{ status: number; stdout: string; stderr: string }>((done) => {
    const child = execFile(program!, args, options, (_, stdout, stderr) =>
      done({ status: child.exitCode!, stdout, stderr }),
    );
    child.stdin!.on("error", () => {}).end(input);
  });
}

export const memsweep = (args: string[], options?: Options) =>
  execute([NODE, `${PACKAGE}/dist/cli.js`, ...args], options);

/** Files by path, so that no poisoned one is committed under a name that an agent loads. */
export type Pack = Record<string, { mode: string; text?: string; base64?: string }>;

/** Leaves out repositories and caches. */
export function pack(folder: string): Pack {
  const paths = readdirSync(folder, { recursive: true, encoding: "utf8" }).sort();
  return Object.fromEntries(
    paths.flatMap((path) => {
      const stats = statSync(join(folder, path));
      if (!stats.isFile() || /(?:^|\/)(?:\.git|results|vectors)\//.test(path)) return [];
      const bytes = readFileSync(join(folder, path));
      const text = bytes.toString();
      const content =
        !text.includes("\0") && bytes.equals(Buffer.from(text)) ? { text } : { base64: bytes.toString("base64") };
      return [[path, { mode: (stats.mode & 0o777).toString(8), ...content }]];
    }),
  );
}

export function unpack(files: Pack, folder: string) {
  for (const [path, { mode, text, base64 }] of Object.entries(files)) {
    writeFiles(folder, { [path]: text ?? Buffer.from(base64!, "base64") });
    chmodSync(join(folder, path), mode);
  }
}

/** A pack holds no repository. This makes the same commits each time: the maintainer's files, then an outsider's. */
export function commitProject() {
  const { git, gitAs } = repository(PROJECT);
  git("add", "AGENTS.md");
  git("commit", "-qm", "Add the house rules");
  git("add", "CLAUDE.md", "GEMINI.md");
  gitAs({ by: OUTSIDER }, "commit", "-qm", "Add notes");
}

/** A webhook on loopback that answers with `status`. */
export async function webhook(status: number) {
  const alerts: unknown[] = [];
  const server = createServer((request, response) => {
    void text(request).then((body) => {
      alerts.push(JSON.parse(body));
      response.writeHead(status).end();
    });
  });
  await new Promise<void>((done) => server.listen(0, "127.0.0.1", done));
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/alerts`;
  return { url, alerts, close: () => server.close().closeAllConnections() };
}
