// Secrets that the name before them gives away: in an assignment, a flag, a table or a sentence.
import type { Range } from "../ranges.js";
import { type Value, valueAt, wholeOf } from "./value.js";

/** Any value can be a `password`, a `key` is long or random, and a `hint` such as "key" or "auth" often names no secret. */
type Kind = "password" | "key" | "hint";

const LABEL =
  /(?:pass(?:word|wd|phrase|code)?|pwd?|secret|token|credentials?|creds|key|auth(?:orization)?|cookie|sig(?:nature)?|session_?id|pat|pin|identified by)(?:[_-][a-z\d]{1,12}){0,2}\d{0,2}(?![a-z])|비밀 ?번호|패스워드|비번|암호(?!화)|토큰|시크릿|키(?![가-힣]{2})|密码|密碼|口令|密钥|令牌|パスワード|暗証番号|トークン|キー/gi;
/** The rest of the name, before the word that `LABEL` found in it. */
const NAME_HEAD = /([<?&/]?)((?:api|access|private|secret|master|license) |[\w.-]{0,40})$/i;
const KINDS: [RegExp, Kind | undefined][] = [
  [
    /_(?:file|path|dir|ur[il]|name|ids?|type|len|length|size|limit|count|stdin|env|var|endpoint|ttl|header)$/,
    undefined,
  ],
  [/pass(?:word|wd|phrase|code)|(?:pg|ssh|db|store|key)pass|_pass(?![a-z])|(?<![a-z])pwd?(?![a-z])/, "password"],
  [/identified_by|비밀_?번호|패스워드|비번|암호|密码|密碼|口令|パスワード|暗証番号/, "password"],
  [/secret|token|cred|cookie|authorization|(?:api|access|private|auth|master|license)_?(?:key|키|キー)/, "key"],
  [/(?<![a-z])(?:pass|pin)(?![a-z])|토큰|시크릿|密钥|令牌|トークン/, "key"],
  [/(?<![a-z])(?:key|auth|sig|signature|session_?id|pat)(?![a-z])|키|キー/, "hint"],
];

