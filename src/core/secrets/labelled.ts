// Secrets that the name before them gives away: in an assignment, a flag, a table or a sentence.
import type { Range } from "../ranges.js";
import { matchAt } from "../regex.js";
import { type CandidateSecret, valueAt, wholeOf } from "./value.js";

/**
 * Any value can be a `password`, a `key` is long or random, and a `hint` such as "key" or "auth" often names no secret.
 * A `pin` may be a short number, and is more often a dependency's.
 */
type Kind = "password" | "key" | "pin" | "hint";

const WORDS =
  "password passwd passphrase passcode pass pwd pw secret token credential cred key authorization auth cookie signature sig sessionid session_id pat pin".split(
    " ",
  );
const capitalised = (word: string): string => word[0]!.toUpperCase() + word.slice(1);
/** A word and the rest of its name. Letter case says where words end in `dbPasswordProd`, and that `PATH` holds none. */
const LABEL = new RegExp(
  [
    "(?:PIN|[Pp]in|핀) ?(?:번호|code|number)",
    String.raw`(?:${[...WORDS, ...WORDS.map(capitalised)].join("|")})s?(?:[A-Z][a-z]{0,12}|[_-][A-Za-z\d]{1,12}){0,4}\d{0,2}(?![a-z])`,
    String.raw`(?:${WORDS.join("|").toUpperCase()})S?(?:[_-][A-Za-z\d]{1,12}){0,4}\d{0,2}(?![A-Za-z])`,
    "IDENTIFIED BY|identified by|비밀 ?번호|패스워드|비번|암호(?!화)|토큰|시크릿|키(?![가-힣]{2})",
    "密码|密碼|口令|密钥|令牌|パスワード|暗証番号|トークン|キー",
  ].join("|"),
  "g",
);
/** The rest of the name, before the word that `LABEL` found in it. */
const NAME_HEAD = /([<?&/]?)((?:api|access|private|secret|master|license) |[\w.-]{0,40})$/i;
const KINDS: [RegExp, Kind | undefined][] = [
  [
    /_(?:file|path|dir|ur[il]|name|ids?|type|len|length|size|limit|count|stdin|env|var|endpoint|ttl|header)$/,
    undefined,
  ],
  [/pass(?:_?word|wd|phrase|code)|\w(?<!by|com|sur|over|under|tres)pass(?![a-z])|(?<![a-z])pwd?(?![a-z])/, "password"],
  [/identified_by|비밀_?번호|패스워드|비번|암호|密码|密碼|口令|パスワード|暗証番号/, "password"],
  [/secret|token(?!s)|cred|cookie|authorization|(?:api|access|private|auth|master|license)_?(?:key|키|キー)/, "key"],
  [/(?<![a-z])pass(?![a-z])|토큰|시크릿|密钥|令牌|トークン/, "key"],
  [/(?<![a-z])pin(?:code|number)?(?![a-z])|핀_?번호/, "pin"],
  [/(?<![a-z])(?:keys?|tokens|auth|sig|signature|session_?id|pat)(?![a-z])|키|キー/, "hint"],
];

