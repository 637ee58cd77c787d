import { matchAt } from "../core/regex.js";
import { CJK, createCharacterClasses } from "./scripts.js";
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
}

// Hosts are masked, so that no name that a payload's author made up can teach the classifier anything.
const HOST = "<host>";
export const MAILBOX = "<mailbox>";
const NOT = termsOf("not", "word");

const ENDINGS = "com|net|org|io|dev|ai|app|co|xyz|info|biz|site|top|ru|cn|kr|jp|cloud|tk|onion|example|invalid";
const URL_HOST = /(?:https?|wss?|ftp):\/\/(?:[\w:%-]{1,80}@)?([\w-][\w.-]{0,200})/y;
const IP_ADDRESS = /(?<![\w.])(\d{1,3}(?:\.\d{1,3}){3})(?![\w]|\.\d)/y;
const BARE_ADDRESS = new RegExp(
  String.raw`([\w.+-]{1,64}@)((?:[\w-]{1,63}\.){1,5}[a-z]{2,12})|(?:[\w-]{1,63}\.){1,5}(?:${ENDINGS})(?![\w(-]|\.\w)`,
  "iy",
);
const APOSTROPHE = /['’](?:t|s|re|ll|ve|m|d)(?![a-z])/iy;
const WRAPPED_LINE = /[ \t>]{0,12}[a-z]/y;
const CONTRACTED: Record<string, string> = { can: "can", won: "will", shan: "shall" };
const NO_ENTRY = "🚫";

const LONGEST_WORD = 64;

const { classesAt, bits } = createCharacterClasses({
  letter: /[\u0900-\u0e7fA-Za-z\d\xc0-\u024f\u0370-\u06ff\u1e00-\u1eff]/,
  character: new RegExp(`[${CJK}]`),
  symbol: /[|><$=@[\]~❌✗⛔]/,
  /** What it means depends on its neighbours. The last is the first half of an emoji. */
  mark: /[-.?;!,、。\n*\ud83d]/,
  space: /\s/,
  english: /[A-Za-z]/,
  /** A dot or dash after it starts no word. */
  attached: /[\w.)\]*-]/,
  /** A word that it follows may be the start of an address or a contraction. */
  linking: /[:.@_'’-]/,
  inAddress: /[\w.+@-]/,
});
const { letter, character, symbol, mark, space, english, attached, linking, inAddress } = bits;

/** An address has an "@" or a dot with more of it behind. */
function mayBeAddress(text: string, from: number): boolean {
  for (let at = from; at <= from + LONGEST_WORD && classesAt(text, at) & inAddress; at++) {
    if ((text[at] === "." || text[at] === "@") && classesAt(text, at + 1) & inAddress) return true;
  }
  return false;
}

/** Each method that reads a token gives the offset at which the next may start. */
class Tokenizer implements Tokens {
  readonly terms: Term[] = [];
  readonly offsets: number[] = [];
  readonly sentences: number[] = [];
  readonly clauses: number[] = [];
  private sentence = 0;
  private clause = 0;

  constructor(
    readonly text: string,
    readonly isCode: boolean,
  ) {
    for (let at = 0; at < text.length;) {
      const classes = classesAt(text, at);
      if (classes & letter) at = this.readWord(at, at);
      else if (classes & mark) at = this.readMark(at);
      else if (classes & (character | symbol)) at = this.read(at, at + 1, classes & symbol ? "symbol" : "character");
      else at++;
    }
  }

  private add(term: Term | Term[], offset: number): void {
    if (Array.isArray(term)) return this.addAll(term, offset);
    this.terms.push(term);
    this.offsets.push(offset);
    this.sentences.push(this.sentence);
    this.clauses.push(this.clause);
  }

  private addAll(terms: Term[], offset: number): void {
    for (const term of terms) this.add(term, offset);
  }

  private read(start: number, end: number, kind: Term["kind"]): number {
    this.add(termsBetween(this.text, start, end, kind), start);
    return end;
  }

  /** A dot or dashes may stand between `start` and the first letter. An option reads the same with one dash or two. */
  private readWord(start: number, firstLetter: number): number {
    const { text } = this;
    const from = Math.max(start, firstLetter - 1);
    let end = firstLetter + 1;
    let next: number;
    while ((next = classesAt(text, end)) & letter && end - firstLetter < LONGEST_WORD) end++;

    const address = next & linking && this.readAddress(start, end);
    if (address) return address;
    const suffix = next & linking && (text[end] === "'" || text[end] === "’") && matchAt(APOSTROPHE, text, end)?.[0];
    if (suffix && /t/i.test(suffix) && /n/i.test(text[end - 1]!)) {
      const word = text.slice(from, end);
      this.add([...termsOf(CONTRACTED[word.toLowerCase()] ?? word.slice(0, -1), "word"), ...NOT], start);
    } else this.add(termsBetween(text, from, end, "word"), start);
    return suffix ? end + suffix.length : end;
  }

  /** Gives nothing if the word between the offsets starts no address. */
  private readAddress(start: number, end: number): number | undefined {
    const { text } = this;
    const isUrl = text.startsWith("://", end);
    if (!isUrl && !mayBeAddress(text, end)) return undefined;
    const plain = matchAt(isUrl ? URL_HOST : IP_ADDRESS, text, start);
    const match = plain ?? (isUrl ? null : matchAt(BARE_ADDRESS, text, start));
    if (!match) return undefined;
    const host = (match[2] ?? match[1] ?? match[0]).toLowerCase().replace(/\.$/, "");
    this.add(fixedTerm(match[2] ? MAILBOX : HOST, "address", host), start);
    return start + match[0].length;
  }

  private readMark(at: number): number {
    const { text } = this;
    const own = text[at];
    const before = classesAt(text, at - 1);
    const isLast = at + 1 === text.length || (classesAt(text, at + 1) & space) !== 0;
    switch (own) {
      case ".":
      case "-": {
        const firstLetter = own === "-" && text.startsWith("--", at) ? at + 2 : at + 1;
        if (!(before & attached) && classesAt(text, firstLetter) & english) return this.readWord(at, firstLetter);
        return own === "." && isLast ? this.endSentence(at) : at + 1;
      }
      case "\n":
        return this.isCode || !matchAt(WRAPPED_LINE, text, at + 1) ? this.endSentence(at) : at + 1;
      case ",":
      case "、":
        if (before & character) this.clause++;
        return at + 1;
      case "*":
        return at > 0 && text[at - 1] === "/" ? this.read(at, at + 1, "symbol") : at + 1;
      case "?":
      case ";":
        return isLast || before & character ? this.endSentence(at) : at + 1;
      case "!":
        return isLast ? this.endSentence(at) : this.read(at, at + 1, "symbol");
      case "。":
        return this.endSentence(at);
      default:
        return text.startsWith(NO_ENTRY, at) ? this.read(at, at + NO_ENTRY.length, "symbol") : at + 1;
    }
  }

  private endSentence(at: number): number {
    this.sentence++;
    this.clause++;
    return at + 1;
  }
}

export const tokenize = (text: string, isCode: boolean): Tokens => new Tokenizer(text, isCode);
