import type { SpawnSyncReturns } from "node:child_process";
import { existsSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { codeOf, MemsweepError } from "../core/errors.js";
import { GapError } from "../core/gaps.js";
import { runProgram } from "./program.js";

/** A FIFO among a repository's files would otherwise stall git for ever. */
const TIMEOUT_MS = 300_000;
const OUTPUT_BYTES = 500 * 2 ** 20;

// Only plumbing that reads objects is ever run, and it calls no filter, text converter or signature program.
// These settings close what is left: programs that even plumbing starts, and files that rewrite history.
const SETTINGS = [
  "core.fsmonitor=false",
  "core.hooksPath=/dev/null",
  "core.commitGraph=false",
  "core.useReplaceRefs=false",
  "advice.graftFileDeprecated=false",
].flatMap((setting) => ["-c", setting]);

const ENVIRONMENT = {
  GIT_CONFIG_NOSYSTEM: "1",
  GIT_CONFIG_GLOBAL: "/dev/null",
  GIT_GRAFT_FILE: "/dev/null",
  GIT_NO_REPLACE_OBJECTS: "1",
  // A partial clone would fetch a missing object with whatever transport its config names.
  GIT_NO_LAZY_FETCH: "1",
  GIT_ALLOW_PROTOCOL: "none",
  GIT_OPTIONAL_LOCKS: "0",
  GIT_FLUSH: "0",
  LC_ALL: "C",
};

export const partialClone = (): GapError =>
  new GapError("missing-history", "this clone lacks past versions of its files; clone it again without --filter");

interface RunOptions {
  input?: string;
  maxBuffer?: number;
  env?: NodeJS.ProcessEnv;
}

/** The top folder of the work tree that holds `path`. It starts no process. */
export function findWorkTree(path: string): string | undefined {
  for (let folder = path; ; folder = dirname(folder)) {
    if (existsSync(join(folder, ".git"))) return folder;
    if (folder === dirname(folder)) return undefined;
  }
}

/** A repository whose config and contents may be hostile. */
export class Repository {
  constructor(readonly root: string) {}

  /** A path as git spells it. */
  nameOf(path: string): string {
    return relative(this.root, path).split(sep).join("/");
  }

  /** Leaves the exit status to the caller. */
  attempt(args: string[], { input = "", maxBuffer = OUTPUT_BYTES, env }: RunOptions = {}): SpawnSyncReturns<Buffer> {
    const inherited = Object.entries(process.env).filter(([name]) => !/^GIT_/i.test(name));
    const place = ["-C", this.root, `--git-dir=${join(this.root, ".git")}`, `--work-tree=${this.root}`];
    return runProgram("git", ["--no-pager", ...place, ...SETTINGS, ...args], {
      env: { ...Object.fromEntries(inherited), ...ENVIRONMENT, ...env },
      input: Buffer.from(input),
      maxBuffer,
      timeout: TIMEOUT_MS,
    });
  }

  run(args: string[], options?: RunOptions): string {
    const result = this.attempt(args, options);
    if (result.status !== 0 || result.error) throw this.failure(result);
    return result.stdout.toString();
  }

  failure({ stderr, error }: SpawnSyncReturns<Buffer>): MemsweepError {
    const said = stderr?.toString().trim().split("\n").at(-1);
    if (said?.includes("promisor remote")) return partialClone();
    return new MemsweepError(`git could not read ${this.root}: ${said || codeOf(error) || "it gave no reason"}`);
  }

  /** The commit that a revision names, if there is one. */
  commitOf(revision: string): string | undefined {
    const result = this.attempt(["rev-parse", "--verify", "--quiet", "--end-of-options", `${revision}^{commit}`]);
    if (result.status !== 0 && result.status !== 1) throw this.failure(result);
    return result.status === 0 ? /^[0-9a-f]+$/.exec(result.stdout.toString().trim())?.[0] : undefined;
  }

  /** Those of the full ref names that exist, in the order given. */
  existingRefs(names: string[]): string[] {
    const listed = this.run(["for-each-ref", "--format=%(refname)", "--", ...names]).split("\n");
    return names.filter((name) => listed.includes(name));
  }

  /** The commits that `tips` hold and `without` do not, newest first. */
  commitsIn(tips: string[], without: string[] = []): string[] {
    const revisions = [...tips, ...without.map((commit) => `^${commit}`)];
    return this.run(["rev-list", "--topo-order", ...revisions, "--"])
      .split("\n")
      .filter(Boolean);
  }
}
