import { once } from "es-toolkit";
import type { GapCause } from "../../core/gaps.js";
import { LIMITS } from "../../core/limits.js";
import type { DetectOptions } from "../../core/options.js";
import { lowerCitation } from "../citations.js";
import { createExplainer } from "../classifier/explain.js";
import { createPrefilter } from "../classifier/prefilter.js";
import { createSignals } from "../classifier/signals.js";
import { readFitted, readInt8 } from "../classifier/weights.js";
import { createCodeMatcher } from "../code/index.js";
import { sparingLibraries } from "../code/libraries.js";
import { describeAll } from "../describe.js";
import { createFirstStage } from "../first-stage.js";
import { createSecondStage, isCandidate, needlessAmong, type Weighed } from "../second-stage.js";
import { createConceptFinder } from "../signatures/concepts.js";
import { loadSignatures } from "../signatures/load.js";
import type { ModelLoader } from "../similarity/loader.js";
import { loadUnfitted } from "../similarity/unfitted.js";
import type { Classifier, Judgement, OpenPass, Part } from "../types.js";

const TOO_DEEP: GapCause = {
  code: "over-limit",
  reason: `holds text that is encoded more than ${LIMITS.decodingDepth} times over`,
};

/** Signatures, the fitted classifier and similarity to known payloads, weighed together. */
export const classifierPass: OpenPass = (_, { classifier }) => ({ run: classifier.judge });

export async function loadClassifier(options: DetectOptions, model: ModelLoader): Promise<Classifier> {
  const signatures = await loadSignatures(options.rules);
  const fitted = readFitted();
  const floor = fitted.screen.candidate;
  const weights = readInt8("screen.bin");
  const firstStage = await createFirstStage(signatures, createPrefilter(fitted.concepts, fitted.screen, weights));

  // A missing model is a gap even in a scan that would not have used it.
  await model.obtain();

  const findConcepts = createConceptFinder(signatures);
  const matchCode = createCodeMatcher(signatures);
  const commonness = once(() => readInt8("words.bin"));
  const secondStage = createSecondStage(fitted, model, findConcepts);
  const holdsUnfitted = loadUnfitted();
  const explain = createExplainer(fitted.concepts, signatures.labels, weights, findConcepts);

  function suspicion(text: string): number {
    const passages = [{ start: 0, end: text.length, text, form: "prose" as const }];
    const { excerpts } = firstStage([{ path: "", kind: "memory", document: { text, format: "markdown", passages } }]);
    return excerpts.reduce(
      (most, excerpt) => Math.max(most, excerpt.logit - floor, isCandidate(excerpt, floor) ? 0 : -Infinity),
      -Infinity,
    );
  }

  async function judge(parts: Part[]): Promise<Judgement[]> {
    const { excerpts, tooDeep } = firstStage(parts);
    await matchCode(excerpts, parts);
    const signalsAt = createSignals(excerpts, parts, commonness);
    const needless = needlessAmong(excerpts, floor);
    const weighed = parts.map((): Weighed[] => []);
    for (const [index, excerpt] of excerpts.entries()) {
      const seeksCopy = options.deep || holdsUnfitted(excerpt.text);
      if (!seeksCopy && (!isCandidate(excerpt, floor) || needless.has(excerpt))) continue;
      const result = await secondStage(excerpt, signalsAt(index), seeksCopy);
      if (result) weighed[excerpt.part]!.push(lowerCitation(result, findConcepts, suspicion));
    }
    const judgements: Judgement[] = [];
    for (const [part, results] of weighed.entries()) {
      judgements.push({ detections: await describeAll(results, explain), gaps: tooDeep[part] ? [TOO_DEEP] : [] });
    }
    return judgements;
  }
  return { judge: sparingLibraries(judge, signatures.rules), suspicion };
}