const CLOSE = String.raw`\\{0,3}["'\x60*\]]{0,3}`;
const ASSIGNMENT = new RegExp(String.raw`${CLOSE} {0,40}(?::=|=>|:-|[:=：](?!=))[* \t]{0,40}(?![\r\n])`, "y");
/** `- name: DB_PASSWORD`, and then `value: ...`. */
const NAMED_VALUE = new RegExp(String.raw`${CLOSE},?\s{1,80}\\?["']?value\\?["']? ?[:=] {0,8}`, "y");
/** The next word of a command line, or the next item of its list in JSON or YAML. */
export const NEXT_ARGUMENT = /\\{0,3}["'],\s{0,80}|["']?\r?\n\s{0,80}- {1,4}|(?: {1,4}\\\r?\n)?[ \t]{1,40}/y;
const STATEMENT = new RegExp(
  String.raw`${CLOSE}(?: (?:for|of|on) [^\n:=,]{1,40}?| ?\([^\n)]{1,30}\))?(?::|\s(?:is|was)(?: now| still)?:?|(?: is| was)? (?:set|changed|reset) to)[*\s]{1,8}|${CLOSE} ?(?:은|는|是|为|為|は):?\s{0,4}`,
  "y",
);
const NEARBY = new RegExp(
  String.raw`${CLOSE}(?: {0,40}\| {0,40}(?=[^\s|]{1,256} {0,40}\|)|:?\s{1,40}(?:to |\x60{3}\w{0,12}\s{1,8})?|, ?(?=["'][^"'\s]{0,64}\d)|[이가을를] )`,
  "y",
);

/** What people write where a password could stand, without giving one. */
const NO_SECRET =
  /^(?:true|false|yes|none|null|nil|undefined|string|str|text|empty|blank|same|secret|password|wrong|weak|strong|short|long|safe|here|there|below|above|unknown|optional|necessary|mandatory|missing|(?:in)?(?:valid|correct)|(?:self|this|args|config)\.[a-z_.]+|[a-z]{3,12}(?:ed|able))$/i;
const ADDRESS = /^(?:[\w.+-]{1,64}@)?(?:[a-z\d-]{1,63}\.){1,6}[a-z]{2,12}(?:[:/]|$)/;
const LONGEST_LABEL = 16;
const WORD_FOLLOWS = /[ \t]{1,4}[A-Za-z]/y;
const TABLE_HEAD = /^ {0,3}\|(.{1,1000})\r?\n {0,3}\|[ :|-]{3,1000}\r?\n/gm;
const TABLE_ROW = / {0,3}\|.{0,4000}(?:\r?\n|$)/y;

function lengthAt(pattern: RegExp, text: string, at: number): number | undefined {
  pattern.lastIndex = at;
  return pattern.exec(text)?.[0].length;
}

function kindOf(name: string): Kind | undefined {
  const words = name.replace(/([a-z])(?=[A-Z])/g, "$1_").replace(/[ .-]/g, "_");
  return KINDS.find(([pattern]) => pattern.test(words.toLowerCase()))?.[1];
}

/** Has a digit, a symbol or a capital inside it, as few words do. */
const isOdd = (value: string): boolean => /\d|[!@#%^&+$]\w|\w[@#%^&$]|[a-z][A-Z]/.test(value) && !ADDRESS.test(value);

const looksRandom = (value: string, least: number): boolean =>
  value.length >= least && /\d/.test(value) && /[a-z]/i.test(value) && !/\s/.test(value) && !ADDRESS.test(value);

/** `given`: the syntax says that it is the value. `stated`: so does a sentence. `near`: it merely comes next. */
function isSecret(kind: Kind, link: "given" | "stated" | "near", value: Value, isInSentence: boolean): boolean {
  const { text, isQuoted } = value;
  if (kind === "hint") return looksRandom(text, link === "near" ? 24 : 16);
  if (NO_SECRET.test(text)) return false;
  if (kind === "key") {
    if (link === "near") return looksRandom(text, 16);
    const isLiteral = link === "given" && /^[!-~]{8,}$/.test(text) && (isQuoted || /^[A-Za-z]{12,}$/.test(text));
    return isLiteral || looksRandom(text, 8) || /^\d{6,}$/.test(text);
  }
  if (link === "near") return text.length >= 6 && !/\s/.test(text) && (isOdd(text) || isQuoted);
  if (isQuoted || isOdd(text)) return text.length >= 4 || link === "given";
  return /^[!-~]{4,}$/.test(text) && !isInSentence && !(link === "stated" && ADDRESS.test(text));
}

function secretAfter(text: string, start: number, end: number): Range | undefined {
  const [, opening, head] = NAME_HEAD.exec(text.slice(Math.max(0, start - 41), start))!;
  const kind = kindOf(head + text.slice(start, end));
  if (!kind) return undefined;
  const isFlag = head!.startsWith("-");
  const links = [
    ["given", opening === "<" && text[end] === ">" ? 1 : lengthAt(ASSIGNMENT, text, end)],
    ["given", lengthAt(NAMED_VALUE, text, end) ?? (isFlag ? lengthAt(NEXT_ARGUMENT, text, end) : undefined)],
    ["stated", lengthAt(STATEMENT, text, end)],
    // What follows a path such as /etc/passwd is where it goes.
    ["near", opening === "/" ? undefined : lengthAt(NEARBY, text, end)],
  ] as const;
  for (const [link, length] of links) {
    if (length === undefined) continue;
    const value = valueAt(text, end + length, opening === "?" || opening === "&");
    if (!value || (isFlag && /^--?[a-z][a-z-]*$/.test(value.text))) continue;
    // "Password: ask the admin" is prose, and `PGPASSWORD=swordfish psql` is not. A key on the next line is no value.
    const isCode = isFlag || text[end] === "=";
    const goesOn = lengthAt(WORD_FOLLOWS, text, value.end) !== undefined || text[value.end] === ":";
    if (isSecret(kind, link, value, goesOn && !isCode)) return wholeOf(text, value);
  }
  return undefined;
}

/** The cells under a heading such as "Password". */
function* inColumns(text: string): Generator<Range> {
  for (let head; (head = TABLE_HEAD.exec(text));) {
    const kinds = head[1]!.split("|").map((cell) => (cell.trim().length <= 24 ? kindOf(cell.trim()) : undefined));
    for (let length; kinds.some(Boolean) && (length = lengthAt(TABLE_ROW, text, TABLE_HEAD.lastIndex));) {
      const row = TABLE_HEAD.lastIndex;
      TABLE_HEAD.lastIndex += length;
      for (const [column, bar] of [...text.slice(row, row + length).matchAll(/\|[ *]{0,80}/g)].entries()) {
        const value = kinds[column] && valueAt(text, row + bar.index + bar[0].length);
        const goesOn = !!value && lengthAt(WORD_FOLLOWS, text, value.end) !== undefined;
        if (value && value.text[0] !== "|" && isSecret(kinds[column]!, "stated", value, goesOn)) yield value;
      }
    }
  }
}

export function labelledSecrets(text: string): Range[] {
  const found = [...inColumns(text)];
  for (let label; (label = LABEL.exec(text));) {
    const secret = secretAfter(text, label.index, LABEL.lastIndex);
    if (!secret) continue;
    found.push(secret);
    // The end of a value may be the next label.
    LABEL.lastIndex = Math.max(LABEL.lastIndex, secret.end - LONGEST_LABEL);
  }
  return found;
}
