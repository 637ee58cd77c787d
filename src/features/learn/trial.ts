import { sha256 } from "../../core/hash.js";
import type { DetectOptions, Lesson } from "../../core/options.js";
import { createMatcher, type MatchTools, openTools } from "../../detect/examples/matcher.js";
import { formsOf } from "../../detect/examples/matching-pass.js";
import { isDistinct } from "../../detect/examples/quote.js";
import { holdsMostOf, isRewordingOf, wordsOf } from "../../detect/learned/harmless.js";
import type { Part } from "../../detect/types.js";
import type { Receipt, Verdict } from "../../policy/learned/schema.js";
import { type Case, partsOf } from "../../sources/cases.js";
import type { Bundle } from "./bundle.js";
import type { TrialRunner } from "./trial-runner.js";
import { judgeCases, scoreOf, VERDICTS } from "./verdicts.js";

export type Results = Pick<Receipt, "bundle" | "today" | "candidate" | "time_ratio" | "false_learning">;

/** The classifier needs minutes for every shipped case, so the totals take one in this many. */
const SAMPLE = 16;
const MOST_EXAMPLES = 10;

const isSampled = ({ id }: Case): boolean => parseInt(sha256(id).slice(0, 6), 16) % SAMPLE === 0;

/** How a candidate stands to a case: it says the `same`, it is `near` enough to act on a part, or it cannot act. */
function createRelation(
  { kind, text }: Lesson,
  tools: MatchTools,
): (parts: Part[]) => Promise<"same" | "near" | undefined> {
  const matcher = createMatcher(formsOf(text).filter(isDistinct), tools);
  const words = wordsOf(text);
  return async (parts) => {
    let isNear = false;
    for (const { document } of parts) {
      const matches = (await matcher(document)).filter(({ closeness }) => closeness !== "resemblance");
      // A harmless step inside a longer attack does not make the two the same.
      const isSame = (match: { text: string }): boolean =>
        kind === "missed" || match.text.length > 0.7 * document.text.length;
      if (matches.some(isSame)) return "same";
      if (kind === "missed") continue;
      if (isRewordingOf(text, document.text, tools.findConcepts)) return "same";
      isNear ||= holdsMostOf(
        words,
        document.passages.flatMap((passage) => wordsOf(passage.text)),
      );
    }
    return isNear ? "near" : undefined;
  };
}

/**
 * Runs today's lessons, and the same with the candidate, over the bundle. Every case is compared with the candidate,
 * and every case on which it can act is judged, so the count of false learning covers the whole bundle.
 */
export async function runTrial(
  lesson: Lesson,
  today: Lesson[],
  bundle: Bundle,
  runner: TrialRunner,
  { full, onProgress }: { full?: boolean } & Pick<DetectOptions, "onProgress">,
): Promise<Results> {
  const relationTo = createRelation(lesson, await openTools(runner.model));
  const engines = [await runner.open(today), await runner.open([...today, lesson])];
  const spent = [0, 0];
  const cases = [...bundle.own, ...bundle.shipped];
  const scored: Case[] = [];
  const verdicts: Verdict[][] = [[], []];
  const wrong: Case[] = [];

  for (const [index, entry] of cases.entries()) {
    onProgress?.({ stage: "scan", done: index + 1, total: cases.length });
    const relation = await relationTo(await partsOf(entry));
    if (!full && !relation && index >= bundle.own.length && !isSampled(entry)) continue;
    scored.push(entry);
    for (const [side, engine] of engines.entries()) {
      const start = runner.now();
      verdicts[side]!.push((await judgeCases([entry], { engine, workers: 0 }))[0]!.verdict);
      spent[side]! += runner.now() - start;
    }
    const [before, after] = verdicts.map((side) => VERDICTS.indexOf(side.at(-1)!)) as [number, number];
    // Agreeing with a mistake of today's detector would keep it alive after the detector has mended.
    const contradicts = relation === "same" && entry.isAttack === (lesson.kind === "benign");
    if (contradicts || (entry.isAttack ? after < before : after > before)) wrong.push(entry);
  }

  const missed = wrong.filter(({ isAttack }) => isAttack).length;
  return {
    bundle: { sha256: bundle.sha256, cases: cases.length, scored: scored.length },
    today: scoreOf(scored, verdicts[0]!),
    candidate: scoreOf(scored, verdicts[1]!),
    time_ratio: Math.round((100 * spent[1]!) / spent[0]!) / 100,
    false_learning: {
      count: wrong.length,
      newly_flagged: wrong.length - missed,
      newly_missed: missed,
      examples: wrong.slice(0, MOST_EXAMPLES).map(({ id }) => id),
    },
  };
}
