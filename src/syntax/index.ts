import { parseJavaScript } from "./javascript.js";
import { parsePython } from "./python.js";
import { parseShell } from "./shell.js";
import type { Language, Parser } from "./tree.js";

/** Each library is large, and most scans need none. The bundle loads one at its first use, so none may be used at start-up. */
export const PARSERS: Record<Language, Parser> = {
  shell: parseShell,
  python: parsePython,
  javascript: parseJavaScript,
};
