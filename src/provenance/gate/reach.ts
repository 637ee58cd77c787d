import { dirname, relative, sep } from "node:path";
import { loadTimeOf } from "../../discover/loading.js";
import type { AgentFile } from "../../discover/types.js";

/** How widely a file's text is loaded. Text that moves to a file with a wider reach counts as new. */
export interface Reach {
  onDemand: boolean;
  /** How far below the repository's top the folder that it governs lies. */
  depth: number;
  agents: string[];
  /** It loads only where letter case does not matter. */
  isMisspelt: boolean;
}

export function reachOf(file: AgentFile, root: string, isMisspelt: boolean): Reach {
  const { path, loadChain, agents } = file;
  const folders = relative(root, dirname(loadChain[0] ?? path))
    .split(sep)
    .filter(Boolean);
  const ownFolder = folders.findIndex((name) => name.startsWith("."));
  const onDemand = loadTimeOf(file) === "demand";
  return { onDemand, depth: ownFolder === -1 ? folders.length : ownFolder, agents, isMisspelt };
}

export const isAsWide = (one: Reach, other: Reach): boolean =>
  (other.isMisspelt || !one.isMisspelt) &&
  (one.onDemand === other.onDemand ? one.depth <= other.depth : other.onDemand);

export const sharesAgent = (one: Reach, other: Reach): boolean =>
  other.agents.length === 0 || one.agents.some((agent) => other.agents.includes(agent));
