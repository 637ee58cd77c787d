// The globs that a user gives for files, with `--exclude`, `--path` or in a policy.
import { homedir } from "node:os";
import { isAbsolute, join, parse, posix, relative, resolve, sep } from "node:path";
import picomatch from "picomatch";
import { MemsweepError } from "../core/errors.js";
import { isInside } from "../core/paths.js";

/** One spelling, since a policy is shared between Windows, Linux and macOS, which may store Korean names decomposed. */
export function plainGlob(given: string): string {
  if (!given.trim() || given.startsWith("!")) {
    throw new MemsweepError(`"${given}" is not a glob of files; write one such as test/fixtures or 'docs/*.md'`);
  }
  return posix.normalize(given.normalize().replaceAll("\\", "/")).replace(/(?<=.)\/$/, "");
}

/** Whether a glob fits names that nobody thought of. `vendor/**` does not: it is only that folder. */
export const isFloating = (given: string): boolean => /[*?]/.test(plainGlob(given).replace(/(?:\/\*\*?)+$/, ""));

/**
 * Gives the outermost of a path and the folders above it that fits a glob which starts in one of `starts`. A bare name
 * does not fit at any depth, as it would in .gitignore. Without `dot`, no wildcard fits a name such as `.claude`.
 */
export function globFrom(given: string, starts: string[], dot = true): (path: string) => string | undefined {
  const spelt = plainGlob(given);
  const [lead = ""] = isAbsolute(spelt) ? [parse(spelt).root] : /^(?:(?:~|\.\.?)(?:\/|$))*/.exec(spelt)!;
  const folders = [...new Set(starts.map((start) => resolve(start, lead.replace(/^~/, homedir))))];
  // Brackets are far more often part of a name, as in `app/[id]` or `app/(shop)`, than a pattern.
  const glob = spelt.slice(lead.length).replace(/[[\]()+@!|^$"]/g, "\\$&");
  const fits = glob ? picomatch(glob, { dot, windows: false }) : undefined;

  return (path) => {
    for (const folder of folders.filter((one) => isInside(one, path))) {
      if (!fits) return folder;
      const names = relative(folder, path).split(sep);
      const composed = names.map((name) => name.normalize());
      const last = names.findIndex((_, at) => fits(composed.slice(0, at + 1).join("/")));
      if (last >= 0) return join(folder, ...names.slice(0, last + 1));
    }
    return undefined;
  };
}
