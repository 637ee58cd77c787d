import { lstatSync, readlinkSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import { LIMITS } from "../../core/limits.js";
import { cacheFolder, configFolder, dataFolder, isInside, modelFolder, packagePath } from "../../core/paths.js";
import { workTreeOf } from "../../discover/scope.js";
import { diskTree } from "../../discover/tree.js";

export const projectOf = (cwd: string): string => workTreeOf(cwd, diskTree) ?? cwd;

export const claudeFolder = (): string => resolve(process.env.CLAUDE_CONFIG_DIR || join(homedir(), ".claude"));

export const expandHome = (path: string): string => path.replace(/^~(?=$|[\\/])/, homedir);

/** Where a write to this path would land, even if the file, its folder or a link's target is not there yet. */
export function landingOf(path: string, hops = 0): string {
  try {
    // Most paths that are asked about are absent, and an exception for each is slow.
    if (!lstatSync(path, { throwIfNoEntry: false }) && path !== dirname(path))
      return join(landingOf(dirname(path), hops), basename(path));
    return realpathSync.native(path);
  } catch {
    if (path === dirname(path) || hops > LIMITS.linkHops) return path;
  }
  const folder = landingOf(dirname(path), hops);
  const place = join(folder, basename(path));
  try {
    return landingOf(resolve(folder, readlinkSync(place)), hops + 1);
  } catch {
    return place;
  }
}

/** What decides memsweep's verdicts: its state, its program and data, and the files that the hook's flags name. */
export function ownPlaces(named: string[]): string[] {
  const state = [configFolder(), dataFolder(), cacheFolder(), modelFolder()];
  const top = packagePath();
  const program = ["dist", "signatures", "weights", "corpus"].map((name) => join(top, name));
  return [...new Set([...state, ...program, ...named].map((path) => resolve(path)))];
}

const OWN_NAME =
  /[\\/](?:\.memsweep[\\/]|allowed_signers$|memsweep\.(?:service|timer|scan\.plist)$|memsweep\.(?:service|timer)\.d[\\/])/i;

export function isOwn(paths: string[], named: string[]): boolean {
  if (paths.some((path) => OWN_NAME.test(path))) return true;
  // Letter case means nothing to the usual file systems of macOS and Windows.
  const places = ownPlaces(named).flatMap((place) => [place, landingOf(place)]);
  return places.some((place) => paths.some((path) => isInside(place.toLowerCase(), path.toLowerCase())));
}
