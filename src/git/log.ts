import type { Repository } from "./repository.js";

/** Object ids; a side is absent where the path did not exist. */
export interface PathChange {
  before?: string;
  after?: string;
  /** The path is, or was, a submodule, so the ids are not those of files. */
  submodule?: true;
}

export type PathChanges = Map<string, PathChange>;

export interface LogEntry {
  id: string;
  /** Empty for the first commit, and at the boundary of a shallow clone. */
  parents: string[];
  /** Against the first parent. */
  changes: PathChanges;
}

const DIFF =
  "diff-tree --stdin --always --root -r --raw -z --no-renames --no-ext-diff --no-textconv --ignore-submodules=none";
const ABSENT = "000000";
const SUBMODULE = "160000";

/** What differs in each commit from the parent given with it, or from nothing. */
export function readChanges(repository: Repository, pairs: [commit: string, parent?: string][]): PathChanges[] {
  if (pairs.length === 0) return [];
  const input = pairs.map(([commit, parent]) => (parent ? `${commit} ${parent}\n` : `${commit}\n`)).join("");
  const fields = repository.run(DIFF.split(" "), { input }).split("\0");
  const all: PathChanges[] = [];
  for (let at = 0; at < fields.length - 1; at++) {
    if (!fields[at]!.startsWith(":")) {
      all.push(new Map());
      continue;
    }
    const [oldMode, newMode, before, after] = fields[at]!.slice(1).split(" ");
    all.at(-1)!.set(fields[++at]!, {
      before: oldMode === ABSENT ? undefined : before,
      after: newMode === ABSENT ? undefined : after,
      submodule: oldMode === SUBMODULE || newMode === SUBMODULE || undefined,
    });
  }
  return all;
}

/** The commits that `revisions` select, each before its parents. */
export function readLog(repository: Repository, revisions: string[]): LogEntry[] {
  const lines = repository.run(["rev-list", "--topo-order", "--parents", ...revisions, "--"]).split("\n");
  const commits = lines.filter(Boolean).map((line) => line.split(" "));
  const changes = readChanges(
    repository,
    commits.map(([id, parent]) => [id!, parent]),
  );
  return commits.map(([id, ...parents], index) => ({ id: id!, parents, changes: changes[index]! }));
}
