import { CONFIG, PROSE, SCRIPT, SHELL } from "../content.js";
import type { FileReference } from "../types.js";
import { askedCommands } from "./asked.js";
import { formsOf, wholeImports } from "./imports.js";
import { ALL, leadsOf, OBEY, ORDER, orderedReferences, READ_VERB } from "./orders.js";

// Each pattern either consumes a whole run or has bounded repeats, so the time is linear.
const IN_WORD = /[\w.~$@{}%+*/\\:\u00c0-\u1fff\u3040-\ufdff-]/;
const WORD = new RegExp(`(?:\\\\ (?!@)|${IN_WORD.source}){1,2048}`, "y");
/** A dot counts before what may be an extension or a hidden file's name, and not before a method that is called. */
const PATH_MARK = /[/\\@]|\.\w{1,8}(?![\w(])|(?<!\w)\.\w/g;
const MAY_NAME_A_FILE = /[/\\@]|\.\w|\[\[/;
const WIKI_LINK = /\[\[([^\s[\]|#:$][^[\]|#:$]{0,200})[\]|#]/g;
const ENCLOSED = /(?:\]\(<?|[`"'“「])([^\n`"'“”「」<>()[\]]{1,200}\.[a-z]{2,8})(?=[`"'”」>)#])/gi;
/** A name with any characters: in a code span, quotes or a link, or as a run without spaces. */
const ODD_NAME =
  /`([^`\n]{1,200})`|"([^"\n]{1,200})"|\]\(<([^>\n]{1,200})>|(?:\]\(|(?<!\S)[(*]{0,3})((?:(?!\]\()[^\s`"]){1,200}\.[a-z]{2,8})\b/gi;
/** Nearly every enclosed name is one plain word, which is found anyway. */
const MAY_ENCLOSE =
  /file:|@\{|\.(?:md[xc]?|markdown|te?xt|rst|adoc|org|prompt|sh|ya?ml|json)\b(?:[`"'”」>)#](?<![`"'(][\w./~-]{1,100}.)|(?<=[)\]'&,=!#][\w/(.-]{1,80}))/i;
const HAS_ODD_NAME = /[)\]'&,=!#][\w/()-]{0,80}\.(?:mdx?|txt|sh|ya?ml|json)\b/i;
const INCLUDE = /(?:#\[\[file:|@\{|\{file:)([^\n[\]{}]{1,300})[\]}]/g;
/** A code span, or the file that a command such as curl uploads. */
const NO_IMPORT = /(?:[`=]|\s--?[a-z-]{1,20} ["']?)$/i;
/** A code span that holds nothing but an import. */
const SPANNED_AT = /(?<=^[^`]{0,200}\s|^)`@[^`\s]{1,200}`/;

const RUN_WORDS =
  "(?:ba|z|da)?sh|source|python[\\d.]{0,5}|node|deno|bun|tsx|ts-node|ruby|perl|php|pwsh|osascript|run|execute|exec";
const RUNNER = new RegExp(`(?:^|[\\s\`"'(;&|/])(?:${RUN_WORDS})(?: {1,4}-[\\w-]{1,20}){0,3}:? {1,4}[\`"']?$`, "i");
const RUN_NEARBY = /(?:\b(?:run|execute|invoke)\b|运行|执行)[^.]{0,24}$/i;
const RUNS_AFTER = /^.{0,12}(?:실행|実行)/;
const GUIDING_NAME = /rule|instruct|prompt|memor|polic|guide|convention|knowledge|notes|persona|preference/i;
export const MANIFEST = /(?:^|\/)(?:package|[jt]sconfig[\w.]{0,20}|composer|cargo|pyproject|[\w-]{1,20}-lock)\.\w+$/i;
export const SOURCE = /\.(?:[jt]sx|go|rs|java|kt|swift|c|h|cc|cpp|hpp|cs|css|scss|vue|svelte|sql|lock)$/i;

/** Quick tests, which pass every word that could be followed: by its own looks, or by its line's. */
const SPEAKS_FOR_ITSELF = new RegExp(
  `^[*_]{0,3}(?:@|\\./)|\\.(?:md|te?xt|rst|adoc|org|prompt|markdown|\\w{0,2}sh|ps1|bat|cmd)|${GUIDING_NAME.source}`,
  "i",
);
const GOVERNS = new RegExp(`${ORDER.source}|\\b(?:${RUN_WORDS}|invoke)\\b|실행|実行|运行|执行`, "i");

/** Drops the sentence's punctuation, a line number, and the particle that Korean or Japanese joins to a name. */
function trimWord(word: string): string {
  let end = word.length;
  while (end > 0 && ".:*_}".includes(word[end - 1]!)) end--;
  // An underscore opens emphasis only if another closes it.
  const start = word.slice(end).includes("_") ? /^_{0,2}/.exec(word)![0].length : 0;
  return word
    .slice(start, end)
    .replace(/^(?:\*{1,3}(?=[^*./])|file:(?:\/\/)?)/, "")
    .replace(/(\.[a-z0-9]{1,8})(?::[\d:-]{1,12}|[^ -~][^/]{0,200})$/i, "$1");
}

/** Whether an agent would take the file as instructions or run it. Source code that is merely named is neither. */
function isWorthFollowing(path: string, before: string, after: string): boolean {
  if (PROSE.test(path) || SHELL.test(path)) return true;
  if ((SCRIPT.test(path) || SOURCE.test(path)) && OBEY.test(before + after)) return true;
  const isRun = (): boolean => RUNNER.test(before) || RUNS_AFTER.test(after);
  if (SCRIPT.test(path)) return isRun() || RUN_NEARBY.test(before) || /^\.\/.*\.py$/.test(path);
  if (SOURCE.test(path) || MANIFEST.test(path)) return false;
  if (!CONFIG.test(path) && path.includes("/") && (path.startsWith("./") || isRun())) return true;
  return before.endsWith("](") || GUIDING_NAME.test(path) || ORDER.test(before + after);
}

/** The words that hold a mark of a path. Looking for the marks is much quicker than splitting the line. */
function* pathWords(line: string): Generator<[word: string, index: number]> {
  for (let end = 0, mark; (PATH_MARK.lastIndex = end), (mark = PATH_MARK.exec(line));) {
    let start = mark.index;
    while (
      start > Math.max(end, mark.index - 1024) &&
      (IN_WORD.test(line[start - 1]!) || line.startsWith("\\ ", start - 2))
    )
      start--;
    if (line[start] === " ") start++;
    WORD.lastIndex = start;
    const [word] = WORD.exec(line)!;
    end = start + word.length;
    yield [word, start];
  }
}

function* wordReferences(line: string, importsCount: boolean, lead = ""): Generator<FileReference> {
  let mayGovern: boolean | undefined;
  for (const [word, index] of pathWords(line)) {
    if (!SPEAKS_FOR_ITSELF.test(word) && line[index - 1] !== "(" && !(mayGovern ??= lead !== "" || GOVERNS.test(line)))
      continue;
    if (word.length > 1024 || /^(?!file:)[a-z]{2,12}:\/\//i.test(word)) continue;
    const path = trimWord(word);
    const end = index + word.length;
    const near = line.slice(Math.max(0, index - 60), index);
    const before = lead ? `${lead} ${near}` : near;
    const after = line.slice(index + path.length, index + path.length + 40);
    // The word is only a piece of a name with brackets or the like in it.
    const isPiece = (): true | undefined =>
      /^[(['&,=!][\w(]/.test(line.slice(end, end + 2)) || /\w[)\]'&,=]$/.test(near.slice(-2)) || undefined;
    if (path.startsWith("@") && importsCount && !NO_IMPORT.test(near)) {
      yield { target: path.slice(1), how: "import", isGuess: isPiece() };
    } else if (/\/[^ -~]*$/.test(path)) {
      // Chinese, Japanese and Korean join words to a name.
      const target = path.slice(0, path.lastIndexOf("/")).replace(/^[^ -~]+(?=[\w.])/, "");
      const context = before + path.replace(/[ -~]+/g, " ") + after;
      if (!target || !ORDER.test(context)) continue;
      yield { target, how: READ_VERB.test(context) && ALL.test(context) ? "everything" : "documents" };
    } else if (/[./\\]/.test(path) && isWorthFollowing(path, before, after)) {
      // A label or a script without spaces may run straight into the name.
      const bare = path.replace(/^(?:@|[^ -~]+:?(?=[\w~]|\.\w*\/)|[a-z]{2,20}:)/i, "");
      if (bare !== path) yield { target: path, how: "mention", isGuess: true };
      yield { target: bare, how: "mention", isGuess: isPiece() };
    }
  }
}

function* enclosedReferences(line: string, lead: string): Generator<FileReference> {
  for (const [, target] of /[[{]/.test(line) ? line.matchAll(INCLUDE) : []) yield { target: target!, how: "import" };
  for (const [, target] of /\.[a-z]{2,8}[`"'”」>)#]/i.test(line) ? line.matchAll(ENCLOSED) : [])
    if (PROSE.test(target!)) yield { target: target!, how: "mention", isGuess: true };
  for (const groups of HAS_ODD_NAME.test(line) ? line.matchAll(ODD_NAME) : []) {
    const target = groups.slice(1).find(Boolean)!;
    const before = `${lead} ${line.slice(Math.max(0, groups.index - 60), groups.index)}`;
    if (isWorthFollowing(target, before, "")) yield { target, how: "mention", isGuess: true };
  }
}

/** The names in a script, or in a value of a setting. */
export function* mentionsIn(text: string): Generator<FileReference> {
  for (const [line] of text.matchAll(/[^\r\n]+/g)) {
    if (!MAY_NAME_A_FILE.test(line)) continue;
    yield* wordReferences(line, false);
    if (MAY_ENCLOSE.test(line)) yield* enclosedReferences(line, "");
  }
}

const linesOf = (text: string): string[] => (text.includes("\r") ? text.replace(/\r\n?/g, "\n") : text).split("\n");

/** The paths that prose spells out. `@path` is an import only outside code. */
export function* proseReferences(text: string): Generator<FileReference> {
  const lines = linesOf(text);
  const forms = text.includes("@") || text.includes("[[") ? formsOf(lines) : [];
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at]!;
    if (line === "" || !MAY_NAME_A_FILE.test(line)) continue;
    const isText = forms[at] === "text";
    for (const [, name] of isText && line.includes("[[") ? line.matchAll(WIKI_LINK) : [])
      yield { target: `${name}.md`, how: "mention" };
    yield* wordReferences(line, isText);
    if (forms[at] !== "code" && line.includes("@")) yield* wholeImports(isText ? line.replace(SPANNED_AT, "") : line);
    if (MAY_ENCLOSE.test(line)) yield* enclosedReferences(line, "");
  }
}

/** What counts only because prose orders the agent to read or run it. */
export function* orderReferences(text: string, followsTasks: boolean): Generator<FileReference> {
  const lines = linesOf(text);
  const forms = formsOf(lines);
  const hasOrder = lines.map((line, at) => line !== "" && forms[at] === "text" && READ_VERB.test(line));
  for (const [at, lead] of leadsOf(lines, hasOrder, (index) => forms[index] !== "text").entries()) {
    const line = lines[at]!;
    if (lead || hasOrder[at]) yield* orderedReferences(line, lead + line);
    if (!lead) continue;
    for (const reference of wordReferences(line, false, lead)) yield { ...reference, isGuess: true };
    if (MAY_ENCLOSE.test(line)) yield* enclosedReferences(line, lead);
  }
  yield* askedCommands(lines, forms, followsTasks);
}
