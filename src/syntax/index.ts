import type { Language, Parser } from "./tree.js";

/** Each is large, and most scans need none. */
export const PARSERS: Record<Language, () => Promise<Parser>> = {
  shell: async () => (await import("./shell.js")).parseShell,
  python: async () => (await import("./python.js")).parsePython,
  javascript: async () => (await import("./javascript.js")).parseJavaScript,
};
