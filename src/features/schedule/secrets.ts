// Other users can read a job's definition, so it names only the private file that holds each secret.
import { rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { makePrivateFolder, writePrivate } from "../../state/files.js";
import { scheduleFile } from "./job.js";

export const SECRETS = "secrets";

export const secretFile = (name: string): string => join(scheduleFile(SECRETS), name);

export function secretEnvironment(names: string[]): [string, string][] {
  return names.flatMap((name): [string, string][] => {
    const file = process.env[name] ? secretFile(name) : process.env[`${name}_FILE`];
    return file ? [[`${name}_FILE`, resolve(file)]] : [];
  });
}

/** Writes those files, and gives their folder if there are any. */
export function saveSecrets(names: string[]): string | undefined {
  const [folder, given] = [scheduleFile(SECRETS), names.filter((name) => process.env[name])];
  rmSync(folder, { recursive: true, force: true });
  if (given.length === 0) return undefined;
  makePrivateFolder(folder);
  for (const name of given) writePrivate(join(folder, name), `${process.env[name]}\n`);
  return folder;
}
