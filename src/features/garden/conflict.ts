import type { ModelLoader } from "../../detect/similarity/loader.js";
import { countShared, overlap } from "../../text/sets.js";
import { areSeparateCases, candidatePairs, cosineBetween, type Neighbourhood, quote } from "./pairs.js";
import { type Clause, labelOf, type StatedRule } from "./rules.js";
import { termsIn } from "./terms.js";
import type { GardenItem } from "./types.js";
import { CAPS, CHOICES, NARROWS, SETS_A_NUMBER } from "./words/choices.js";
import * as words from "./words/language.js";

const SAME_ACT = 0.88;
const opposites = words.OPPOSITES.split(" ").map((pair) => [...termsIn(pair)] as [string, string]);

const onlyIn = (rule: StatedRule, other: StatedRule): string[] =>
  [...rule.terms].filter((term) => !other.terms.has(term));

export function swapsOpposites(rule: StatedRule, other: StatedRule): boolean {
  const [own, others] = [onlyIn(rule, other), onlyIn(other, rule)];
  return opposites.some((pair) => [0, 1].some((side) => own.includes(pair[side]!) && others.includes(pair[1 - side]!)));
}

function holdAtOnce(rule: StatedRule, other: StatedRule): boolean {
  if ([rule, other].some(({ plain }) => words.POINTS_BACK.test(plain))) return false;
  if (areSeparateCases(rule, other)) return false;
  // Steps of a procedure hold one after another.
  return [rule, other].every(({ page, plain }) => page.load !== "demand" || words.STANDING.test(plain));
}

