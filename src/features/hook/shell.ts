import { homedir } from "node:os";
import { relative, resolve } from "node:path";
import { isInside, packagePath } from "../../core/paths.js";
import { HOOK_AGENTS, userFiles } from "./homes.js";
import { expandHome, ownPlaces } from "./places.js";
import { withoutReaders } from "./readers.js";

// This catches only the plain spellings of a guarded command. No reading of a shell command can catch them all.

const PROGRAM = /(?:^|\/)memsweep(?:@[\w.^~-]*|\.(?:cmd|exe|ps1))?$/;
const APPROVALS =
  /^(?:accept|seal|restore|init|delete|learn (?:promote|rollback)|hook (?:un)?install|schedule (?:install|remove|run))(?= |$)/;
const OWN_NAMES =
  /(?<![\w-])\.memsweep(?![\w-])|(?:config|share|cache|preferences|support)\/memsweep(?![\w-])|\$\{?(?:env:)?memsweep_(?:home|models)|memsweep\.(?:timer|service|scan)|\.(?:claude|gemini|copilot|github\/copilot)\/settings(?:\.local)?\.json|\.codex\/(?:hooks\.json|config\.toml)|\.copilot\/config\.json|\.(?:copilot|github)\/hooks(?![\w-]|\/(?!memsweep)\w)|disableallhooks|allowed_signers/;
const SCHEDULERS = new Set(["systemctl", "launchctl", "schtasks", "crontab"]);

const plain = (text: string): string => text.replaceAll("\\", "/").toLowerCase();

/** A variable, or a file under the name that many packages give their program, needs another sign that it is ours. */
function isProgram(word: string, command: string, cwd: string): boolean {
  if (/^\$\w+$/.test(word)) return command.includes("memsweep");
  if (!/(?:^|\/)dist\/cli\.js$/.test(word)) return PROGRAM.test(word);
  const signs = `${command} ${plain(resolve(cwd, expandHome(word)))}`;
  return signs.includes("memsweep") || signs.includes(plain(packagePath("dist", "cli.js")));
}

function approvalIn(command: string, cwd: string): string | undefined {
  for (const part of command.split(/[;&|\n]/)) {
    const words = part.split(/[\s(){}`]+/).filter((word) => word && !word.startsWith("-"));
    for (const [at, word] of words.entries()) {
      const [approval] = APPROVALS.exec(words.slice(at + 1, at + 3).join(" ")) ?? [];
      if (approval && isProgram(word, command, cwd)) return approval;
    }
  }
  return undefined;
}

function actionIn(command: string, cwd: string, named: string[]): string | undefined {
  const unquoted = command.replace(/\\\r?\n|["']/g, "").toLowerCase();
  // A backslash escapes a letter in one shell and parts folders in another.
  const [posix, windows] = [unquoted.replaceAll("\\", ""), plain(unquoted)];
  const approval = approvalIn(posix, cwd) ?? approvalIn(windows, cwd);
  if (approval) return `run "memsweep ${approval}"`;

  const program = packagePath();
  const spellings = [...ownPlaces(named), ...HOOK_AGENTS.flatMap(userFiles)]
    .filter((place) => !isInside(program, place))
    .flatMap((place) => [
      place,
      ...(isInside(homedir(), place)
        ? ["~", "$home", "${home}"].map((home) => `${home}/${relative(homedir(), place)}`)
        : []),
      ...(named.includes(place) && isInside(cwd, place) ? [relative(cwd, place)] : []),
    ])
    .map((spelling) => plain(spelling).replace(/["']/g, ""));
  const touchesJob = posix.includes("memsweep") && posix.split(/[\s;&|/]+/).some((word) => SCHEDULERS.has(word));
  const touches = (text: string): boolean => OWN_NAMES.test(text) || spellings.some((place) => text.includes(place));
  return touchesJob || touches(posix) || touches(windows)
    ? "run a command that names memsweep's policy, state, schedule or hook settings"
    : undefined;
}

/** What a shell command would do that only the user may decide, if anything. Most commands are spared the parser. */
export const guardedIn = (command: string, cwd: string, named: string[]): string | undefined =>
  actionIn(command, cwd, named) && actionIn(withoutReaders(command), cwd, named);
