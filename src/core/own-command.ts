// How a scheduler or an agent calls this very installation, from any folder and with any PATH.
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { MemsweepError } from "./errors.js";
import type { ScanOptions } from "./options.js";
import { packagePath } from "./paths.js";

export const ownCommand = (): [node: string, cli: string] => [process.execPath, packagePath("dist", "cli.js")];

/** Unlike `shellQuote`, this is for any `sh` to run, not for a person to read. */
export const quoteForSh = (word: string): string =>
  /^[\w/.:=@,+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;

export function existingPath(path: string): string {
  if (!path || !existsSync(path)) throw new MemsweepError(`${path || '""'}: no such file or folder`);
  return resolve(path);
}

/** The flags that repeat these options later, with absolute paths. */
export function flagsFor({ policy, seal, rules = [], model, deep, offline }: ScanOptions): string[] {
  return [
    ...(policy === undefined ? [] : ["--policy", existingPath(policy)]),
    ...(typeof seal !== "string" ? [] : ["--seal", existingPath(seal)]),
    ...rules.flatMap((path) => ["--rules", existingPath(path)]),
    ...(model ? ["--model", existsSync(model) ? resolve(model) : model] : []),
    ...(model === false ? ["--no-model"] : []),
    ...(deep ? ["--deep"] : []),
    ...(offline ? ["--offline"] : []),
  ];
}
