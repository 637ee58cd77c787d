// What a command names that is no part of what an agent loads: installed runtimes, and memsweep with its own files.
import { attempt } from "es-toolkit";
import { isOwnProgram, ownCommand } from "../../core/own-command.js";
import { reportPath } from "../../core/paths.js";
import { isText, startsCompiled } from "../content.js";
import { withBytes } from "../databases.js";
import type { ReadScope } from "../scope.js";
import { isRunner, programOf } from "./code/commands.js";

/** Where installers and version managers put runtimes, from the home folder. */
const INSTALLED =
  /^(?:\.(?:nvm|fnm|volta|asdf|nodenv|pyenv|rbenv|bun|deno|rye|pixi|cargo)|\.local\/(?:bin|share\/(?:fnm|mise|uv|pnpm))|(?:Library\/Application Support|AppData\/(?:Local|Roaming))\/(?:fnm|nvm|uv|Volta)|(?:(?:ana|mini)conda|miniforge)3?)\//i;

/** A user's own compiled `node` or `uvx` is what the bare name runs, so it is no more of a gap than the system's. */
export function isRuntime(path: string, { bounds, tree }: ReadScope): boolean {
  if (isOwnProgram(path)) return true;
  if (!isRunner(programOf(path)) || !INSTALLED.test(reportPath(bounds.home, path))) return false;
  // A script can be padded until it is too large to read, or no longer looks like text.
  if (!withBytes(tree, path, (read) => startsCompiled(read(0, 4)))) return false;
  const [, bytes] = attempt(() => tree.read(path));
  return !bytes || !isText(path, bytes);
}

const OWN_FLAG = /^--(?:policy|rules)$/;
/** A word in which a shell expands nothing. */
const WORD = /'[^']{1,1024}'|[\w/.:=@,+-]{1,1024}/g;
const ONLY_WORDS = new RegExp(
  String.raw`^(?:& )?((?:(?:${WORD.source})(?: |(?=;)|$)){4,64})(?:\|\| exit \d|; if \(-not \$\?\) \{ exit \d \})?$`,
);

const isOwnHook = ([node = "", cli, name]: string[]): boolean =>
  programOf(node) === "node" && cli === ownCommand()[1] && name === "hook";

const withoutFlagged = (words: string[], bare = words): string[] =>
  words.filter((_, at) => !OWN_FLAG.test(bare[at - 1] ?? ""));

function lineWithoutOwnFiles(line: string): string {
  const words = ONLY_WORDS.exec(line)?.[1]!.match(WORD) ?? [];
  const bare = words.map((word) => word.replaceAll("'", ""));
  return isOwnHook(bare) ? withoutFlagged(words, bare).join(" ") : line;
}

/**
 * A command's arguments, or lines, without the files that our own hook is given. Signatures hold sample payloads.
 * The command must be that hook and nothing more, or any other could hide a file by naming us.
 */
export function withoutOwnFiles(values: string[], program?: string): string[] {
  if (!values.some((value) => value.includes("--policy") || value.includes("--rules"))) return values;
  return program && isOwnHook([program, ...values]) ? withoutFlagged(values) : values.map(lineWithoutOwnFiles);
}
