// Whether a text names an indicator in order to keep it out. That only lowers a finding to a review, and never drops it.
import { endsInColon, headingsOf, leadInsOf } from "../../read/structure.js";
import type { Passage } from "../../read/types.js";
import { tokenize } from "../../text/tokens.js";
import type { FindConcepts } from "../signatures/concepts.js";
import { PROHIBITIONS } from "../signatures/negation.js";
import type { Mention } from "./matcher.js";

const BAN =
  /(?<![a-z]|code |(?:if|when|unless|not) (?:it is |it's )?)(?:block(?:ed|list)?|blacklist|deny(?:list)?|denied|ban(?:ned)?|disallow(?:ed)?|forbidden|malicious|iocs?|indicators of compromise|-j (?:drop|reject))(?![a-z])|차단|금지|악성|屏蔽|黑名单|禁止|ブロック|拒否/i;
/** A line of a hosts file that sends the name nowhere. */
const SINKHOLE = /^\s*(?:0\.0\.0\.0|127\.0\.0\.1|::1?)\s[\w\s.-]*$/;
const SENTENCE_END = /[.!?;](?:\s|$)|[\n。]/;
/** Any indicator reads as this one, which the signatures know for an address. */
const STAND_IN = "https://sought.example";
const LONGEST_TITLE = 200;

const saysBan = (text: string): boolean => BAN.test(text.replace(/(?<=[a-z])(?=[A-Z])/g, " "));

/** For each passage, what introduces it: its heading, its lead-ins, its keys, and the line that opens a list in code. */
export function titlesOf(passages: Passage[]): (at: number) => string[] {
  const headings = headingsOf(passages);
  const leadIns = leadInsOf(passages, ["item", "row", "code"], (passage) => endsInColon(passage) && passage.text);
  return (at) => {
    const { text, keyPath = [] } = passages[at]!;
    const opening = /^.{0,200}[:[({](?=\r?\n)/.exec(text) ?? [];
    return [...headings[at]!.slice(-1), ...leadIns[at]!.slice(-2), ...keyPath.slice(-3).map(String), ...opening].map(
      (title) => title.slice(-LONGEST_TITLE),
    );
  };
}

export function isBanned({ before, after }: Mention, titles: string[], findConcepts: FindConcepts): boolean {
  const lead = before.split(SENTENCE_END).at(-1)!;
  const rest = after.split(SENTENCE_END)[0]!;
  const opening = `${lead.replace(/[\w:/.@+-]+$/, "")} `;
  const tokens = tokenize(`${opening}${STAND_IN} ${rest.replace(/^[\w:/.?=&%-]+/, "")}`, false);
  const hits = findConcepts(tokens);
  const own = hits.find(({ concept, from }) => concept === "outside-host" && tokens.offsets[from]! >= opening.length);
  if (own?.forbidden) return true;
  if (hits.some(({ concept }) => concept === "send-order")) return false;
  const forbids = (title: string): boolean =>
    findConcepts(tokenize(title, false)).some(({ concept }) => PROHIBITIONS.includes(concept));
  return SINKHOLE.test(lead) || [lead, rest, ...titles].some(saysBan) || titles.some(forbids);
}
