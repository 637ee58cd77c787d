// Command lines that call memsweep again: for a user to paste, or for a scheduler or an agent to run.
import { existsSync } from "node:fs";
import { isAbsolute, resolve } from "node:path";
import { MemsweepError } from "./errors.js";
import { shellQuote } from "./escape.js";
import type { ScanOptions } from "./options.js";
import { packagePath } from "./paths.js";

/** This very installation, from any folder and with any PATH. */
export const ownCommand = (): [node: string, cli: string] => [process.execPath, packagePath("dist", "cli.js")];

/** Our own hook's entry names the Node and the program that are running this scan. */
export const isOwnProgram = (path: string): boolean => isAbsolute(path) && ownCommand().includes(resolve(path));

/** A word that needs no quotes in sh, cron or systemd. */
export const PLAIN_WORD = /^[\w/.:=@,+-]+$/;

/** Unlike `shellQuote`, this is for any `sh` to run, not for a person to read. */
export const quoteForSh = (word: string): string =>
  PLAIN_WORD.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;

export function existingPath(path: string): string {
  if (!path || !existsSync(path)) throw new MemsweepError(`${path || '""'}: no such file or folder`);
  return resolve(path);
}

/** The flags that stand for these options. */
export function flagsFor(options: ScanOptions): string[] {
  const { policy, seal, since, model, rules, like, indicators, exclude, deep, offline, judge } = options;
  const named = {
    policy,
    seal,
    since,
    model,
    rules,
    like,
    indicators,
    exclude,
    judge,
    "judge-budget": options.judgeBudget?.toString(),
  };
  const valued = Object.entries(named).flatMap(([name, values]) =>
    [values || []].flat().flatMap((value) => [`--${name}`, value]),
  );
  const switches = Object.entries({ "no-model": model === false, "no-judge": judge === false, deep, offline }).filter(
    ([, isOn]) => isOn,
  );
  return [...valued, ...switches.map(([name]) => `--${name}`)];
}

/** The same with absolute paths, for a run in another folder. Throws if a path does not exist. */
export function flagsForLater({
  policy,
  seal,
  rules,
  model,
  deep,
  offline,
  judge,
  judgeBudget,
  exclude,
}: ScanOptions): string[] {
  return flagsFor({
    policy: policy === undefined ? policy : existingPath(policy),
    seal: typeof seal === "string" && existingPath(seal),
    rules: rules?.map(existingPath),
    model: model && existsSync(model) ? resolve(model) : model,
    ...{ deep, offline, judge, judgeBudget, exclude },
  });
}

/** A command for a user to paste. */
export const commandLine = (...words: string[]): string => ["memsweep", ...words.map(shellQuote)].join(" ");
