// What a hook's entry says to run, and for which tools.
import { runInNewContext } from "node:vm";
import { quoteForSh } from "../../core/own-command.js";
import { SHELL_TOOLS, WRITE_TOOLS } from "./triage.js";

/**
 * The look-ahead keeps Copilot CLI out, and means the same as the plain list to Claude Code. Copilot runs the hooks in
 * `.claude/` without their `args`, which leaves a bare Node that fails, and would then refuse every matched tool.
 */
export const MATCHER = `^(?=(?:${[...WRITE_TOOLS, ...SHELL_TOOLS].join("|")})$)`;

/** As Claude Code reads a matcher: everything, a list of names, or a regular expression. */
export function matches(matcher: unknown, tool: string): boolean {
  if (typeof matcher !== "string" || matcher === "" || matcher === "*") return true;
  if (/^[\w\s|,-]+$/.test(matcher)) return matcher.split(/[|,]/).some((name) => name.trim() === tool);
  try {
    // The pattern may be hostile, and only a script can be given a time limit.
    return runInNewContext("new RegExp(matcher).test(tool)", { matcher, tool }, { timeout: 1000 }) as boolean;
  } catch {
    return false;
  }
}

/** The program and its arguments. A shell command has them only if it is plain words, quoted as we quote them. */
export function wordsOf({ command, args }: Record<string, unknown>): string[] | undefined {
  if (typeof command !== "string") return undefined;
  if (Array.isArray(args)) return [command, ...(args as string[])];
  const words = (command.match(/(?:'[^']*'|\\'|[^\s'])+/g) ?? []).map((word) =>
    word.replace(/'([^']*)'|\\(')/g, "$1$2"),
  );
  return words.map(quoteForSh).join(" ") === command ? words : undefined;
}
