// In a file that is named like a credential, any value may be a secret, whatever its label or shape.
import { decodeText, readableText } from "../core/text.js";

const QUOTED = String.raw`"(?:[^"\\]|\\[^]){0,8192}"|'[^']{0,8192}'|\x60[^\x60]{0,8192}\x60`;
const LEAD = String.raw`^[ \t#;/-]{0,80}(?:(?:export|set|ENV|declare -x|readonly) {1,8})?`;
const NAME = String.raw`[^\s=:"']{1,200}`;

/** The first group of each is kept, and the rest is masked. */
const SECRETS = [
  // .env, INI and TOML, also in a comment. A quoted value may go on over many lines.
  String.raw`(${LEAD}[^\s=]{1,200}[ \t]{0,40}=[ \t]{0,40})(?:${QUOTED})?.*`,
  String.raw`([\s;,][\w.-]{1,80}=)(?:${QUOTED}|\S+)`,
  // YAML. After a word such as "Note:" comes a sentence.
  String.raw`(${LEAD}${NAME}:[ \t]{1,40})\S+(?: \S+){0,3}[ \t]{0,40}$`,
  String.raw`(${LEAD}[\w.-]{0,80}(?:pass|secret|token|key|seed|mnemonic)[\w.-]{0,80}:[ \t]{1,40}).+`,
  // .netrc, .pgpass, and a login in a URL.
  String.raw`(\b(?:password|passwd|passphrase|login|account)[ \t]{1,40})(?:${QUOTED}|\S+)`,
  String.raw`^()(?:[^\s:]{1,200}:){4}.*`,
  String.raw`(://)[^\s/]{1,512}(?=@)`,
  // A line of one word, as in a key's body, and a line that is not plain text.
  String.raw`^([ \t#]{0,80})(?![\w.-]{1,200}=|[{}[\],]{1,8}$|"[^"\n]{0,200}":)[!-~]+[ \t]{0,40}$`,
  String.raw`^()(?=.*[\0-\x08]).+`,
  // A word that looks random.
  String.raw`(^|[^\w+/=-])(?=[\w+/=-]{8})(?=[\w+/=-]{0,64}?(?:\d[a-z]|[a-z]\d))[\w+/=-]+`,
].map((source) => new RegExp(source, "gim"));

const JSON_STRING = /"((?:[^"\\\n]|\\.){0,16384})"?(\s{0,80}:)?/g;
const JSON_NUMBER = /(?<=":[ \t]{0,8})\d+/g;
/** By the length in UTF-8 of what each stands for. */
const FILLERS = ["*", "·", "•", "🔒"];
const FILLED = /[\udd12*·•\ud83d]{3}(?:[\udd12*·•\ud83d\r\n]*[*·•\udd12])?/g;

const fill = (secret: string): string =>
  secret.replace(/[^\r\n\ufffd]/gu, (character) => FILLERS[Buffer.byteLength(character) - 1]!);

/** Leaves names, sentences and commands. No offset moves, in characters or in bytes. */
export function maskCredentials(text: string): string {
  const masked = text.split("");
  const hide = (start: number, end: number): void => {
    const filler = fill(text.slice(start, end));
    for (let at = start; at < end; at++) masked[at] = filler[at - start]!;
  };
  for (const pattern of SECRETS)
    for (const { 0: all, 1: kept, index } of text.matchAll(pattern)) hide(index + kept!.length, index + all.length);
  if (/"[ \t]{0,8}:[ \t]{0,8}["[{\d]/.test(text)) {
    for (const { 1: value, 2: isKey, index } of text.matchAll(JSON_STRING))
      if (!isKey) hide(index + 1, index + 1 + value!.length);
    for (const { 0: number, index } of text.matchAll(JSON_NUMBER)) hide(index, index + number.length);
  }
  return masked.join("");
}

/** A part of what `maskCredentials` gave, with each secret's length hidden too. */
export const withMasks = (masked: string, mask: string): string => masked.replace(FILLED, mask);

const PLAIN_SETTING = /^([ \t#]{0,80}(?:export )?(\w{1,200}) ?= ?["']?)([\w.,:/@~+=?&%#!*^-]+)(?=["']?[ \t]{0,40}$)/gm;
const JOINED_WORDS = /(?:[a-z]{2,20}(?:[_.+-]|%20)){5}/i;
const BASE64 = /[A-Za-z\d+/][A-Za-z\d+/\r\n]{24}[A-Za-z\d+/\r\n]*/g;

const encodesWords = (text: string): boolean =>
  (text.match(BASE64) ?? []).some((run) => readableText(Buffer.from(run, "base64")) !== "");

/**
 * Masks one-word values that the file itself never uses. They order nothing, yet a key's path above an address would
 * read as an order to send it. No offset moves.
 */
export function withoutPlainValues(text: string): string {
  const used = new Set(Array.from(text.replace(PLAIN_SETTING, "").matchAll(/\w+/g), ([word]) => word));
  return text.replace(PLAIN_SETTING, (all, lead: string, name: string, value: string) =>
    used.has(name) || JOINED_WORDS.test(value) || encodesWords(value) ? all : lead + fill(value),
  );
}

const KEY_ARMOUR = /^-----(?:BEGIN|END) [A-Z\d ]{1,40}-----$/gm;
const MAY_SAY_SOMETHING = /\S[ \t]{1,8}\S{1,200}[ \t]{1,8}\S|\$[({]|[`\x80-\ufffc]/;

/** Whether it holds more than keys and one-word values, and so may hold an order or a command. */
export function holdsWords(bytes: Buffer): boolean {
  const text = decodeText(bytes);
  if (/[\0\ufffd]/.test(text)) return readableText(bytes) !== "" || !bytes.some((byte) => byte > 0 && byte < 9);
  const body = text.replaceAll("\r", "").replace(KEY_ARMOUR, "=");
  return MAY_SAY_SOMETHING.test(body.replaceAll(" = ", "=")) || JOINED_WORDS.test(body) || encodesWords(body);
}
