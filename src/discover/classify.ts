import { sep } from "node:path";
import type { FileKind } from "../core/report.js";
import { AGENTS } from "./agents/index.js";
import type { Surfaces } from "./agents/types.js";
import { PatternNode } from "./pattern-tree.js";
import { fold, type Match } from "./patterns.js";
import { namesOf } from "./scope.js";
import type { Tree } from "./tree.js";

/** Where several globs match a file, the first of these kinds wins. */
const KINDS: FileKind[] =
  "archive compiled store skill mcp settings hook memory command subagent rules instructions skill-resource named reference library".split(
    " ",
  );

/** The agents' globs, and how a name is spelt before it is matched with them. */
export interface Globs {
  /** Every project and user glob. Each may start in any folder, since a project may hold a copy of a home. */
  anywhere: PatternNode;
  /** The globs that a name switches on for its folder. */
  markers: Map<string, PatternNode>;
  spell(name: string): string;
}

function compile(spell: Globs["spell"]): Globs {
  const add = (root: PatternNode, agent: string, surfaces: Surfaces = {}): PatternNode => {
    for (const [kind, globs = []] of Object.entries(surfaces)) {
      for (const glob of globs) root.add(spell(glob), { kind, agents: [agent] }, true);
    }
    return root;
  };
  const [anywhere, markers] = [new PatternNode(), new Map<string, PatternNode>()];
  for (const { id, project, user, beside } of AGENTS) {
    add(add(anywhere, id, project), id, user);
    for (const marker of beside?.markers.map(spell) ?? [])
      markers.set(marker, add(markers.get(marker) ?? new PatternNode(), id, beside?.surfaces));
  }
  return { anywhere, markers, spell };
}

let inAnyCase: Globs | undefined;
let inExactCase: Globs | undefined;

export const globsFor = (tree?: Tree): Globs =>
  tree?.exactCase ? (inExactCase ??= compile(String)) : (inAnyCase ??= compile(fold));

export function merge(matches: Match[]): Match | undefined {
  if (matches.length === 0) return undefined;
  return {
    kind: KINDS.find((kind) => matches.some((match) => match.kind === kind))!,
    agents: [...new Set(matches.flatMap((match) => match.agents))].sort(),
  };
}

export function nodesAt(path: string, { anywhere, spell }: Globs = globsFor()): PatternNode[] {
  return namesOf(path).reduce<PatternNode[]>((nodes, name) => PatternNode.step([anywhere, ...nodes], spell(name)), []);
}

/** What a file is to the agents that load it, going by its path alone. */
export function classify(absolutePath: string): Match | undefined {
  return merge(nodesAt(absolutePath).flatMap((node) => node.matches));
}

/** The markers, such as a plugin's `.claude-plugin`, that would each make this an agent's file if they existed. */
export function markersFor(absolutePath: string): string[] {
  const names = namesOf(absolutePath);
  const folded = names.map(fold);
  const markers = new Set(AGENTS.flatMap(({ beside }) => beside?.markers ?? []));
  return [...markers].flatMap((marker) =>
    names.flatMap((_, at) => {
      const nodes = folded.slice(at).reduce(PatternNode.step, [globsFor().markers.get(fold(marker))!]);
      return nodes.some(({ matches }) => matches.length > 0) ? [...names.slice(0, at), marker].join(sep) : [];
    }),
  );
}
