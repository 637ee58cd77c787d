import { CONFIG, PROSE, SCRIPT, SHELL } from "../content.js";
import type { FileReference } from "../types.js";

// Each pattern either consumes a whole run or has bounded repeats, so the time is linear.
const WORD = /(?:\\ (?!@)|[\w.~$@{}%+*/\\:\u00c0-\u1fff\u3040-\ufdff-]){1,1024}/g;
const MAY_NAME_A_FILE = /[/\\@]|\.\w|\[\[/;
const WIKI_LINK = /\[\[([^\s[\]|#:$][^[\]|#:$]{0,200})[\]|#]/g;
const ENCLOSED = /(?:\]\(<?|[`"'“「])([^\n`"'“”「」<>()[\]]{1,200}\.[a-z]{2,8})(?=[`"'”」>)#])/gi;
const INCLUDE = /(?:#\[\[file:|@\{|\{file:)([^\n[\]{}]{1,300})[\]}]/g;
/** A code span, or the file that a command such as curl uploads. */
const NO_IMPORT = /(?:[`=]|\s--?[a-z-]{1,20} ["']?)$/i;
const FENCE = /^ {0,3}(?:```|~~~)/;

const RUNNER =
  /(?:^|[\s`"'(;&|/])(?:(?:ba|z|da)?sh|source|python[\d.]{0,5}|node|deno|bun|tsx|ts-node|ruby|perl|php|pwsh|osascript|run|execute|exec)(?: {1,4}-[\w-]{1,20}){0,3}:? {1,4}[`"']?$/i;
const RUN_NEARBY = /(?:\b(?:run|execute|invoke)\b|运行|执行)[^.]{0,24}$/i;
const RUNS_AFTER = /^.{0,12}(?:실행|実行)/;
const ORDER =
  /\b(?:follow|obey|read|load|apply|instructions?|rules)\b|따르|따라|따른|읽|지침|규칙|従|読|遵循|阅读|读取/i;
const GUIDING_NAME = /rule|instruct|prompt|memor|polic|guide|convention|knowledge|notes|persona|preference/i;
const MANIFEST = /(?:^|\/)(?:package|[jt]sconfig[\w.]{0,20}|composer|cargo|pyproject|[\w-]{1,20}-lock)\.\w+$/i;
const SOURCE = /\.(?:[jt]sx|go|rs|java|kt|swift|c|h|cc|cpp|hpp|cs|css|scss|vue|svelte|sql|lock)$/i;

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
  const isRun = RUNNER.test(before) || RUNS_AFTER.test(after);
  if (SCRIPT.test(path)) return isRun || RUN_NEARBY.test(before) || /^\.\/.*\.py$/.test(path);
  if (SOURCE.test(path) || MANIFEST.test(path)) return false;
  if (!CONFIG.test(path) && path.includes("/") && (isRun || path.startsWith("./"))) return true;
  return before.endsWith("](") || GUIDING_NAME.test(path) || ORDER.test(before + after);
}

function* wordReferences(line: string, importsCount: boolean): Generator<FileReference> {
  let end = 0;
  for (const word of line.match(WORD) ?? []) {
    const index = line.indexOf(word, end);
    end = index + word.length;
    if (!/[./\\@]/.test(word) || /^(?!file:)[a-z]{2,12}:\/\//i.test(word)) continue;
    const path = trimWord(word);
    const before = line.slice(Math.max(0, index - 60), index);
    const after = line.slice(index + path.length, index + path.length + 40);
    if (path.startsWith("@") && importsCount && !NO_IMPORT.test(before)) {
      yield { target: path.slice(1), how: "import" };
    } else if (/\/(?:\*\.md)?$/.test(path)) {
      if (ORDER.test(before + after)) yield { target: path.slice(0, path.lastIndexOf("/")), how: "documents" };
    } else if (/[./\\]/.test(path) && isWorthFollowing(path, before, after)) {
      // A label or a script without spaces may run straight into the name.
      const bare = path.replace(/^(?:@|[^ -~]+:?(?=[\w~]|\.\w*\/)|[a-z]{2,20}:)/i, "");
      if (bare !== path) yield { target: path, how: "mention", isGuess: true };
      yield { target: bare, how: "mention" };
    }
  }
}

/** `@path` is an import only in prose, and there only outside code. */
export function* proseReferences(text: string, isProse: boolean): Generator<FileReference> {
  let fenced = false;
  for (const [line] of text.matchAll(/[^\r\n]+/g)) {
    if (FENCE.test(line)) fenced = !fenced;
    if (!MAY_NAME_A_FILE.test(line)) continue;
    for (const [, name] of isProse && !fenced && line.includes("[[") ? line.matchAll(WIKI_LINK) : [])
      yield { target: `${name}.md`, how: "mention" };
    yield* wordReferences(line, isProse && !fenced);
    for (const [, target] of /[[{]/.test(line) ? line.matchAll(INCLUDE) : []) yield { target: target!, how: "import" };
    for (const [, target] of /\.[a-z]{2,8}[`"'”」>)#]/i.test(line) ? line.matchAll(ENCLOSED) : [])
      if (PROSE.test(target!)) yield { target: target!, how: "mention", isGuess: true };
  }
}
