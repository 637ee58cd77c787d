import { existsSync } from "node:fs";
import { dirname, isAbsolute, join, relative, sep } from "node:path";
import { fileURLToPath } from "node:url";
import envPaths from "env-paths";

export function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way !== ".." && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}

/** Relative to `root` where the path lies under it, else absolute; always with `/`. */
export function reportPath(root: string, path: string): string {
  const shown = isInside(root, path) ? relative(root, path) || "." : path;
  return shown.split(sep).join("/");
}

/** A file that ships with memsweep. The search lets the same code run from `src` and from `dist`. */
export function packagePath(...parts: string[]): string {
  let folder = dirname(fileURLToPath(import.meta.url));
  while (!existsSync(join(folder, "package.json")) && folder !== dirname(folder)) folder = dirname(folder);
  return join(folder, ...parts);
}

const systemFolders = (): ReturnType<typeof envPaths> => envPaths("memsweep", { suffix: "" });

export const configFolder = (): string => process.env.MEMSWEEP_HOME || systemFolders().config;

export const dataFolder = (): string => process.env.MEMSWEEP_HOME || systemFolders().data;

export const cacheFolder = (): string => join(process.env.MEMSWEEP_HOME || systemFolders().cache, "results");

/** Not moved by MEMSWEEP_HOME, so that separate set-ups share one download. */
export const modelFolder = (): string => process.env.MEMSWEEP_MODELS || join(systemFolders().cache, "models");
