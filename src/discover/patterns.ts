import type { FileKind } from "../core/report.js";

export interface Match {
  kind: FileKind;
  agents: string[];
}

/** Names that a file system on macOS or Windows takes for the same fold to the same text. */
export const fold = (name: string): string =>
  /[^ -~]/.test(name) ? name.normalize("NFC").toUpperCase().toLowerCase() : name.toLowerCase();

/** For our own globs only. The `braces` package takes ten times as long, and the hook waits for this at each write. */
export function expandBraces(glob: string): string[] {
  const close = glob.indexOf("}");
  if (close < 0) return [glob];
  const open = glob.lastIndexOf("{", close);
  const choices = glob.slice(open + 1, close).split(",");
  return [...new Set(choices.flatMap((choice) => expandBraces(glob.slice(0, open) + choice + glob.slice(close + 1))))];
}
