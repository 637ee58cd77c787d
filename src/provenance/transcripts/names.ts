// All that a report takes from a transcript passes through here: names, and never content.
import { uniq } from "es-toolkit";
import { showInline } from "../../core/escape.js";
import { maskSecrets } from "../../core/mask.js";
import { defang } from "../../detect/indicators/defang.js";
import { present } from "../../text/excerpt.js";
import { firstOf, textOf } from "./rows.js";
import { programOf, statementsOf } from "./shell.js";
import type { Step } from "./types.js";
import { commandOf, folderOf, MOST_FILES, PATH_FIELDS, placeOf } from "./writes.js";

const MOST_READ = 2000;
const URLS = /\b[a-z][a-z\d+.-]{1,20}:\/\/[^\s"'<>`]+/gi;
const HOSTS = /\b(?:[a-z\d-]{1,63}\.){1,8}[a-z]{2,24}(?=[/:])|\bwww\.\S+|\S{1,64}@\S+/gi;
/** Their arguments say what was read. Another program's may be a password, or the content itself. */
const READS = /^(?:cat|head|tail|less|nl|sed|rg|grep|ls|find|pdftotext|get-content|type|curl|wget)$/;
const HAS_SUBCOMMANDS = /^(?:git|gh|glab|npm|pnpm|yarn|pip3?|cargo|go)$/;
const FILE = /^[^\s=:$]*(?:\/[^\s=:$]*|\.[a-z]\w{0,7})$/i;
const SECRET_FLAG = /^-(?:[upHdb]|-.*(?:pass|token|secret|key|auth|user|header|data|cookie).*)$/;

export const shown = (name: string, length = 160): string =>
  present(showInline(maskSecrets(name.slice(0, MOST_READ))), { lines: 1, length });

/** Without its credentials, query and fragment, any of which may be a secret. */
function shownUrl(written: string): string {
  if (!URL.canParse(written)) return "a URL";
  const { protocol, host, pathname, search } = new URL(written);
  const path = maskSecrets(`${protocol}//${host}${pathname}`).slice(`${protocol}//${host}`.length);
  return `${defang(`${protocol}//${host}`)}${path.replace(/;.*/, "")}${search && "?…"}`;
}

const withoutLinks = (text: string): string => text.slice(0, MOST_READ).replace(URLS, shownUrl);

/** Each program, with the files and URLs that it names. */
function shownCommand(script: string): string {
  const commands = statementsOf(script).flatMap((statement) => statement.commands);
  const names = commands.slice(0, 8).map((words) => {
    const program = programOf(words);
    const flag = words.findIndex((word) => word.startsWith("-"));
    const named = words.slice(1, 40).flatMap((long, at) => {
      const word = long.slice(0, MOST_READ);
      if (SECRET_FLAG.test(words[at]!) || word.startsWith("-")) return [];
      if (/^(?:https?|ftp|git|ssh):\/\/\S+$/i.test(word) && program !== "echo") return shownUrl(word);
      if (program === "curl" || program === "wget") return FILE.test(word) ? defang(word.split(/[?#]/)[0]!) : [];
      const isSubcommand =
        HAS_SUBCOMMANDS.test(program) && at < 3 && (flag < 0 || at < flag) && /^[a-z\d-]{1,20}$/.test(word);
      return isSubcommand || (READS.test(program) && FILE.test(word)) ? word : [];
    });
    return [program, ...named].join(" ");
  });
  return uniq(names).join("; ") || "a command";
}

const urlsOf = ({ input }: Step): string[] =>
  textOf([input.url, input.urls, input.uri, input.prompt]).slice(0, MOST_READ).match(URLS) ?? [];

/** The files and URLs that a step may have read. */
export function placesOf(step: Step): string[] {
  const [command, folder] = [commandOf(step), folderOf(step)];
  const words =
    command === undefined
      ? [firstOf(step.input, PATH_FIELDS), ...urlsOf(step)]
      : statementsOf(command).flatMap(({ commands, read }) => [...commands.flatMap((all) => all.slice(1)), ...read]);
  return words
    .filter(Boolean)
    .slice(0, MOST_FILES)
    .map((word) => placeOf(folder, word));
}

/** What a step read from, fit for a report. Where its arguments name nothing, the tool has to do. */
export function sourceOf(step: Step): string {
  const { tool, input } = step;
  const command = commandOf(step);
  if (command !== undefined) return shown(shownCommand(command));
  const urls = urlsOf(step);
  if (urls.length > 0) return shown(urls.map(shownUrl).join(" "));
  const path = firstOf(input, PATH_FIELDS);
  if (path) return shown(withoutLinks(path));
  const label = maskSecrets(firstOf(input, ["query", "pattern", "skill", "description"]).slice(0, MOST_READ));
  return shown(withoutLinks(label).replace(HOSTS, defang) || tool, 80);
}
