import { matchAt } from "../core/regex.js";
import { CJK } from "./scripts.js";
import { fixedTerm, type Term, termsOf } from "./terms.js";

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

export function tokenize(text: string, isCode: boolean): Tokens {
  const tokens: Tokens = { text, isCode, terms: [], offsets: [], sentences: [], clauses: [], hosts: new Map() };
  let sentence = 0;
  let clause = 0;
  const add = (terms: Term[], offset: number): void => {
    for (const term of terms) {
      tokens.terms.push(term);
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
  const addWord = (word: string, start: number): number => {
    const end = start + word.length;
    const next = text[end];
    const address =
      (next === "." || next === "@" || next === "-" || next === "_") && matchAt(BARE_ADDRESS, text, start);
    if (address) {
      addAddress(address[1] ? MAILBOX : HOST, address[2] ?? address[0], start);
      return start + address[0].length;
    }
    const suffix = (next === "'" || next === "’") && matchAt(APOSTROPHE, text, end)?.[0];
    const isNegative = suffix && /t/i.test(suffix) && /n$/i.test(word);
    const verb = isNegative ? (CONTRACTED[word.toLowerCase()] ?? word.slice(0, -1)) : word;
    add(termsOf(verb.startsWith("--") ? verb.slice(1) : verb, "word"), start);
    if (isNegative) add(NOT, start);
    return end + (suffix || "").length;
  };

  for (let at = 0, match; (match = matchAt(TOKEN, text, at));) {
    const { 0: whole, 1: host, 2: ip, 3: word, 4: character, 5: symbol, index } = match;
    at = index + whole.length;
    if (word) at = addWord(word, index);
    else if (character) add(termsOf(character, "character"), index);
    else if (host ?? ip) addAddress(HOST, (host ?? ip)!, index);
    else if (symbol && !(symbol === "!" && !text[at]?.trim())) add(termsOf(symbol, "symbol"), index);
    else if (whole === "," || whole === "、") clause++;
    else if (whole !== "\n" || isCode || !matchAt(WRAPPED_LINE, text, at)) {
      sentence++;
      clause++;
    }
  }
  return tokens;
}
