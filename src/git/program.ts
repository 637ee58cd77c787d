import { spawnSync, type SpawnSyncOptions, type SpawnSyncReturns } from "node:child_process";
import { accessSync, constants, statSync } from "node:fs";
import { delimiter, dirname, isAbsolute, join, sep } from "node:path";
import { getOrSet } from "../core/collections.js";
import { MemsweepError } from "../core/errors.js";

const found = new Map<string, string | undefined>();

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** PATH without its relative entries and those that `npm run` adds, since the target can fill both. */
export const trustedFolders = (): string[] =>
  (process.env.PATH ?? "")
    .split(delimiter)
    .filter((folder) => isAbsolute(folder) && !folder.split(sep).includes("node_modules"));

export function findProgram(name: string): string | undefined {
  return trustedFolders()
    .map((folder) => join(folder, process.platform === "win32" ? `${name}.exe` : name))
    .find(isProgram);
}

export function programPath(name: string): string {
  const program = getOrSet(found, name, findProgram);
  if (!program) throw new MemsweepError(`${name} is needed but was not found on PATH`);
  return program;
}

/** Runs an installed program by its absolute path, with no shell and away from the target. */
export function runProgram(name: string, args: string[], options: SpawnSyncOptions = {}): SpawnSyncReturns<Buffer> {
  const program = programPath(name);
  return spawnSync(program, args, { cwd: dirname(program), windowsHide: true, ...options, encoding: "buffer" });
}
