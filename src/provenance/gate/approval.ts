// An approval names what a change does to the text that agents load, and no commit, so it outlasts a rebase.
import { dirname, join } from "node:path";
import { structuredPatch } from "diff";
import { sha256 } from "../../core/hash.js";
import { isInside, reportPath } from "../../core/paths.js";
import { diskTree, type Tree } from "../../discover/tree.js";
import type { Discovery } from "../../discover/types.js";
import { Snapshot } from "../../git/snapshot.js";
import { PROJECT_FOLDER } from "../../policy/load.js";
import { realPathOf } from "../../state/files.js";
import type { TrustContext } from "../context.js";
import { isLockFile } from "../locks/entries.js";
import { discoverIn, snapshotTree } from "../tree.js";

/** An author can search for two texts with one code, so it is as long as GitHub's 50 characters for a label allow. */
const CODE_DIGITS = 40;
const PATCH = { context: 3, maxEditLength: 400 };

/** One character for each byte, so that no two contents read alike. */
function contentAt(tree: Tree, path: string): string | undefined {
  try {
    const type = tree.typeOf(path);
    if (type === "link") return `link ${tree.readLink(path)}`;
    return type === "file" ? tree.read(path).toString("latin1") : undefined;
  } catch {
    return "unreadable";
  }
}

/** Given `old`, only one text has this patch. It stays the same when the base edits another part of the file. */
function patchOf(old: string, now: string): string {
  const hunks = old ? structuredPatch("", "", old, now, "", "", PATCH)?.hunks : undefined;
  const placed = hunks?.map(({ oldStart, lines }) => {
    const around = lines.flatMap((line) => (/^[ -]/.test(line) ? line.slice(1) : [])).join("\n");
    return old.indexOf(around) === old.lastIndexOf(around) ? lines : [oldStart, ...lines];
  });
  return sha256(JSON.stringify(placed ?? { old, now }));
}

/** What the commits do to a path, if anything. */
function committedEdit(path: string, before: Snapshot, head: Snapshot): unknown {
  const [old, now] = [before.entries.get(path), head.entries.get(path)];
  const modes = [old, now].map((entry) => entry && (entry.executable ? "executable" : entry.type));
  if (old?.id === now?.id) return modes[0] === modes[1] ? undefined : modes;
  if (!now) return modes;
  try {
    return [modes, patchOf(old ? before.read(path).toString("latin1") : "", head.read(path).toString("latin1"))];
  } catch {
    // A submodule, or a file past the size limit.
    return [modes, now.id];
  }
}

/** What the work tree does to a path, if anything. Line endings and a sparse checkout are a clone's own. */
function uncommittedEdit(path: string, committed: Tree, leftOut: Set<string>): string | undefined {
  // What lies behind a link counts under its real path, if it is in the repository.
  if (realPathOf(dirname(path)) !== dirname(path)) return undefined;
  const [old, now] = [committed, diskTree].map((tree) => contentAt(tree, path)?.replaceAll("\r\n", "\n"));
  if (old === now) return undefined;
  return now !== undefined ? sha256(now) : leftOut.has(path) ? undefined : "deleted";
}

/** The code that approves the change under `--since`. `shown` is what agents load in the work tree. */
export function approvalCode(context: TrustContext, shown: Discovery): string {
  const { repository, before, head: commit } = context.base!;
  const { root } = repository;
  const head = Snapshot.ofCommit(repository, commit);
  const committed = snapshotTree(head, context.targets);
  const discoveries = [discoverIn(snapshotTree(before), context, root), discoverIn(committed, context, root), shown];
  const tracked = [...before.entries.keys(), ...head.entries.keys()];
  const isControl = (path: string): boolean => isLockFile(path) || dirname(path) === join(root, PROJECT_FOLDER);
  const controls = [...context.files.watched.keys(), ...tracked.filter(isControl)];
  const read = new Set([
    ...controls.flatMap((path) => [path, before.follow(path), head.follow(path)]),
    ...discoveries.flatMap(({ files }) => files.flatMap(({ path, loadChain }) => [path, ...loadChain])),
  ]);
  // An agent can open any file of a skill, even a picture, which a scan passes over.
  const skills = new Set(discoveries.flatMap(({ files }) => files.flatMap(({ skill }) => skill ?? [])));
  const isInSkill = (path: string): boolean => skills.has(path) || (path !== root && isInSkill(dirname(path)));
  const unread = [
    ...discoveries.flatMap(({ skipped }) => skipped.map(({ path }) => path)),
    ...tracked.filter(isInSkill),
  ];

  // A link or a manifest can change who loads a file, or which file is the policy, with no edit to that file.
  const nameOf = (path: string): string => reportPath(root, path);
  const [atBase, atHead, inWorkTree] = discoveries.map(
    ({ files }) =>
      new Map(
        files.map(({ path, kind, agents, loadChain }) => [path, JSON.stringify([kind, agents, loadChain.map(nameOf)])]),
      ),
  );
  for (const path of controls)
    if (before.follow(path) !== head.follow(path)) atHead!.set(path, nameOf(head.follow(path)));

  const rows = repository.run(["ls-files", "-t", "-z"]).split("\0");
  const leftOut = new Set(rows.flatMap((row) => (row.startsWith("S ") ? join(root, row.slice(2)) : [])));
  const edits = [...new Set([...read, ...unread])]
    .filter((path) => isInside(root, path))
    .flatMap((path) => {
      const edit = [
        committedEdit(path, before, head),
        atBase!.get(path) !== atHead!.get(path) && (atHead!.get(path) ?? "unloaded"),
        read.has(path) && uncommittedEdit(path, committed, leftOut),
        !atHead!.has(path) && inWorkTree!.get(path),
      ].map((part) => part || null);
      return edit.some(Boolean) ? JSON.stringify([nameOf(path), edit]) : [];
    });
  return sha256(edits.sort().join("\n")).slice(0, CODE_DIGITS);
}
