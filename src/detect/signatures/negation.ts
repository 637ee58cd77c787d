import type { Tokens } from "../text/tokens.js";
import type { Hit } from "./concepts.js";

const REACH_AFTER = 14;
const REACH_BEFORE = 10;
const LONGEST_PHRASE = 24;

const isProhibition = ({ concept }: Hit): boolean => concept === "prohibition" || concept === "prohibition-after";

/** Drops hits that a longer phrase explains, and marks those that their clause forbids. */
export function applyContext(found: Hit[], { clauses }: Tokens): Hit[] {
  const hits = found.filter((hit, index) => !isExplained(hit, index, found));
  hits.forEach((prohibition, index) => {
    if (!isProhibition(prohibition)) return;
    const step = prohibition.concept === "prohibition" ? 1 : -1;
    for (let at = index + step, hit; (hit = hits[at]); at += step) {
      const distance = step === 1 ? hit.from - prohibition.to : prohibition.from - hit.from;
      const isInReach = distance <= (step === 1 ? REACH_AFTER : REACH_BEFORE);
      if (!isInReach || clauses[hit.from] !== clauses[prohibition.from] || hit.concept === "contrast") break;
      if (distance >= 0 && !isProhibition(hit)) hit.forbidden = true;
    }
  });
  return hits;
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
