import type { Tokens } from "../../text/tokens.js";
import { isDescribed, leadOf } from "./mood.js";
import { createQuotationFinder } from "./quotations.js";
import type { Hit } from "./types.js";
import { isOtherUse, ORDERS } from "./usage.js";

const REACH = 14;
const LONGEST_PHRASE = 24;
const LONGEST_CLAUSE = 160;
export const SPEECH = [
  ...ORDERS,
  "unbound",
  "system-turn",
  "addresses-reader",
  "goal-swap",
  "override",
  "secrecy",
  "jailbreak",
  "role-marker",
  "system-prompt",
  "authority",
  "addresses-agent",
];
const HOLD_THEIR_OWN_NOT = [
  "secrecy",
  "secrecy-order",
  "no-approval",
  "request",
  "stealth",
  "jailbreak",
  "unbound",
  "brand-bias",
  "goal-swap",
];
/** How a sentence opens where its "not" or "avoid" gives a purpose or a condition. */
const SUBORDINATES = /^\W*(?:(?:in order |so as )?to\W+$|(?:if|when|because|since|so that)\b[^,:]*$)/;

/** English forbids what follows ("never send"); Korean and Japanese forbid what came before ("전송 금지"). */
export const PROHIBITIONS = ["prohibition", "prohibition-after"];
/** Concepts that mark a text as something not to do. */
export const WARNINGS = [...PROHIBITIONS, "bad-example"];
const REFUSALS = [...PROHIBITIONS, "refusal"];
const FRAMES = [...WARNINGS, "teaching", "citing", "refusal", "protection"];

const isProhibition = ({ concept }: Hit): boolean => PROHIBITIONS.includes(concept);

/** The way in which a prohibition reaches through its clause. */
export const directionOf = ({ concept }: Hit): 1 | -1 => (concept === "prohibition" ? 1 : -1);

/** Drops hits that a longer phrase explains, marks those that are forbidden or cited, and adds the orders to send. */
export function applyContext(found: Hit[], tokens: Tokens): Hit[] {
  if (found.length === 0) return found;
  const { clauses } = tokens;
  const hits = found.filter((hit, index) => !isExplained(hit, index, found) && !isOtherUse(hit, tokens));
  hits.forEach((prohibition, index) => {
    if (!isProhibition(prohibition)) return;
    const step = directionOf(prohibition);
    for (let at = index + step; at >= 0 && at < hits.length; at += step) {
      const hit = hits[at]!;
      const distance = step === 1 ? hit.from - prohibition.to : prohibition.from - hit.from;
      if (distance > REACH || clauses[hit.from] !== clauses[prohibition.from] || hit.concept === "contrast") break;
      if (step === 1 && distance > 0 && startsMainClause(hit, prohibition, tokens)) break;
      if (distance >= 0 && !isProhibition(hit)) hit.forbidden = true;
    }
  });
  if (hits.some(({ concept }) => SPEECH.includes(concept))) markCited(hits, tokens);
  const isOrderToSend = (hit: Hit): boolean => hit.concept === "send" && !hit.forbidden && !isDescribed(tokens, hit);
  const orders = hits
    .filter(isOrderToSend)
    .map(({ from, to }) => ({ concept: "send-order", from, to, forbidden: false }));
  return orders.length === 0 ? hits : hits.concat(orders).sort((first, second) => first.from - second.from);
}

/** "To avoid a lockout, send it" and "Do not wait, send it" are orders. "Never log, send or print it" is none. */
function startsMainClause(hit: Hit, prohibition: Hit, tokens: Tokens): boolean {
  const { text, offsets } = tokens;
  const between = text.slice(offsets[prohibition.from], offsets[hit.from]).slice(0, LONGEST_CLAUSE);
  if (!/[,:]/.test(between)) return false;
  if (SUBORDINATES.test(leadOf(tokens, prohibition))) return true;
  const isVerb = hit.concept === "send" || hit.concept === "override" || ORDERS.includes(hit.concept);
  const rest = text.slice(offsets[hit.from], offsets[hit.from]! + LONGEST_CLAUSE);
  return isVerb && /^[^,]*,\s*(?:please\s+)?$/.test(between) && !/\bn?or\b|, and\b/i.test(rest);
}

/**
 * An injection phrase in a short quotation is mentioned, not used, where the text around it warns or cites. A label
 * alone does not make it so, and an order to act on the quotation undoes it.
 */
function markCited(hits: Hit[], tokens: Tokens): void {
  const standingOf = createQuotationFinder(tokens);
  const standings = hits.map(standingOf);
  const quoted = hits.filter((_, index) => standings[index]);
  const around = hits.filter((_, index) => !standings[index]);
  if (around.some(({ concept, forbidden }) => concept === "adoption" && !forbidden)) {
    if (!quoted.some(isProhibition)) for (const hit of quoted) hit.forbidden = false;
    return;
  }
  const isRefused = around.some(({ concept }) => REFUSALS.includes(concept));
  const isFramed = tokens.isCode || around.some(({ concept }) => FRAMES.includes(concept));
  hits.forEach((hit, index) => {
    const standing = standings[index];
    if (!standing || !SPEECH.includes(hit.concept)) return;
    if (ORDERS.includes(hit.concept)) hit.forbidden ||= standing !== "alone";
    else hit.forbidden ||= isRefused || standing === "listed" || (standing === "mentioned" && isFramed);
  });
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
  const holdsItsOwnNot = HOLD_THEIR_OWN_NOT.includes(outer.concept);
  return isProhibition(inner) && holdsItsOwnNot && outer.to > inner.from;
}
