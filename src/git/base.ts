import { MemsweepError } from "../core/errors.js";
import { findWorkTree, Repository } from "./repository.js";
import { Snapshot } from "./snapshot.js";

/** What a change is compared with, and judged under. */
export interface Base {
  repository: Repository;
  /** As the user spelled it. */
  name: string;
  staged: boolean;
  /** The commit that `name` stands for. Absent before a repository's first commit, like the next two. */
  tip?: string;
  /** The commit that the change is compared with. */
  forkPoint?: string;
  head?: string;
  /** The files at `tip`, from which policy, keys, seal and locks come. */
  rules: Snapshot;
  /** The files at `forkPoint`. */
  before: Snapshot;
}

export const HOW_TO_DEEPEN = "run `git fetch --unshallow`, or set `fetch-depth: 0` in actions/checkout";

/** `path` is any real path in the repository. */
export function openBase(path: string, { since, staged }: { since?: string; staged?: boolean }): Base | undefined {
  if (since === undefined && !staged) return undefined;
  if (since !== undefined && staged) throw new MemsweepError("--since and --staged cannot be used together");
  const root = findWorkTree(path);
  if (!root) throw new MemsweepError(`${staged ? "--staged" : "--since"} needs a git repository; ${path} is in none`);

  const repository = new Repository(root);
  const head = repository.commitOf("HEAD");
  const tip = since === undefined ? head : resolveBase(repository, since);
  const forkPoint = since === undefined ? head : findForkPoint(repository, since, tip!, head);
  const rules = Snapshot.ofCommit(repository, tip);
  const before = forkPoint === tip ? rules : Snapshot.ofCommit(repository, forkPoint);
  return { repository, name: since ?? "HEAD", staged: since === undefined, tip, forkPoint, head, rules, before };
}

function resolveBase(repository: Repository, since: string): string {
  // Git prefers a tag to a branch and a branch to a remote one, so whoever can name either could choose the base.
  const name = since.split(/[~^]|@\{/)[0];
  const meanings = repository.existingRefs(
    ["refs", "refs/tags", "refs/heads", "refs/remotes"].map((folder) => `${folder}/${name}`),
  );
  if (meanings.length > 1) {
    throw new MemsweepError(`--since ${since} could mean ${meanings.join(" or ")}; give the full name`);
  }
  const commit = repository.commitOf(since);
  if (!commit) throw new MemsweepError(`--since "${since}" names no commit in this clone; check it, or fetch it first`);
  return commit;
}

function findForkPoint(repository: Repository, since: string, tip: string, head: string | undefined): string {
  const output = head ? repository.attempt(["merge-base", "--all", tip, head]).stdout.toString() : "";
  const bases = output.split("\n").filter(Boolean);
  if (bases.length === 0) {
    throw new MemsweepError(`HEAD and ${since} share no commit here; if the clone is shallow, ${HOW_TO_DEEPEN}`);
  }
  // Criss-cross merges leave several, and the change's author could choose which one git prefers.
  return bases.length === 1 ? bases[0]! : tip;
}
