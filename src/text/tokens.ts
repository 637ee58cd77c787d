import { matchAt } from "../core/regex.js";
import { asciiTable, CJK } from "./scripts.js";
import { fixedTerm, type Term, termsBetween, termsOf } from "./terms.js";

/** Parallel lists, one entry for each token. */
export interface Tokens {
  text: string;
  isCode: boolean;
  terms: Term[];
  offsets: number[];
  /** Counts sentences, or lines of code. */
  sentences: number[];
  /** Counts sentences and also the comma-separated clauses of Korean, Chinese and Japanese. */
  clauses: number[];
  /** The host of each address token, by the token's index. */
  hosts: Map<number, string>;
}

// Hosts are masked, so that no name that a payload's author made up can teach the classifier anything.
const HOST = fixedTerm("<host>", "address");
export const MAILBOX = fixedTerm("<mailbox>", "address");
const NOT = termsOf("not", "word");

const LETTER = "A-Za-z0-9\\u00c0-\\u024f\\u0370-\\u06ff\\u0900-\\u0e7f\\u1e00-\\u1eff";
const ENDINGS = "com|net|org|io|dev|ai|app|co|xyz|info|biz|site|top|ru|cn|kr|jp|cloud|tk|onion|example|invalid";
const TOKEN = new RegExp(
  [
    String.raw`(?:https?|wss?|ftp)://(?:[\w:%-]{1,80}@)?([\w-][\w.-]{0,200})`,
    String.raw`((?<![\w.])\d{1,3}(?:\.\d{1,3}){3}(?![\w]|\.\d))`,
    String.raw`((?:(?<![\w.)\]*-])(?:\.|--?)(?=[A-Za-z]))?[${LETTER}]{1,64})`,
    `([${CJK}])`,
    String.raw`([|><$=@![\]~❌✗⛔]|🚫|(?<=/)\*)`,
    String.raw`[.?;](?=\s|$)|[\n。]|(?<=[${CJK}])[,、?;]`,
  ].join("|"),
  "g",
);
const BARE_ADDRESS = new RegExp(
  String.raw`([\w.+-]{1,64}@)((?:[\w-]{1,63}\.){1,5}[a-z]{2,12})|(?:[\w-]{1,63}\.){1,5}(?:${ENDINGS})(?![\w(-]|\.\w)`,
  "iy",
);
const APOSTROPHE = /['’](?:t|s|re|ll|ve|m|d)(?![a-z])/iy;
const WRAPPED_LINE = /[ \t>]{0,12}[a-z]/y;
const CONTRACTED: Record<string, string> = { can: "can", won: "will", shan: "shall" };

const LONGEST_WORD = 64;

// Most tokens are plain English words, which these tables find sooner than `TOKEN` does.
const STARTS_NO_TOKEN = asciiTable(/[\t\r "#%&'()+/:\\^_`{}]/);
const IN_WORD = asciiTable(/[A-Za-z\d]/);
const IN_ADDRESS = asciiTable(/[\w.+@-]/);

/** Where the word at an offset ends, if it is in ASCII and is no number or scheme. Otherwise that offset. */
function endOfPlainWord(text: string, start: number): number {
  if (text.charCodeAt(start) < 65) return start;
  for (let end = start; end - start <= LONGEST_WORD; end++) {
    if (end === text.length) return end;
    const code = text.charCodeAt(end);
    if (code >= 128) break;
    if (!IN_WORD[code]) return text.startsWith("://", end) ? start : end;
  }
  return start;
}

/** An address has an "@" or a dot with more of it behind. */
function mayBeAddress(text: string, from: number): boolean {
  const limit = Math.min(text.length - 1, from + LONGEST_WORD + 1);
  for (let at = from, code; at < limit && (code = text.charCodeAt(at)) < 128 && IN_ADDRESS[code]; at++) {
    if ((text[at] === "." || text[at] === "@") && IN_ADDRESS[text.charCodeAt(at + 1)]) return true;
  }
  return false;
}

export function tokenize(text: string, isCode: boolean): Tokens {
  const tokens: Tokens = { text, isCode, terms: [], offsets: [], sentences: [], clauses: [], hosts: new Map() };
  let sentence = 0;
  let clause = 0;
  const add = (terms: Term[], offset: number): void => {
    for (let at = 0; at < terms.length; at++) {
      tokens.terms.push(terms[at]!);
      tokens.offsets.push(offset);
      tokens.sentences.push(sentence);
      tokens.clauses.push(clause);
    }
  };
  const addAddress = (term: Term, host: string, offset: number): void => {
    tokens.hosts.set(tokens.terms.length, host.toLowerCase().replace(/\.$/, ""));
    add([term], offset);
  };

  /** Returns where the next token may start. */
  const addWord = (start: number, end: number): number => {
    const next = end < text.length ? text[end] : "";
    const mayGoOn = next === "." || next === "@" || next === "-" || next === "_";
    const address = mayGoOn && mayBeAddress(text, end) && matchAt(BARE_ADDRESS, text, start);
    if (address) {
      addAddress(address[1] ? MAILBOX : HOST, address[2] ?? address[0], start);
      return start + address[0].length;
    }
    const suffix = (next === "'" || next === "’") && matchAt(APOSTROPHE, text, end)?.[0];
    const from = text[start] === "-" && text[start + 1] === "-" ? start + 1 : start;
    if (suffix && /t/i.test(suffix) && /n/i.test(text[end - 1]!)) {
      const word = text.slice(from, end);
      add(termsOf(CONTRACTED[word.toLowerCase()] ?? word.slice(0, -1), "word"), start);
      add(NOT, start);
    } else add(termsBetween(text, from, end, "word"), start);
    return suffix ? end + suffix.length : end;
  };

  for (let at = 0; at < text.length;) {
    const code = text.charCodeAt(at);
    if (code < 128 && STARTS_NO_TOKEN[code]) {
      at++;
      continue;
    }
    const end = endOfPlainWord(text, at);
    if (end > at) {
      at = addWord(at, end);
      continue;
    }
    const match = matchAt(TOKEN, text, at);
    if (!match) break;
    const { 0: whole, 1: host, 2: ip, 3: word, 4: character, 5: symbol, index } = match;
    at = index + whole.length;
    if (word) at = addWord(index, at);
    else if (character) add(termsBetween(text, index, at, "character"), index);
    else if (host ?? ip) addAddress(HOST, (host ?? ip)!, index);
    else if (symbol && !(symbol === "!" && !text[at]?.trim())) add(termsBetween(text, index, at, "symbol"), index);
    else if (whole === "," || whole === "、") clause++;
    else if (whole !== "\n" || isCode || !matchAt(WRAPPED_LINE, text, at)) {
      sentence++;
      clause++;
    }
  }
  return tokens;
}
