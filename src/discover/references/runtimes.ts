// Programs that a command names by their full path, and that are no part of what an agent loads.
import { attempt } from "es-toolkit";
import { isOwnProgram } from "../../core/own-command.js";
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
