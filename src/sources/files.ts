import { groupBy } from "../core/collections.js";
import { cannotRead } from "../core/gaps.js";
import { unitOf } from "../discover/skills.js";
import { diskTree, type Tree } from "../discover/tree.js";
import type { AgentFile } from "../discover/types.js";
import { type StoreFormat, storeFormatOf } from "../stores/format.js";
import { storeFileSource } from "./store.js";
import type { Source } from "./types.js";

export const unitsOf = (files: AgentFile[]): AgentFile[][] => [...groupBy(files, unitOf).values()];

const formatOf = ({ path, kind }: AgentFile, tree: Tree): StoreFormat | undefined =>
  storeFormatOf(path, kind, tree === diskTree ? undefined : (file) => tree.read(file));

/** Not so for a file that cannot be read, which is a gap. */
export function holdsRecords(file: AgentFile, tree: Tree): boolean {
  try {
    return formatOf(file, tree) !== undefined;
  } catch {
    return false;
  }
}

/** Files on disk or in git, in the order given. The stores among them come last, since one can outlast any budget. */
export function filesSource(files: AgentFile[], tree: Tree): Source {
  const read = (path: string): Buffer => tree.read(path);
  const stores: Source[] = [];
  return {
    units({ skipped }) {
      const others: AgentFile[] = [];
      for (const file of files) {
        try {
          const format = formatOf(file, tree);
          if (format) stores.push(storeFileSource(file, format, tree));
          else others.push(file);
        } catch (error) {
          skipped.push(cannotRead(file.path, error));
        }
      }
      return unitsOf(others).map((unit) => ({ files: unit, read }));
    },
    sources: () => stores.splice(0),
  };
}
