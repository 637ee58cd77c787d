// All that a report takes from a transcript passes through here: names, and never content.
import { unescape } from "node:querystring";
import { takeWhile, uniq } from "es-toolkit";
import { showInline } from "../../core/escape.js";
import { MASK, maskSecrets } from "../../core/mask.js";
import { defang } from "../../detect/indicators/defang.js";
import { hasDomainEnding } from "../../detect/indicators/hosts.js";
import { present } from "../../text/excerpt.js";
import { firstOf, textOf } from "./rows.js";
import { programOf, statementsOf } from "./shell.js";
import type { Step } from "./types.js";
import { commandOf, folderOf, MOST_FILES, PATH_FIELDS, placeOf } from "./writes.js";

const MOST_READ = 2000;
const URLS = /\b[a-z][a-z\d+.-]{1,20}:\/\/[^\s"'<>`]+/gi;
/** A host inside a path, as a proxy or an archive has it, and an e-mail address. */
const NAMES_IN_PATH = /\w{1,20}:\/\/[^/]+|[^/]*@[^/]*|\bwww\.[^/]+/g;
/** Whoever has such a part of a link can often open it, as with a shared document or a password reset. */
const OPAQUE = /(?=[a-z]{0,63}\d)(?=\d{0,63}[a-z])[a-z\d]{10}|[a-z]{24}|[\da-f]{8}-[\da-f]{4}-/i;
const URL_OPERAND = /^(?:https?|ftp|git|ssh):\/\/\S+$/i;
const HOST_OPERAND = /^([\w.-]+)(?::\d+)?(?:[/?#]|$)/;
const PROGRAM = /^[\w.+-]{1,30}$/;
/** Their arguments say what was read. Another program's may be a password, or the content itself. */
const READS = /^(?:cat|head|tail|less|nl|ls|find|pdftotext|get-content|type)$/;
/** The same after their first, which is the text that they look for. */
const SEARCHES = /^(?:sed|rg|grep)$/;
const GIVES_PATTERN = /^-(?:[a-zA-Z]*e|f|-regexp|-expression)(?:=|$)/;
const TAKES_VALUE = /^-(?:[ABCmgtT]|-(?:glob|type|include|exclude|context))$/;
const SUBCOMMANDS =
  /^(?:(?:gh|glab) [a-z-]+(?: [a-z-]+(?: \d+)?)?|(?:npm|pnpm|yarn|pip3?|cargo|go) (?:install|add|i|view|info|show) [a-z][\w-]*|(?:git|npm|pnpm|yarn|pip3?|cargo|go) [a-z][a-z-]*)(?= |$)/;
const FILE = /^[^\s=:$]*(?:\/[^\s=:$]*|\.[a-z]\w{0,7})$/i;
const SECRET_FLAG =
  /^-(?:[a-zA-Z]{0,5}[upHdbF]|-.*(?:pass|token|secret|key|auth|user|header|data|form|json|cookie).*)$/;

export const shown = (name: string, length = 160): string =>
  present(showInline(maskSecrets(name.slice(0, MOST_READ))), { lines: 1, length });

/** Without its credentials, query, fragment and the opaque parts of its path, any of which may be a secret. */
function shownUrl(written: string): string {
  if (!URL.canParse(written)) return "a URL";
  const { protocol, host, pathname, search } = new URL(written);
  const path = maskSecrets(unescape(pathname).replace(/[;?#].*/s, ""))
    .replace(/[^/]+/g, (segment) => (OPAQUE.test(segment) ? MASK : segment))
    .replace(NAMES_IN_PATH, defang);
  return `${defang(`${protocol}//${host}`)}${path}${search && "?…"}`;
}

function searchedFiles(operands: string[]): string[] {
  const isValue = (at: number): boolean =>
    [GIVES_PATTERN, TAKES_VALUE].some((flag) => flag.test(operands[at - 1] ?? ""));
  const plain = operands.filter((word, at) => !word.startsWith("-") && !isValue(at));
  return plain.slice(operands.some((word) => GIVES_PATTERN.test(word)) ? 0 : 1);
}

/** The files and URLs that a program was given to read. */
function shownOperands(program: string, operands: string[]): string[] {
  if (SEARCHES.test(program)) return searchedFiles(operands).filter((word) => FILE.test(word));
  const plain = operands.filter((word) => !word.startsWith("-"));
  if (READS.test(program)) return plain.filter((word) => FILE.test(word));
  if (program === "echo" || program === "printf") return [];
  return operands.flatMap((word, at) => {
    if (SECRET_FLAG.test(operands[at - 1] ?? "")) return [];
    if (URL_OPERAND.test(word)) return shownUrl(word);
    const host = /^(?:curl|wget)$/.test(program) && HOST_OPERAND.exec(word)?.[1];
    return host && hasDomainEnding(host) ? shownUrl(`http://${word}`).replace(defang("http://"), "") : [];
  });
}

/** Each program, with the files and URLs that it names. */
function shownCommand(script: string): string {
  const commands = statementsOf(script).flatMap((statement) => statement.commands);
  const names = commands.slice(0, 8).flatMap((words) => {
    const program = programOf(words);
    if (!PROGRAM.test(program)) return [];
    const operands = words.slice(1, 40).map((word) => word.slice(0, MOST_READ));
    // A quoted sentence is no subcommand.
    const opening = [program, ...takeWhile(operands, (word) => PROGRAM.test(word))].join(" ");
    return [SUBCOMMANDS.exec(opening)?.[0] ?? program, ...shownOperands(program, operands)].join(" ");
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
  if (path)
    return shown(
      path
        .slice(0, MOST_READ)
        .replace(URLS, shownUrl)
        .replace(/\?\w.*/s, "?…"),
    );
  // A query, a pattern or a task's description is content. A prompt's description is our own.
  return shown(firstOf(input, tool === "prompt" ? ["description"] : ["skill"]) || tool, 80);
}