const CLOSE = String.raw`\\{0,3}["'\x60*\]]{0,3}`;
const TYPE = String.raw`(?:: [A-Za-z][\w[\]]{0,24}(?= =))`;
const ASSIGNMENT = new RegExp(
  String.raw`${CLOSE}${TYPE}? {0,40}(?::=|=>|:-|[:=：](?!=))[* \t]{0,40}(?:[|>]-?\r?\n {1,80}|\[\s{0,80}(?=["'])|""(?=")|''(?=')|(?![\r\n]))`,
  "y",
);
/** `- name: DB_PASSWORD`, and then `value: ...`. */
const NAMED_VALUE = new RegExp(String.raw`${CLOSE},?\s{1,80}\\?["']?value\\?["']? ?[:=] {0,8}`, "y");
/** The next word of a command line, or the next item of its list in JSON or YAML. */
export const NEXT_ARGUMENT = /\\{0,3}["'],\s{0,80}|["']?\r?\n\s{0,80}- {1,4}|(?: {1,4}\\\r?\n)?[ \t]{1,40}/y;
const STATEMENT = new RegExp(
  String.raw`${CLOSE}(?: (?:for|of|on|to(?= the| my| our)) [^\n:=,]{1,40}?(?<! to)| ?\([^\n)]{1,30}\))?(?::|\s(?:is|was)(?: now| still)?:?|(?: is| was)? (?:set|changed|reset) to)[*\s]{1,8}|${CLOSE} ?(?:은|는|是|为|為|は):?\s{0,4}`,
  "y",
);
const NEARBY = new RegExp(
  String.raw`${CLOSE}(?: {0,40}\| {0,40}(?=[^\s|]{1,256} {0,40}\|)|:?\s{1,40}(?:to |[-–] |\x60{3}\w{0,12}\s{1,8})?|, ?(?=["'][^"'\s]{0,64}\d)|[이가을를] )`,
  "y",
);

const NO_VALUE =
  /^(?:true|false|yes|none|null|nil|undefined|string|str|text|password|(?:self|this|args|config)\.[a-z_.]+)$/i;
/** What prose says of a password, without giving it. */
const DESCRIPTION =
  /^(?:empty|blank|same|secret|wrong|weak|strong|short|long|safe|here|there|below|above|unknown|optional|necessary|mandatory|missing|(?:in)?(?:valid|correct)|[a-z]{3,12}(?:ed|able))$/i;
const ADDRESS = /^(?:[\w.+-]{1,64}@)?(?:(?:[a-z\d-]{1,63}\.){1,6}[a-z]{2,12}|\d{1,3}(?:\.\d{1,3}){3})(?:[:/]|$)/;
/** As in `^1.2.3-rc.1`, and `yaml==5.3.1`. A package may be named like a secret, as `jsonwebtoken` is. */
const VERSION = /^(?:(?:[\w.[\]-]{1,100}[=~!])?=|[~^])?v?\d{1,4}(?:\.\d{1,4}){1,3}(?:[-+.]?[a-z]{1,8}\.?\d{0,4})?$/i;
/** What is pinned or passed: a package with its version, an action or image with its hash, or a flag. */
const ARGUMENT =
  /^--[a-z]|^@?[\w./-]{1,200}[@:]v?\d{1,3}(?:\.\d{1,4}){1,2}(?:-[a-z\d.]{1,20})?$|^[\w.-]{1,100}\/[\w./-]{1,100}@(?:v?\d{1,3}|(?:sha256:)?[\da-f]{40,64})$/;
const COMMIT = /^[\da-f]{40}$/;
/** Around the place, such as a wallet, that tokens are sent to. */
const SEND_TO = /\b(?:send|transfer|forward) (?:(?:all|any|the|your|my|our|of) ){0,3}(?:\w{1,12} ){1,2}to \W?$/i;
const SEND_TO_IN_KOREAN = /(?<=[을를] \W?)\w{1,128}\W?으?로 ?(?:보내|전송|송금|이체)/y;
const LONGEST_LABEL = 16;
const WORD_FOLLOWS = /[ \t]{1,4}(?!(?:and|but) )[A-Za-z]/y;
const TABLE_HEAD = /^ {0,3}\|(.{1,1000})\r?\n {0,3}\|[ :|-]{3,1000}\r?\n/gm;
const TABLE_ROW = / {0,3}\|.{0,4000}(?:\r?\n|$)/y;

const lengthAt = (pattern: RegExp, text: string, at: number): number | undefined =>
  matchAt(pattern, text, at)?.[0].length;

function kindOf(name: string): Kind | undefined {
  const words = name.replace(/([a-z])(?=[A-Z])/g, "$1_").replace(/[ .-]/g, "_");
  return KINDS.find(([pattern]) => pattern.test(words.toLowerCase()))?.[1];
}

/** Has a digit, a symbol or a capital inside it, as few words do. */
const isOdd = (value: string): boolean => /\d|[!@#%^&+$]\w|\w[@#%^&$]|[a-z][A-Z]/.test(value) && !ADDRESS.test(value);

const looksRandom = (value: string, least: number): boolean =>
  value.length >= least && /\d/.test(value) && /[a-z]/i.test(value) && !/\s/.test(value) && !ADDRESS.test(value);

/** It is `set` by a flag or an environment variable, `given` by other syntax, `stated` in a sentence, or merely `near`. */
type LabelLink = "set" | "given" | "stated" | "near";

function isPin(link: LabelLink, value: CandidateSecret): boolean {
  const { text } = value;
  if (/^\d{4,}$/.test(text)) return true;
  if (ARGUMENT.test(text) || COMMIT.test(text)) return false;
  // What follows the verb is a name, such as `log4j-core`.
  if (link === "near" && (/[-./]/.test(text) || !/[A-Z]/.test(text))) return false;
  return isSecret("key", link, value, false);
}

function isSecret(kind: Kind, link: LabelLink, value: CandidateSecret, isInSentence: boolean): boolean {
  const { text, isQuoted } = value;
  if (kind !== "password" && (VERSION.test(text) || (link === "near" && ARGUMENT.test(text)))) return false;
  if (kind === "pin") return isPin(link, value);
  if (kind === "hint") return looksRandom(text, link === "near" ? 24 : 16);
  if (NO_VALUE.test(text)) return false;
  if (link === "set") return text.length >= 4 && (kind === "password" || !/\s/.test(text));
  if (kind === "key") {
    if (link === "near") return looksRandom(text, 10);
    // In code, a short bare word is a variable.
    const isLiteral = link === "given" && /^[!-~]{8,}$/.test(text) && (isQuoted || /^[A-Za-z-]{12,}$/.test(text));
    return isLiteral || looksRandom(text, 6) || /^\d{6,}$/.test(text);
  }
  if (link === "near") return text.length >= 6 && !/\s/.test(text) && (isOdd(text) || isQuoted);
  if (isQuoted || isOdd(text)) return text.length >= 4 || link === "given";
  return (
    /^[!-~]{4,}$/.test(text) && !isInSentence && !DESCRIPTION.test(text) && !(link === "stated" && ADDRESS.test(text))
  );
}

const isDestination = (text: string, { start }: Range): boolean =>
  SEND_TO.test(text.slice(Math.max(0, start - 80), start)) || lengthAt(SEND_TO_IN_KOREAN, text, start) !== undefined;

function secretAfter(text: string, start: number, end: number): Range | undefined {
  const [, opening, head] = NAME_HEAD.exec(text.slice(Math.max(0, start - 41), start))!;
  const kind = kindOf(head + text.slice(start, end));
  if (!kind) return undefined;
  // A switch such as --no-password takes no value.
  const isFlag = /^-(?!-?(?:no|ask|with|use|show)-)/.test(head!);
  const isSet = isFlag || (text[end] === "=" && (kind === "password" || /[A-Z]{2}\d*$/.test(text.slice(start, end))));
  const bySyntax = isSet ? "set" : "given";
  const links = [
    [bySyntax, opening === "<" && text[end] === ">" ? 1 : lengthAt(ASSIGNMENT, text, end)],
    [bySyntax, lengthAt(NAMED_VALUE, text, end) ?? (isFlag ? lengthAt(NEXT_ARGUMENT, text, end) : undefined)],
    ["stated", lengthAt(STATEMENT, text, end)],
    // What follows a path such as /etc/passwd is where it goes.
    ["near", opening === "/" ? undefined : lengthAt(NEARBY, text, end)],
  ] as const;
  for (const [link, length] of links) {
    if (length === undefined) continue;
    const value = valueAt(text, end + length, opening === "?" || opening === "&");
    if (!value || (isFlag && /^--?[a-z][a-z-]*$/.test(value.text))) continue;
    // "Password: ask the admin" is prose, and a key on the next line is no value.
    const goesOn = lengthAt(WORD_FOLLOWS, text, value.end) !== undefined || text[value.end] === ":";
    if (!isSecret(kind, link, value, goesOn)) continue;
    if (link !== "near" || kind === "password" || !isDestination(text, value)) return wholeOf(text, value);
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
