import { homedir } from "node:os";
import { relative } from "node:path";
import { isInside, packagePath } from "../../core/paths.js";
import { HOOK_AGENTS, userFiles } from "./homes.js";
import { ownPlaces } from "./places.js";

// This catches only the plain spellings of a guarded command. No reading of a shell command can catch them all.

const PROGRAM = /(?:^|\/)(?:memsweep(?:@[\w.^~-]*|\.(?:cmd|exe|ps1))?|dist\/cli\.js)$|^\$\w+$/;
const APPROVALS =
  /^(?:accept|seal|restore|init|delete|learn (?:promote|rollback)|hook (?:un)?install|schedule (?:install|remove|run))(?= |$)/;
const OWN_NAMES =
  /(?<![\w-])\.memsweep(?![\w-])|(?:config|share|cache|preferences|support)\/memsweep(?![\w-])|\$\{?(?:env:)?memsweep_(?:home|models)|memsweep\.(?:timer|service|scan)|\.(?:claude|gemini|copilot|github\/copilot)\/settings(?:\.local)?\.json|\.codex\/(?:hooks\.json|config\.toml)|\.copilot\/config\.json|\.(?:copilot|github)\/hooks(?![\w-])|disableallhooks|allowed_signers/;
const SCHEDULERS = new Set(["systemctl", "launchctl", "schtasks", "crontab"]);
const ONLY_READS =
  /^\s*(?:cat|ls|head|tail|grep|wc|stat|jq|diff|nl|rg(?!.*--pre)|sed -n ['"]?[\d,$]+p['"]?(?!.* -)|git (?:add|status))\s[^;&|<>`(\n]*$/;

const plain = (text: string): string => text.replaceAll("\\", "/").toLowerCase();

function approvalIn(command: string): string | undefined {
  for (const part of command.split(/[;&|\n]/)) {
    const words = part.split(/[\s(){}`]+/).filter((word) => word && !word.startsWith("-"));
    for (const [at, word] of words.entries()) {
      // A variable counts only where it is run.
      if (!PROGRAM.test(word) || (word.startsWith("$") && !word.includes("/") && !command.includes("memsweep")))
        continue;
      const [approval] = APPROVALS.exec(words.slice(at + 1, at + 3).join(" ")) ?? [];
      if (approval) return approval;
    }
  }
  return undefined;
}

/** What a shell command would do that only the user may decide, if anything. */
export function guardedIn(command: string, cwd: string, named: string[]): string | undefined {
  const unquoted = command.replace(/\\\r?\n|["']/g, "").toLowerCase();
  // A backslash escapes a letter in one shell and parts folders in another.
  const [posix, windows] = [unquoted.replaceAll("\\", ""), plain(unquoted)];
  const approval = approvalIn(posix) ?? approvalIn(windows);
  if (approval) return `run "memsweep ${approval}"`;
  if (ONLY_READS.test(command)) return undefined;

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
