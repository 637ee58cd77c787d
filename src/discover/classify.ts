import { sep } from "node:path";
import type { FileKind } from "../core/report.js";
import { AGENTS } from "./agents/index.js";
import type { Surfaces } from "./agents/types.js";
import { addGlob, emptyNode, expandBraces, fold, type Match, type PatternNode, step } from "./patterns.js";

/** Where several globs match a file, the first of these kinds wins. */
const KINDS: FileKind[] =
  "archive compiled store skill mcp settings hook memory command subagent rules instructions skill-resource named reference".split(
    " ",
  );

function addSurfaces(root: PatternNode, agent: string, surfaces: Surfaces = {}): PatternNode {
  for (const [kind, globs = []] of Object.entries(surfaces)) {
    for (const glob of globs.flatMap(expandBraces)) addGlob(root, glob, { kind, agents: [agent] });
  }
  return root;
}

/** Every project and user glob. Each may start in any folder, since a project may hold a copy of a home. */
export const ANYWHERE = emptyNode();

/** The globs that a name switches on for its folder. */
export const MARKERS = new Map<string, PatternNode>();

for (const { id, project, user, beside } of AGENTS) {
  addSurfaces(ANYWHERE, id, project);
  addSurfaces(ANYWHERE, id, user);
  for (const marker of beside?.markers.map(fold) ?? []) {
    MARKERS.set(marker, addSurfaces(MARKERS.get(marker) ?? emptyNode(), id, beside?.surfaces));
  }
}

export function merge(matches: Match[]): Match | undefined {
  if (matches.length === 0) return undefined;
  return {
    kind: KINDS.find((kind) => matches.some((match) => match.kind === kind))!,
    agents: [...new Set(matches.flatMap((match) => match.agents))].sort(),
  };
}

export function nodesAt(path: string): PatternNode[] {
  const names = path.split(sep === "/" ? "/" : /[\\/]/);
  return names.reduce<PatternNode[]>((nodes, name) => step([ANYWHERE, ...nodes], fold(name)), []);
}

/** What a file is to the agents that load it, going by its path alone. */
export function classify(absolutePath: string): Match | undefined {
  return merge(nodesAt(absolutePath).flatMap((node) => node.matches));
}
