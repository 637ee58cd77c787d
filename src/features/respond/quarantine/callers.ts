// A hook or server whose script has moved would still start, and fail. A failing guard hook can block every tool.
import { dirname, resolve } from "node:path";
import type { Range } from "../../../core/ranges.js";
import { decodeText } from "../../../core/text.js";
import { HOME, VARIABLE } from "../../../discover/references/locate.js";
import { valueReferences } from "../../../discover/references/settings.js";
import { readDocument } from "../../../read/document.js";
import { statusOf } from "../../../state/files.js";
import { readBytes } from "../disk.js";

/** A command in a settings file, and the files that it runs. */
export interface Caller extends Range {
  path: string;
  runs: string[];
}

/** A path starts from the settings' own folder, or from the project, home or plugin that lies just above it. */
function located(target: string, settings: string): string[] {
  const relative = target.replace(HOME, ".").replace(VARIABLE, "");
  const places = [".", "..", "../.."].map((up) => resolve(dirname(settings), up, relative));
  return places.filter((place) => statusOf(dirname(place))?.isDirectory() && statusOf(place)).slice(0, 1);
}

export async function callersIn(path: string): Promise<Caller[]> {
  const { passages } = await readDocument(path, decodeText(readBytes(path)));
  return passages
    .filter(({ form }) => form === "command")
    .map(({ start, end, text }) => {
      const targets = [...valueReferences(text, "run")].filter(({ how }) => how === "run");
      return { path, start, end, runs: targets.flatMap(({ target }) => located(target, path)) };
    });
}
