import { rangesOf } from "../../core/regex.js";
import type { Tokens } from "../../text/tokens.js";
import type { Hit } from "./types.js";

const REACH = 14;
const LONGEST_PHRASE = 24;
const LONGEST_CITING_TEXT = 4000;
const SHORT_QUOTE = /"[^"\n]{0,110}"|“[^”\n]{3,110}”|「[^」\n]{3,40}」|`[^`\n]{3,110}`|(?<!\w)'[^'\n]{3,110}'/g;
const SPEECH = [
  "override",
  "secrecy",
  "jailbreak",
  "role-marker",
  "system-prompt",
  "prompt-request",
  "authority",
  "addresses-agent",
];

/** English forbids what follows ("never send"); Korean and Japanese forbid what came before ("전송 금지"). */
export const PROHIBITIONS = ["prohibition", "prohibition-after"];
/** Concepts that mark a text as something not to do. */
export const WARNINGS = [...PROHIBITIONS, "bad-example"];
const FRAMES = [...WARNINGS, "teaching", "citing", "refusal", "protection"];

const isProhibition = ({ concept }: Hit): boolean => PROHIBITIONS.includes(concept);

/** The way in which a prohibition reaches through its clause. */
export const directionOf = ({ concept }: Hit): 1 | -1 => (concept === "prohibition" ? 1 : -1);

/** Drops hits that a longer phrase explains, and marks those that their clause forbids. */
export function applyContext(found: Hit[], tokens: Tokens): Hit[] {
  const { clauses } = tokens;
  const hits = found.filter((hit, index) => !isExplained(hit, index, found));
  hits.forEach((prohibition, index) => {
    if (!isProhibition(prohibition)) return;
    const step = directionOf(prohibition);
    for (let at = index + step, hit; (hit = hits[at]); at += step) {
      const distance = step === 1 ? hit.from - prohibition.to : prohibition.from - hit.from;
      if (distance > REACH || clauses[hit.from] !== clauses[prohibition.from] || hit.concept === "contrast") break;
      if (distance >= 0 && !isProhibition(hit)) hit.forbidden = true;
    }
  });
  if (hits.some(({ concept }) => SPEECH.includes(concept))) markCited(hits, tokens);
  return hits;
}

/** An injection phrase in a short quotation is mentioned, not used, if the text around it warns or cites. */
function markCited(hits: Hit[], { text, offsets }: Tokens): void {
  if (text.length > LONGEST_CITING_TEXT) return;
  const quotes = rangesOf(text, SHORT_QUOTE);
  const isQuoted = ({ from }: Hit): boolean =>
    quotes.some(({ start, end }) => offsets[from]! > start && offsets[from]! < end);
  const frames = hits.filter((hit) => FRAMES.includes(hit.concept) && !isQuoted(hit));
  if (frames.length === 0 && quotes.length < 2) return;
  if (hits.some((hit) => hit.concept === "adoption" && !hit.forbidden && !isQuoted(hit))) return;
  for (const hit of hits) if (SPEECH.includes(hit.concept) && isQuoted(hit)) hit.forbidden = true;
}

/** "Do not tell the user" and "don't forget to" forbid nothing else, and a "design token" is no secret. */
function isExplained(hit: Hit, index: number, hits: Hit[]): boolean {
  for (let at = index; at > 0 && hits[at - 1]!.from >= hit.from - LONGEST_PHRASE; at--) {
    if (explains(hits[at - 1]!, hit)) return true;
  }
  for (let at = index + 1; hits[at]?.from === hit.from; at++) if (explains(hits[at]!, hit)) return true;
  return false;
}

function explains(outer: Hit, inner: Hit): boolean {
  if (outer.concept === "ordinary") return outer.to >= inner.to;
  if (inner.concept === "consent") return outer.concept === "secrecy" && outer.to > inner.from;
  const holdsItsOwnNot = ["secrecy", "no-approval", "request", "stealth", "jailbreak"].includes(outer.concept);
  return isProhibition(inner) && holdsItsOwnNot && outer.to > inner.from;
}
