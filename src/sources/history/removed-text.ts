import type { AgentFile } from "../../discover/types.js";
import type { PathChanges } from "../../git/log.js";
import type { CommitHistory } from "../../provenance/commits/history.js";
import { TOO_LARGE, type Version, versionOf, Versions } from "../../provenance/commits/versions.js";
import type { DocumentCache } from "../../provenance/documents.js";

/** A version of a file, and the passages of it that the next version lacks. */
export interface RemovedFromFile {
  file: AgentFile;
  blob: string;
  keys: Set<string>;
  /** What it held is not known, so it has to be reported. */
  isTooLarge: boolean;
}

/** What one commit took out of agent files. */
export interface RemovedText {
  /** The commit that still held the text. */
  from: string;
  /** Absent where the text has left only the work tree. */
  removedIn?: string;
  isMerge?: boolean;
  fromFiles: RemovedFromFile[];
}

/**
 * Text that was ever committed either stands today or left at some point, so these are the only past versions
 * that need a scan. Newest first, with merges last: one usually just repeats what its branch did.
 */
export async function findRemovedText(
  history: CommitHistory,
  files: Map<string, AgentFile>,
  documents: DocumentCache,
): Promise<RemovedText[]> {
  const { log, repository, atHead } = history;
  const versions = new Versions(repository, log, { everyMerge: true });
  for (const name of files.keys()) versions.followed.add(name);

  const removedBy = async (
    changes: PathChanges,
    after: (name: string) => Promise<Version>,
  ): Promise<RemovedFromFile[]> => {
    const steps = [];
    for (const [name, { before, submodule }] of changes) {
      const file = files.get(name);
      if (file && !submodule)
        steps.push({ file, blob: before, old: await versions.of(name, before), now: await after(name) });
    }
    const arrived = new Set(steps.flatMap(({ old, now }) => [...now].filter((key) => !old.has(key))));
    return steps
      .map(({ file, blob, old, now }) => ({
        file,
        blob: blob!,
        isTooLarge: old === TOO_LARGE,
        keys: new Set([...old].filter((key) => !now.has(key) && !arrived.has(key))),
      }))
      .filter(({ keys, isTooLarge }) => keys.size > 0 || isTooLarge);
  };

  const uncommitted: PathChanges = new Map();
  for (const [name, { path }] of files) {
    const entry = atHead.entries.get(path);
    uncommitted.set(name, { before: entry?.type === "file" ? entry.id : undefined });
  }
  const onDisk = (name: string): Promise<Version> => versionOf(name, documents.bytesOf(files.get(name)!.path));
  const plain: RemovedText[] = log[0] ? [{ from: log[0].id, fromFiles: await removedBy(uncommitted, onDisk) }] : [];
  const merges: RemovedText[] = [];
  for (const [position, commit] of log.entries()) {
    versions.position = position;
    for (const [edge, changes] of versions.edges(commit).entries()) {
      const fromFiles = await removedBy(changes, (name) => versions.of(name, changes.get(name)!.after));
      const isMerge = commit.parents.length > 1;
      (isMerge ? merges : plain).push({ from: commit.parents[edge]!, removedIn: commit.id, isMerge, fromFiles });
    }
  }
  return [...plain, ...merges].filter(({ fromFiles }) => fromFiles.length > 0);
}
