// What a scheduled run needs to reach Qdrant, Chroma, Redis or MongoDB.
import { resolve } from "node:path";
import { MemsweepError } from "../../core/errors.js";
import { isAmong, isServerUrl, parseServerUrl, withQuery } from "../../stores/servers/url.js";

export const serverSecrets = (paths: string[]): string[] =>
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
