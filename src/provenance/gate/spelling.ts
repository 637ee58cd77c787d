// Discovery takes names in any letter case, as macOS and Windows do. On Linux an agent passes over `claude.md`, so
// putting its name right makes its text load for the first time.
import { dirname } from "node:path";
import { isInside } from "../../core/paths.js";
import { AGENTS } from "../../discover/agents/index.js";
import { classify, classifyAsSpelt } from "../../discover/classify.js";
import { fold } from "../../discover/patterns.js";
import type { Tree } from "../../discover/tree.js";
import type { AgentFile } from "../../discover/types.js";

/** The names that make the files around them load. */
const MARKERS = ["SKILL.md", ...AGENTS.flatMap(({ beside }) => beside?.markers ?? [])];

/** Gives whether a file loads only where letter case does not matter. */
export function misspeltIn(tree: Tree, root: string): (file: AgentFile) => boolean {
  const folders = new Map<string, boolean>();
  const isUnderMisspeltMarker = (folder: string): boolean => {
    if (!isInside(root, folder)) return false;
    if (!folders.has(folder)) {
      const names = tree.typeOf(folder) === "folder" ? tree.list(folder).map(({ name }) => name) : [];
      const folded = new Set(names.map(fold));
      const hasOne = MARKERS.some((marker) => folded.has(fold(marker)) && !names.includes(marker));
      folders.set(folder, hasOne || (folder !== root && isUnderMisspeltMarker(dirname(folder))));
    }
    return folders.get(folder)!;
  };
  return ({ path, loadChain: [first = path] }) => {
    const [loosely, exactly] = [classify(first), classifyAsSpelt(first)];
    return loosely ? loosely.kind !== exactly?.kind : isUnderMisspeltMarker(dirname(first));
  };
}

/** Whether a file that no glob names by itself, such as a plugin's command, was renamed in letter case alone. */
export function isRespelt({ path: before }: AgentFile, { path: after }: AgentFile): boolean {
  return before !== after && fold(before) === fold(after) && !classify(after);
}