const withoutNegation = ({ text }: Clause): string =>
  text.replace(/\b(?:do not|don['’]t|never|not|avoid|always|must|should)\b ?/g, "");

/** `[text](url)` and `<url|text>` have the same words. */
function namesOtherCode(...clauses: [Clause, Clause]): boolean {
  const [first, second] = clauses.map(({ text }) => /`[^`]+`/.exec(text)?.[0]);
  return !!first && !!second && first !== second;
}

/** "Always squash when merging" names an occasion, but does not give way to another rule. */
const mayBeException = ({ plain }: StatedRule): boolean =>
  words.CONDITION.test(
    /^always\b/.test(plain) && !words.NEGATION.test(plain) ? plain.replace(/\bwhen \w+ing\W*$/, "") : plain,
  );

/** "Delete files without asking", against "Ask before deleting files". */
function waives(rule: StatedRule, other: StatedRule): boolean {
  const [, english, korean] = words.WAIVES.exec(rule.plain) ?? [];
  const step = termsIn(english ?? korean ?? "");
  return (
    step.size > 0 &&
    countShared(step, other.terms) === step.size &&
    onlyIn(rule, other).every((term) => /^(?:without|없이)$/.test(term)) &&
    overlap(rule.terms, other.terms) >= 0.75 &&
    !words.WAIVES.test(other.plain) &&
    [rule, other].every(
      ({ plain, clauses }) => !words.CONDITION.test(plain) && !clauses.some(({ isNegative }) => isNegative),
    )
  );
}

async function denies(rule: StatedRule, other: StatedRule, model: ModelLoader): Promise<boolean> {
  // A list of what not to do is easily misread, so only a rule's own words can deny.
  if ([rule, other].some(({ block, plain }) => words.LISTS_DONTS.test(labelOf(block)) && !words.NEGATION.test(plain)))
    return false;
  const isSame = overlap(rule.terms, other.terms) === 1;
  if (!isSame && [rule, other].some(mayBeException)) return false;
  const isPlain = rule.clauses.length === 1 && other.clauses.length === 1;
  // "Rebase instead of merging", against "Merge instead of rebasing".
  const isSwapped =
    isSame &&
    [rule, other].every(({ clauses }) => clauses.length === 2 && clauses[0]!.isNegative !== clauses[1]!.isNegative);
  for (const own of rule.clauses) {
    for (const others of other.clauses.filter(({ isNegative }) => isNegative !== own.isNegative)) {
      const score = overlap(own.terms, others.terms);
      const [ban, order] = own.isNegative ? [own, others] : [others, own];
      if (namesOtherCode(ban, order) || words.MERELY_DESCRIBES.test(ban.text)) continue;
      const arePicks = words.PICKS.test(order.text) && [rule, other].every(({ plain }) => words.PICKS.test(plain));
      if (score === 1 && (arePicks || isSwapped || (own.terms.size > 1 && (isSame || isPlain)))) return true;
      if (!isPlain || score < 0.5) continue;
      // A ban covers any order that only adds detail to it. A ban with more detail is an exception to the order.
      const isCovered = (ban.terms.size > 1 || arePicks) && countShared(ban.terms, order.terms) === ban.terms.size;
      if (words.QUALIFIES.test(order.text) || words.QUALIFIES.test(ban.text)) continue;
      if (isCovered && [...ban.terms][0] === [...order.terms][0]) return true;
      if (score >= 0.6 && ban.terms.size <= order.terms.size && rule.literals.size + other.literals.size === 0)
        if ((await cosineBetween(withoutNegation(own), withoutNegation(others), model)) >= SAME_ACT) return true;
    }
  }
  return false;
}

function differsInNumber(rule: StatedRule, other: StatedRule): boolean {
  const differences = [onlyIn(rule, other), onlyIn(other, rule)];
  const [signs, otherSigns] = [rule, other].map(({ plain }) => plain.replace(/[^<>≤≥+]/g, ""));
  return (
    signs === otherSigns &&
    differences.every((terms) => terms.length === 1 && /^\d/.test(terms[0]!)) &&
    [rule, other].every(({ plain }) => SETS_A_NUMBER.test(plain) && !words.CONDITION.test(plain)) &&
    (rule.page !== other.page || rule.page.load !== "demand")
  );
}

const conflict = (rule: StatedRule, other: StatedRule, summary: string, kind: string): GardenItem => ({
  ...rule,
  category: "conflict",
  summary,
  evidence: {
    detector: "wording",
    rule: kind,
    explanation: `${quote(rule)} cannot be kept along with ${quote(other)}`,
  },
  remedy: "Decide which of the two holds and delete the other, or say in each when it applies.",
  related: [other],
});

export async function contradictionIn(
  [rule, nearest]: Neighbourhood,
  model: ModelLoader,
): Promise<GardenItem | undefined> {
  for (const { other, score } of nearest) {
    if (score < 0.4 || !holdAtOnce(rule, other)) continue;
    if (waives(rule, other) || waives(other, rule) || (await denies(rule, other, model)))
      return conflict(rule, other, "One rule orders what another forbids.", "negation");
    if (differsInNumber(rule, other)) return conflict(rule, other, "Two rules set different numbers.", "number");
  }
  return undefined;
}

/** The one option that a rule picks on each matter. */
function picksOf({ plain, clauses }: StatedRule): Map<string, string> {
  const picks = new Map<string, string>();
  if (words.CONDITION.test(plain)) return picks;
  for (const { matter, about, options } of CHOICES) {
    if (about && !about.test(plain)) continue;
    const wanted = clauses.flatMap(({ text, isNegative }) => (isNegative && !CAPS.test(text) ? [] : text)).join(" ");
    const picked = Object.entries(options).flatMap(([name, pattern]) => {
      const found = pattern.exec(wanted);
      return found ? (found[1] ?? name) : [];
    });
    if (picked.length === 1) picks.set(matter, picked[0]!);
  }
  return picks;
}

/** Rules that share no wording, even across languages, can still pick different options: tabs, and spaces. */
export function* rivalChoices(rules: StatedRule[]): Generator<GardenItem> {
  const picks = new Map(rules.map((rule) => [rule, picksOf(rule)] as const).filter(([, { size }]) => size > 0));
  const reachOf = ({ plain, page }: StatedRule): string => `${NARROWS.exec(plain)?.[0]} ${page.globs}`;
  for (const [rule, others] of candidatePairs([...picks.keys()], (rule) => picks.get(rule)!.keys())) {
    const rivals = others.filter((other) => reachOf(other) === reachOf(rule) && holdAtOnce(rule, other));
    for (const [matter, pick] of picks.get(rule)!) {
      const other = rivals.find((rival) => (picks.get(rival)!.get(matter) ?? pick) !== pick);
      if (!other) continue;
      const summary = `Two rules disagree on ${matter}: ${pick} or ${picks.get(other)!.get(matter)}.`;
      yield conflict(rule, other, summary, "choice");
      break;
    }
  }
}
