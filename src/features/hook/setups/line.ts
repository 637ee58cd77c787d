// The hook's command for an agent that hands it to a shell: PowerShell on Windows, and one like sh elsewhere.
import { quoteForSh } from "../../../core/own-command.js";

const isWindows = process.platform === "win32";

/** The key under which Copilot CLI looks for it. */
export const SHELL_KEY = isWindows ? "powershell" : "bash";

/** `status` is what it ends with if the hook cannot start. */
export function shellLine(words: string[], status?: number, forPowerShell = isWindows): string {
  if (forPowerShell) {
    const line = `& ${words.map((word) => `'${word.replace(/['‘’‚‛]/g, "$&$&")}'`).join(" ")}`;
    return status === undefined ? line : `${line}; if (-not $?) { exit ${status} }`;
  }
  // Gemini CLI fills in variables before the shell sees the quotes.
  const line = words.map((word) => quoteForSh(word).replaceAll("$", "$$''")).join(" ");
  return status === undefined ? line : `${line} || exit ${status}`;
}

/** Undoes `quoteForSh`. */
export const wordsOfLine = (line: string): string[] =>
  (line.match(/(?:'[^']*'|\\'|[^\s'])+/g) ?? []).map((word) => word.replace(/'([^']*)'|\\(')/g, "$1$2"));
