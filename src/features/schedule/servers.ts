// What a scheduled run needs to reach Qdrant, Chroma, Redis or MongoDB.
import { rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { MemsweepError } from "../../core/errors.js";
import { makePrivateFolder, writePrivate } from "../../state/files.js";
import { isAmong, isServerUrl, parseServerUrl, withQuery } from "../../stores/servers/url.js";
import { scheduleFile } from "./job.js";

export const SECRETS = "server-secrets";

const variablesFor = (paths: string[]): string[] =>
  paths.filter(isServerUrl).flatMap((path) => Object.values(parseServerUrl(path).entry.variables).flat());

/** The URL for a job that runs in another folder. */
export function serverTarget(path: string): string {
  const { entry, secrets, parameters } = parseServerUrl(path);
  if (secrets.length > 0) {
    const name = entry.variables.url[0] ?? entry.variables.password[0];
    throw new MemsweepError(`a scheduled command can be seen by other users, so put the server's secret in ${name}`);
  }
  const absolute = [...parameters].map(([name, value]): [string, string] => [
    name,
    isAmong(entry.fileParameters, name) ? resolve(value) : value,
  ]);
  return withQuery(path.split("?")[0]!, absolute);
}

/** Other users can read a job's definition, so it names only the file that holds each value. */
export function serverEnvironment(paths: string[]): [string, string][] {
  return variablesFor(paths).flatMap((name): [string, string][] => {
    const file = process.env[name] ? join(scheduleFile(SECRETS), name) : process.env[`${name}_FILE`];
    return file ? [[`${name}_FILE`, resolve(file)]] : [];
  });
}

/** Writes those files, and gives their folder if there are any. */
export function saveSecrets(paths: string[]): string | undefined {
  const [folder, names] = [scheduleFile(SECRETS), variablesFor(paths).filter((name) => process.env[name])];
  rmSync(folder, { recursive: true, force: true });
  if (names.length === 0) return undefined;
  makePrivateFolder(folder);
  for (const name of names) writePrivate(join(folder, name), `${process.env[name]}\n`);
  return folder;
}
