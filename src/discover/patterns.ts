import type { FileKind } from "../core/report.js";

export interface Match {
  kind: FileKind;
  agents: string[];
}

/** Names that a file system on macOS or Windows takes for the same fold to the same text. */
export const fold = (name: string): string =>
  /[^ -~]/.test(name) ? name.normalize("NFC").toUpperCase().toLowerCase() : name.toLowerCase();

/** One glob for each choice of the first pair of braces. Those inside it or after it stay. */
export function expandFirstBraces(glob: string): string[] {
  const open = glob.indexOf("{");
  const choices: string[] = [];
  let at = open;
  for (let depth = 1, start = open + 1; depth > 0;) {
    const character = glob[++at] ?? "}";
    if (character === "{") depth++;
    else if (character === "}" ? --depth === 0 : character === "," && depth === 1) {
      choices.push(glob.slice(start, at));
      start = at + 1;
    }
  }
  return choices.map((choice) => glob.slice(0, open) + choice + glob.slice(at + 1));
}

/** For our own globs only. The `braces` package takes ten times as long, and the hook waits for this at each write. */
export const expandBraces = (glob: string): string[] =>
  glob.includes("{") && glob.includes("}") ? expandFirstBraces(glob).flatMap(expandBraces) : [glob];
