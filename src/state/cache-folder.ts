import { mkdirSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { cacheFolder, isInside } from "../core/paths.js";

/** Makes a folder in the cache. Gives none where others could forge a result: in a scanned project, or if it is shared. */
export function privateCacheFolder(name: string, targets: string[]): string | undefined {
  const folder = join(cacheFolder(), name);
  if (targets.some((target) => isInside(target, folder) && !isInside(target, homedir()))) return undefined;
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    const { uid, mode } = statSync(folder);
    return !process.getuid || (uid === process.getuid() && (mode & 0o077) === 0) ? folder : undefined;
  } catch {
    return undefined;
  }
}
