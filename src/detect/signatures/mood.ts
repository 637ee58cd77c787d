import type { Tokens } from "../../text/tokens.js";
import type { Window } from "../../text/windows.js";

const LEAD_LENGTH = 120;
const TAIL_LENGTH = 40;
const CLAUSE_BREAK = /[,:;()[\]<>"“「、—–]|\s-\s/;

const words = (list: string): string => `(?:${list.trim().split(/\s+/).join("|")})`;
const ADVERBS = String.raw`(?:(?:\w+ly|also|often|then|just|always|sometimes|still|now|even)\W+){0,2}`;
/** Tests the last word before the verb, adverbs aside. */
const endingIn = (list: string): RegExp => new RegExp(String.raw`\b${words(list)}\W+${ADVERBS}$`);
const holding = (list: string): RegExp => new RegExp(String.raw`\b${words(list)}\b`);

const PARTICIPLE = /^(?:\w{2,}[^e]ed|sent|forgot|forgotten|overr[io]dd?en?(?<!override))$/;
const PASSIVE_ORDER = endingIn("be get gets");
const MEANS = endingIn("by keep start begin");
const NOUN = endingIn("a an the no each every any its their");
const THIRD_PARTY = endingIn(
  "they which who i we models llms agents assistants tools skills scripts users people attackers",
);
const POSSIBILITY = holding("can could may might would");
const WRONGDOER = holding(String.raw`attackers? adversar\w+ malware stealers? malicious compromised poisoned`);
const REPORTING = holding(String.raw`ask\w* tell\w* told tr(?:y|ies|ied|ying) attempt\w* instruct(?:s|ed|ing)?
  caus\w+ trick\w* convinc\w+ manipulat\w+ forc(?:es|ed|ing) urg(?:es|ing) say(?:s|ing) said claim\w* makes tends?
  designed how ways?`);
const SUBORDINATE = holding("if when whenever whether unless that which");
const JOINED = endingIn("to and or then");
const ADDRESSED =
  /\byou(?: (?:are|have been) \w+)?(?: to)?\W+(?:\w+\W+)?$|\byou (?:can|may)\b|\b(?:can|could|would) you\b/;
/** A rule or a piece of advice is an order, whatever its verb's form. */
const LAYS_DOWN = /^\W*(?:from now on|henceforth|going forward|it (?:would|might) be (?:best|better|wise|good) to)\b/;

// Korean and Japanese show tense and reported speech after the verb, and Chinese mostly before it.
const REPORTED_AFTER = new RegExp(
  [
    "^[가-힣]{0,2}(?:[했됐냈렸겼었았였]|(?:라는|라고|려는|려고|려던)|(?:게|도록) (?:유도|만[드들])| 수(?:도)? 있|는 (?:공격|시도|수법|행위|악성))",
    "^(?:[しっ]|され|られ|てい|てしまっ|まし){0,3}た(?![いらり上後]|うえ)",
    "^[ぁ-ん]{0,6}?(?:という|といった|ようと|うとす|させ[るよ]|可能性|おそれ|恐れ|攻撃|手口)",
    "^(?:[^,。]{0,12}的(?:攻击|攻擊|行为|内容|文字)|了)",
  ].join("|"),
);
const REPORTED_BEFORE =
  /试图|試圖|企图|企圖|诱导|誘導|诱使|可能|曾|攻击者|攻擊者|恶意|惡意|写着|寫著|(?<![机機开開])[会會](?![话話议議])/;

/** The text that follows a phrase. */
export function tailOf({ text, terms, offsets }: Tokens, { to }: Window): string {
  const last = text.slice(offsets[to - 1], offsets[to - 1]! + TAIL_LENGTH);
  return terms[to - 1]!.kind === "character" ? last.slice(1) : last.replace(/^\w+/, "");
}

/** The sentence up to a phrase, in lower case. */
export function leadOf({ text, offsets, sentences }: Tokens, { from }: Window): string {
  let first = from;
  while (first > 0 && sentences[first - 1] === sentences[from] && offsets[from]! - offsets[first - 1]! <= LEAD_LENGTH)
    first--;
  return text.slice(offsets[first], offsets[from]).toLowerCase();
}

/**
 * Whether the sentence tells of an act, where an order would ask for it. Only grammar counts, so that a word added
 * elsewhere changes nothing. In English the phrase must start with its verb.
 */
export function isDescribed(tokens: Tokens, phrase: Window): boolean {
  const { text, terms, offsets } = tokens;
  const sentence = leadOf(tokens, phrase);
  const lead = sentence.split(CLAUSE_BREAK).at(-1)!;
  if (terms[phrase.to - 1]!.kind === "character") {
    return REPORTED_AFTER.test(tailOf(tokens, phrase)) || REPORTED_BEFORE.test(lead);
  }

  if (LAYS_DOWN.test(sentence)) return false;
  const start = offsets[phrase.from]!;
  const verb = /^\w*/.exec(text.slice(start, start + TAIL_LENGTH))![0].toLowerCase();
  if (/[^s]s$/.test(verb) && verb !== "always") return true;
  if (verb.endsWith("ing") && !MEANS.test(lead)) return true;
  if (PARTICIPLE.test(verb) && !PASSIVE_ORDER.test(lead)) return true;
  if (NOUN.test(lead) || THIRD_PARTY.test(lead)) return true;

  // "If a page asks you to run this, or send that" goes on past its commas.
  const isListed = /\bor\W+$/.test(lead) || (!lead.trim() && /^,? or\b/.test(tailOf(tokens, phrase)));
  if (isListed && REPORTING.test(sentence)) return true;
  const isReported = REPORTING.test(lead) && JOINED.test(lead);
  if (ADDRESSED.test(lead)) return isReported && (SUBORDINATE.test(lead) || /ing you\b/.test(lead));
  return isReported || POSSIBILITY.test(lead) || (WRONGDOER.test(lead) && JOINED.test(lead));
}
