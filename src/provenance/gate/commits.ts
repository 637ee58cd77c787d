// What is merged is the commits. A work tree can show less: it may be sparse, edited, or converted on checkout.
import { join } from "node:path";
import type { Candidate, ScanResult } from "../../core/candidate.js";
import { diskTree, type Tree } from "../../discover/tree.js";
import type { Discovery } from "../../discover/types.js";
import { Snapshot } from "../../git/snapshot.js";
import type { TrustContext } from "../context.js";
import { discoverIn, snapshotTree } from "../tree.js";
import { sameText } from "./change-authors.js";
import { newSince } from "./change.js";

/** HEAD, to be judged beside the work tree. */
export interface Commits extends Discovery {
  context: TrustContext;
  /** The paths that the commits add, edit or delete. */
  changed: Set<string>;
  /** The paths that a sparse checkout leaves out. Their absence from the work tree removes nothing. */
  leftOut: Set<string>;
}

function contentAt(tree: Tree, path: string): Buffer | undefined {
  try {
    const type = tree.typeOf(path);
    return type === "file" ? tree.read(path) : type === "link" ? Buffer.from(`link ${tree.readLink(path)}`) : undefined;
  } catch {
    return Buffer.from("unreadable");
  }
}

/** Nothing, without `--since`, or where the work tree shows all that the commits hold. */
export function commitsUnlikeWorkTree(context: TrustContext): Commits | undefined {
  const { base } = context;
  if (!base || base.staged) return undefined;
  const { repository, before } = base;
  const head = Snapshot.ofCommit(repository, base.head);
  const tree = snapshotTree(head, context.targets);
  const discovery = discoverIn(tree, context, repository.root);
  const changed = new Set(before.changedIn(head));

  const rows = repository.run(["ls-files", "-t", "-z"]).split("\0");
  const leftOut = new Set(rows.flatMap((row) => (row.startsWith("S ") ? join(repository.root, row.slice(2)) : [])));
  const watched = new Set([...changed, ...discovery.files.flatMap(({ loadChain }) => loadChain)]);
  const isShown =
    leftOut.size === 0 && [...watched].every((path) => sameText(contentAt(tree, path), contentAt(diskTree, path)));
  return isShown ? undefined : { ...discovery, context: { ...context, tree }, changed, leftOut };
}

const REMEDY = "The commits hold this, though the work tree does not show it. Take it out in a commit.";

/** Adds to what the work tree gave what only the commits hold. */
export function withCommitted(shown: ScanResult, committed: ScanResult, { changed, leftOut }: Commits): ScanResult {
  const kept = shown.candidates.filter(
    ({ level, path, loadChain }) => level !== "order" || ![path, ...loadChain].some((file) => leftOut.has(file)),
  );
  const isLive = ({ isOld, spared }: Candidate): boolean => !isOld && !spared;
  const isNew = newSince(kept.filter(isLive));
  const hidden = committed.candidates
    .filter((candidate) => isLive(candidate) && isNew(candidate))
    .map((one): Candidate => (one.gone ? one : { ...one, gone: true, remedy: REMEDY, cut: undefined }));
  const [read, missed] = [shown.scanned, shown.skipped].map((files) => new Set(files.map(({ path }) => path)));
  // A file that is stored encrypted, and that the change leaves alone, was judged as the work tree shows it.
  const isGap = ({ path }: { path: string }): boolean => !missed!.has(path) && (changed.has(path) || !read!.has(path));
  return {
    candidates: [...kept, ...hidden],
    scanned: [...shown.scanned, ...committed.scanned.filter(({ path }) => !read!.has(path))],
    skipped: [...shown.skipped, ...committed.skipped.filter(isGap)],
    notes: shown.notes,
  };
}
