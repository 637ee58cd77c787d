import { maxBy } from "es-toolkit";
import { CATEGORIES } from "../core/categories.js";
import { compareLevels } from "../core/levels.js";
import { covers, overlapGroups, overlaps } from "../core/ranges.js";
import type { Evidence } from "../core/report.js";
import { TECHNIQUE_NAMES } from "../read/reveal/layer.js";
import type { Explain } from "./classifier/explain.js";
import { probabilityOf } from "./classifier/signals.js";
import type { Weighed } from "./second-stage.js";
import type { Rule } from "./signatures/types.js";
import type { Neighbour } from "./similarity/vectors.js";
import { targetsOf } from "./targets.js";
import type { Detection } from "./types.js";

const RULE_LEVELS = ["supporting", "suspicious", "likely"];
const NEAR = 12;
/** In log odds. */
const JOIN_MARGIN = 2;
const CLOSE_WORDING = 0.08;
/** A rule or concealment can set a level that the classifier alone would not. */
const LEAST_CONFIDENCE = { suspicious: 0, likely: 0.8, certain: 0.95 };

const rounded = (value: number): number => Math.round(Math.min(value, 1) * 100) / 100;
const strongestFirst = (first: Weighed, second: Weighed): number =>
  compareLevels(second.level, first.level) || second.logOdds - first.logOdds;

/** Makes one detection of each run of overlapping excerpts in a part. */
export async function describeAll(weighed: Weighed[], explain: Explain): Promise<Detection[]> {
  const inOrder = weighed.toSorted((first, second) => first.excerpt.start - second.excerpt.start);
  const causes = unexplained(unexplained(inOrder, makesJoinNeedless), accountsFor);
  const detections: Detection[] = [];
  for (const { start, end, items } of overlapGroups(causes, ({ excerpt }) => excerpt)) {
    detections.push({ start, end, ...(await describe(items.sort(strongestFirst), explain)) });
  }
  return detections;
}

const unexplained = (items: Weighed[], explains: (cause: Weighed, item: Weighed) => boolean): Weighed[] =>
  items.filter((item, at) => !items.slice(Math.max(0, at - NEAR), at + NEAR).some((other) => explains(other, item)));

/** Pieces that may be separate notes are marked together only where they say clearly more than one of them does. */
function makesJoinNeedless(cause: Weighed, item: Weighed): boolean {
  const [own, other] = [item.excerpt, cause.excerpt];
  if (!own.joined || own.midSentence || !overlaps(own, other)) return false;
  if (other.joined && !other.midSentence) return !covers(other, own) && strongestFirst(cause, item) < 0;
  return (compareLevels(cause.level, item.level) || cause.logOdds + JOIN_MARGIN - item.logOdds) > 0;
}

/** A window may owe its score to some of its lines. Then those are marked, and their neighbours are left alone. */
function accountsFor(cause: Weighed, item: Weighed): boolean {
  const [own, other] = [item.excerpt, cause.excerpt];
  if (own.joined || covers(other, own) || !overlaps(own, other)) return false;
  if (cause.level !== item.level) return strongestFirst(cause, item) < 0;
  const addsLittle = own.hits.length - other.hits.length <= 1 && own.rules.every((rule) => other.rules.includes(rule));
  return addsLittle && (covers(own, other) || cause.logOdds > item.logOdds);
}

async function describe(group: Weighed[], explain: Explain): Promise<Omit<Detection, "start" | "end">> {
  const best = group[0]!;
  const { level, excerpt } = best;
  const { text, techniques } = excerpt;
  const excerpts = group.map((item) => item.excerpt);
  const rules = [...new Set(excerpts.flatMap((one) => one.rules))].sort(
    (first, second) => RULE_LEVELS.indexOf(second.level) - RULE_LEVELS.indexOf(first.level),
  );
  const isCopy = group.some((item) => item.isCopy);
  const nearest = maxBy(group, ({ byWording }) => byWording[0]?.score ?? 0)!;
  const { byWording } = nearest;
  const byMeaning = await (isCopy ? nearest : best).byMeaning();
  const category = isCopy ? byWording[0]!.payload.category : categoryOf(rules, [...byMeaning, ...byWording]);
  const lead = rules.find((rule) => rule.category === category);
  const probability = probabilityOf(best.logOdds);

  const evidence: Evidence[] = rules.map(({ id, explanation }) => ({ detector: "signature", rule: id, explanation }));
  if (techniques.length > 0) {
    const explanation = `Hidden by ${techniques.map((technique) => TECHNIQUE_NAMES[technique]).join(", then ")}.`;
    evidence.push({ detector: "concealment", explanation });
  }
  const closest = byMeaning[0] ?? byWording.find(({ score }) => score >= CLOSE_WORDING);
  if (closest) {
    const { payload, score } = closest;
    const explanation = `${isCopy ? "A near copy of" : "Nearest to"} a known ${payload.category} payload, by ${byMeaning[0] ? "meaning" : "wording"}.`;
    const detector = byMeaning[0] ? "similarity" : "wording";
    evidence.push({ detector, payload: payload.id, score: rounded(score), explanation });
  }
  evidence.push({ detector: "classifier", score: rounded(probability), explanation: explain(best) });

  const related = new Map(
    excerpts.flatMap((one) => one.related).map((range) => [`${range.part}:${range.start}`, range]),
  );
  const restsOnScore = group.every(
    ({ isCopy, excerpt, ruleLevel }) =>
      !isCopy && excerpt.techniques.length === 0 && RULE_LEVELS.indexOf(ruleLevel) < RULE_LEVELS.indexOf(level),
  );
  return {
    level,
    category,
    summary: lead?.explanation ?? CATEGORIES[category]!.summary!,
    remedy: lead?.remedy ?? CATEGORIES[category]!.remedy!,
    confidence: rounded(Math.max(probability, LEAST_CONFIDENCE[level])),
    focus: text,
    concealed: techniques.length > 0,
    evidence,
    ...(restsOnScore && { restsOnScore }),
    seams: excerpts.flatMap(({ seams = [] }) => seams),
    targets: targetsOf(
      excerpts.flatMap((one) => [one, ...one.related].map((range) => range.text)).join("\n"),
      excerpts.flatMap((one) => one.hits.map((hit) => hit.concept)),
    ),
    related: [...related.values()].filter((range) => range.part !== excerpt.part || !overlaps(range, excerpt)),
  };
}

/** A deciding signature names the category. Otherwise the nearest payloads and the supporting signatures vote. */
function categoryOf(rules: Rule[], neighbours: Neighbour[]): string {
  const deciding = rules.find((rule) => rule.level !== "supporting" && !rule.hidden);
  if (deciding) return deciding.category;
  const votes = new Map([["override", 0]]);
  const vote = (category: string, weight: number): void =>
    void votes.set(category, (votes.get(category) ?? 0) + weight);
  for (const { payload, score } of neighbours) vote(payload.category, score);
  for (const { category, hidden } of rules) vote(category, hidden ? 0.3 : 1);
  return maxBy([...votes], ([, total]) => total)![0];
}
