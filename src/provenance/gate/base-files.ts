import { isDeepStrictEqual } from "node:util";
import { memoize } from "es-toolkit";
import type { AgentFile } from "../../discover/types.js";
import { Snapshot } from "../../git/snapshot.js";
import type { TrustContext } from "../context.js";
import { DocumentCache } from "../documents.js";
import { discoverIn, snapshotTree } from "../tree.js";
import { sameText } from "./change-authors.js";

/** What agents loaded at the base of a change, for a reader that is too costly to spend on old text. */
export interface BaseFiles {
  /** Nothing, unless the file was loaded in the same way then. */
  bytesOf(file: AgentFile): Buffer | undefined;
  isUnchanged(path: string): boolean;
}

export function openBaseFiles(context: TrustContext): BaseFiles {
  const { base, tree } = context;
  const { before, repository, staged, head } = base!;
  const then = new DocumentCache(snapshotTree(before));
  const loaded = new Map(discoverIn(then.tree, context, repository.root).files.map((file) => [file.path, file]));
  const committed = new Set(staged ? [] : before.changedIn(Snapshot.ofCommit(repository, head)));
  const now = new DocumentCache(tree);
  return {
    bytesOf({ path, kind, loadChain }) {
      const old = loaded.get(path);
      return old?.kind === kind && isDeepStrictEqual(old.loadChain, loadChain) ? then.bytesOf(path) : undefined;
    },
    isUnchanged: memoize((path: string) => {
      const bytes = loaded.has(path) && !committed.has(path) ? then.bytesOf(path) : undefined;
      return bytes !== undefined && sameText(bytes, now.bytesOf(path));
    }),
  };
}
