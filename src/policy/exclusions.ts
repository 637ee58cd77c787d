import { homedir } from "node:os";
import { isAbsolute, relative, resolve, sep } from "node:path";
import picomatch from "picomatch";
import { MemsweepError } from "../core/errors.js";
import { isInside, reportPath } from "../core/paths.js";
import type { Exclusion, Note, Report } from "../core/report.js";
import { findWorkTree } from "../git/repository.js";
import type { Policy } from "./load.js";

const withSlashes = (path: string): string => path.replaceAll(sep, "/");

/**
 * Whether a path, or a folder above it, fits a glob that starts in one of `starts`. A bare name does not match at any
 * depth, as it would in .gitignore, since a change could then give that name to a skill.
 */
export function globFrom(given: string, starts: string[]): (path: string) => boolean {
  if (!given.trim() || given.startsWith("!")) {
    throw new MemsweepError(`"${given}" is not a glob of files; write one such as test/fixtures or '**/*.test.md'`);
  }
  const spelt = withSlashes(given).replace(/(?<=.)\/+$/, "");
  const [, lead = "", glob = ""] = /^((?:~(?:\/|$))?(?:\.\.?(?:\/|$))*)(.*)$/s.exec(spelt)!;
  const fits = picomatch(glob ? [glob, `${glob}/**`] : "**", { dot: true });
  if (isAbsolute(glob)) return (path) => fits(withSlashes(path));
  const folders = [...new Set(starts.map((start) => resolve(start, lead.replace(/^~/, homedir))))];
  return (path) => folders.some((folder) => isInside(folder, path) && fits(withSlashes(relative(folder, path))));
}

interface Rule extends Omit<Exclusion, "paths"> {
  fits(path: string): boolean;
  paths: Set<string>;
}

/** What the user asked to have left out. It holds for the search alone: what a scanned file loads is read all the same. */
export class Exclusions {
  private readonly rules: Rule[];

  constructor(
    private readonly cwd: string,
    private readonly targets: string[],
    globs: string[],
    policy?: Policy,
  ) {
    const rulesOf = (from: Rule["from"], own: string[], starts: string[]): Rule[] =>
      [...new Set(own)].map((glob) => ({ glob, from, fits: globFrom(glob, starts), paths: new Set() }));
    const tops = targets.map((target) => findWorkTree(target) ?? target);
    this.rules = [...rulesOf("flag", globs, [cwd, ...targets]), ...rulesOf("policy", policy?.exclude ?? [], tops)];
  }

  /** Whoever names an excluded folder wants it scanned, so only a glob that starts to fit below the target counts. */
  private rulesFor(path: string): Rule[] {
    return this.rules.filter(
      ({ fits }) => fits(path) && !this.targets.some((target) => isInside(target, path) && fits(target)),
    );
  }

  /** Keeps the path for the report, if it is left out. */
  readonly leavesOut = (path: string): boolean => {
    const rules = this.rulesFor(path);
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
      return rule
        ? [{ path: shown(path), message: `Read in spite of ${rule.glob}, as a scanned file leads to it.` }]
        : [];
    });
    return { ...report, notes: [...report.notes, ...notes], excluded };
  }
}
