import { existsSync } from "node:fs";
import { join, sep } from "node:path";
import { AGENTS } from "../../discover/agents/index.js";
import type { Surfaces } from "../../discover/agents/types.js";
import { addGlob, emptyNode, expandBraces, fold, step } from "../../discover/patterns.js";

const MATCH = { kind: "named", agents: [] };

/**
 * Whether discovery would take the file by its name, or by its name beside a marker such as a plugin's.
 * `classify` first compiles every glob, which is more than a tool call can wait for. This compiles the few that could fit.
 */
export function hasAgentName(path: string): boolean {
  const names = path.split(sep === "/" ? "/" : /[\\/]/);
  const folded = names.map(fold);
  const whole = folded.join("/");
  const couldFit = (glob: string): boolean =>
    glob
      .toLowerCase()
      .split(/\{.*\}|\*+\/?/)
      .every((literal) => whole.includes(literal));

  /** How many names lie before each place from which one of the globs fits. */
  const startsOf = (...all: (Surfaces | undefined)[]): number[] => {
    const globs = all.flatMap((surfaces) => Object.values(surfaces ?? {}).flat() as string[]).filter(couldFit);
    if (globs.length === 0) return [];
    const root = emptyNode();
    for (const glob of globs.flatMap(expandBraces).filter(couldFit)) addGlob(root, glob, MATCH);
    const fitsFrom = (at: number): boolean =>
      folded
        .slice(at)
        .reduce(step, [root])
        .some(({ matches }) => matches.length > 0);
    return [...folded.keys()].filter(fitsFrom);
  };
  return (
    startsOf(...AGENTS.flatMap(({ project, user }) => [project, user])).length > 0 ||
    AGENTS.some(({ beside }) =>
      startsOf(beside?.surfaces).some((at) =>
        beside!.markers.some((marker) => existsSync(join(names.slice(0, at).join(sep) + sep, marker))),
      ),
    )
  );
}
