import { resolve } from "node:path";
import { isInside, reportPath } from "../core/paths.js";
import type { Exclusion, Note, Report } from "../core/report.js";
import { findWorkTree } from "../git/repository.js";
import { globFrom, isFloating } from "./glob.js";
import type { Policy } from "./load.js";

interface Rule extends Omit<Exclusion, "paths"> {
  floats: boolean;
  match(path: string): string | undefined;
  paths: Set<string>;
}

/**
 * What the user asked to have left out. It holds for the search alone: what a scanned file loads is read all the same.
 * Whoever plants a payload can name it to fit a floating glob. So one of those enters no agent's dot folder, and does
 * not cover a name that the change under the gate brings, which `isAdded` tells.
 */
export class Exclusions {
  private readonly rules: Rule[];

  constructor(
    private readonly cwd: string,
    private readonly targets: string[],
    globs: string[],
    policy?: Policy,
    private readonly isAdded?: (path: string) => boolean,
  ) {
    const rulesOf = (from: Rule["from"], own: string[], starts: string[]): Rule[] =>
      [...new Set(own)].map((glob) => {
        const floats = isFloating(glob);
        return { glob, from, floats, match: globFrom(glob, starts, !floats), paths: new Set() };
      });
    const tops = targets.map((target) => findWorkTree(target) ?? target);
    this.rules = [...rulesOf("flag", globs, [cwd, ...targets]), ...rulesOf("policy", policy?.exclude ?? [], tops)];
  }

  /** Whoever names an excluded folder wants it scanned, so only a glob that starts to fit below the target counts. */
  private rulesFor(path: string): Rule[] {
    return this.rules.filter(
      ({ match }) => match(path) && !this.targets.some((target) => isInside(target, path) && match(target)),
    );
  }

  private isNamedByChange({ floats, match }: Rule, path: string): boolean {
    return floats && !!this.isAdded?.(match(path)!);
  }

  /** Keeps the path for the report, if it is left out. */
  readonly leavesOut = (path: string): boolean => {
    const rules = this.rulesFor(path).filter((rule) => !this.isNamedByChange(rule, path));
    for (const { paths } of rules) paths.add(path);
    return rules.length > 0;
  };

  addTo(report: Report): Report {
    const read = new Set(report.scanned.map(({ path }) => resolve(this.cwd, path)));
    const shown = (path: string): string => reportPath(this.cwd, path);
    const excluded = this.rules.map(({ glob, from, paths }) => ({
      glob,
      from,
      paths: [...paths].flatMap((path) => (read.has(path) ? [] : shown(path))).sort(),
    }));
    const notes = [...read].flatMap((path): Note[] => {
      const [rule] = this.rulesFor(path);
      if (!rule) return [];
      const why = this.isNamedByChange(rule, path)
        ? "the change adds the name that fits"
        : "a scanned file leads to it";
      return [{ path: shown(path), message: `Read in spite of ${rule.glob}, as ${why}.` }];
    });
    return { ...report, notes: [...report.notes, ...notes], excluded };
  }
}
