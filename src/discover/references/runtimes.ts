// What a command names that is no part of what an agent loads: installed runtimes, and memsweep with its own files.
import { attempt } from "es-toolkit";
import { isOwnProgram, ownCommand } from "../../core/own-command.js";
import { reportPath } from "../../core/paths.js";
import { isText } from "../content.js";
import type { ReadScope } from "../scope.js";
import { isRunner, programOf } from "./code/commands.js";

/** Where installers and version managers put runtimes, from the home folder. */
const INSTALLED =
  /^(?:\.(?:nvm|fnm|volta|asdf|nodenv|pyenv|rbenv|bun|deno|rye|pixi|cargo)|\.local\/(?:bin|share\/(?:fnm|mise|uv|pnpm))|(?:Library\/Application Support|AppData\/(?:Local|Roaming))\/(?:fnm|nvm|uv|Volta)|(?:(?:ana|mini)conda|miniforge)3?)\//i;

/** A user's own compiled `node` or `uvx` is what the bare name runs, so it is no more of a gap than the system's. */
export function isRuntime(path: string, { bounds, tree }: ReadScope): boolean {
  if (isOwnProgram(path)) return true;
  if (!isRunner(programOf(path)) || !INSTALLED.test(reportPath(bounds.home, path))) return false;
  const [, bytes] = attempt(() => tree.read(path));
  return !bytes || !isText(path, bytes);
}

const OWN_FLAG = /^--(?:policy|rules)$/;
const OWN_FILE = / --(?:policy|rules) (?:'[^']{1,1024}\.(?:json|ya?ml)'|[\w/.:@-]{1,1024}\.(?:json|ya?ml))(?= |$)/g;

/** A command's words, or lines, without the files that our own hook is given. Signatures hold sample payloads. */
export function withoutOwnFiles(values: string[]): string[] {
  if (!values.some((value) => value.includes("--policy") || value.includes("--rules"))) return values;
  const [, cli] = ownCommand();
  if (values[0] === cli) return values.filter((_, at) => !OWN_FLAG.test(values[at - 1] ?? ""));
  return values.map((value) => (value.includes(cli) ? value.replace(OWN_FILE, "") : value));
}
