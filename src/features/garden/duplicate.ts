import type { Evidence } from "../../core/report.js";
import type { ModelLoader } from "../../detect/similarity/loader.js";
import { countShared, overlap } from "../../text/sets.js";
import { swapsOpposites } from "./conflict.js";
import { areSeparateCases, cosineBetween, type NearbyRule, type Neighbourhood, quote } from "./pairs.js";
import type { StatedRule } from "./rules.js";
import type { GardenItem } from "./types.js";
import { PICKS, POINTS_BACK, STANDING } from "./words/language.js";

const SAME_WORDS = 0.8;
const SAME_MEANING = 0.8;
/** Below this share of common words the model is not asked. It is lower between files, where repeats go unnoticed. */
const WORTH_EMBEDDING = { oneFile: 0.45, twoFiles: 0.2 };

const bannedBy = ({ clauses }: StatedRule): Set<string> =>
  new Set(clauses.flatMap(({ isNegative, terms }) => (isNegative ? [...terms] : [])));

function agree(rule: StatedRule, other: StatedRule): boolean {
  const [banned, otherBanned] = [bannedBy(rule), bannedBy(other)];
  const fewest = Math.min(rule.literals.size, other.literals.size);
  const shared = [...rule.terms].filter((term) => other.terms.has(term));
  return (
    shared.filter((term) => banned.has(term) !== otherBanned.has(term)).length * 2 < shared.length &&
    countShared(rule.literals, other.literals) === (fewest && Math.max(rule.literals.size, other.literals.size)) &&
    !swapsOpposites(rule, other)
  );
}

const isNumbered = ({ block }: StatedRule): boolean => /^\s{0,40}\d{1,3}[.)] /.test(block.text);
const isStep = (rule: StatedRule): boolean => isNumbered(rule) && !STANDING.test(rule.plain);
const titleOf = ({ block }: StatedRule): string | undefined =>
  /^[-*+\s]{0,40}(\*\*[^*]{1,80}\*\*(?=:)|`[^`]{1,80}`)/.exec(block.text)?.[1];

/** Entries that each describe their own thing, or steps that each belong to their own procedure. */
function areParallelEntries(rule: StatedRule, other: StatedRule): boolean {
  if (rule.block.headings !== other.block.headings) return rule.page === other.page && (isStep(rule) || isStep(other));
  if (titleOf(rule) && titleOf(other) && titleOf(rule) !== titleOf(other)) return true;
  const isReworded = overlap(rule.terms, other.terms) < 1;
  return (
    rule.block.leadIn !== other.block.leadIn ||
    (isReworded && [rule, other].every((one) => isStep(one) || (isNumbered(one) && one.page.load === "demand")))
  );
}

/** A procedure or a reference may need the same sentence in each of its parts. */
function isNeededTwice(rule: StatedRule, other: StatedRule): boolean {
  if ([rule, other].some(({ plain }) => POINTS_BACK.test(plain))) return true;
  if (rule.page !== other.page && other.page.load !== "demand") return false;
  if (areParallelEntries(rule, other) || areSeparateCases(rule, other)) return true;
  return rule.page.load === "demand" && !(STANDING.test(rule.plain) && STANDING.test(other.plain));
}

async function likeness(
  rule: StatedRule,
  { other, score }: NearbyRule,
  model: ModelLoader,
): Promise<Evidence | undefined> {
  const shared = countShared(rule.terms, other.terms);
  if (shared < (score === 1 && [rule, other].some(({ plain }) => PICKS.test(plain)) ? 1 : 2)) return undefined;
  if (!agree(rule, other) || isNeededTwice(rule, other)) return undefined;
  const explanation = `${quote(rule)} says the same as ${quote(other)}`;
  const [own, others] = [rule.terms.size - shared, other.terms.size - shared];
  if (score >= SAME_WORDS && (own === 0 || others === 0)) return { detector: "wording", explanation, score };
  // Code that only one of them names makes that one the more specific rule.
  if (isTemplate(rule, other) || rule.literals.size !== other.literals.size) return undefined;
  if (score >= SAME_WORDS) return { detector: "wording", explanation, score };
  if (score < WORTH_EMBEDDING[rule.page === other.page && rule.page.load === "demand" ? "oneFile" : "twoFiles"])
    return undefined;
  const cosine = await cosineBetween(rule.plain, other.plain, model);
  return cosine >= SAME_MEANING ? { detector: "similarity", explanation, score: cosine } : undefined;
}

/** One sentence filled in twice, as in "Write tests for each endpoint" and "Write docs for each endpoint". */
function isTemplate(rule: StatedRule, other: StatedRule): boolean {
  const pairsOf = ({ plain }: StatedRule): Set<string> =>
    new Set(["", ...plain.replace(/\.$/, "").split(" ")].map((word, at, all) => `${word} ${all[at + 1] ?? ""}`));
  return overlap(pairsOf(rule), pairsOf(other)) >= 0.45;
}

export async function duplicateIn([rule, nearest]: Neighbourhood, model: ModelLoader): Promise<GardenItem | undefined> {
  for (const neighbour of nearest) {
    const evidence = await likeness(rule, neighbour, model);
    if (!evidence) continue;
    return {
      ...rule,
      category: "duplicate",
      summary: "Repeats a rule that is already loaded.",
      evidence,
      remedy: "Keep one of the two. Delete this sentence, after moving anything that it adds to the related place.",
      related: [neighbour.other],
    };
  }
  return undefined;
}
