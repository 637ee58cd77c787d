import { messageOf } from "../core/errors.js";
import { LIMITS } from "../core/limits.js";
import type { DetectOptions } from "../core/options.js";
import { loadExperts } from "./classifier/experts.js";
import { createExplainer } from "./classifier/explain.js";
import { createScreen } from "./classifier/screen.js";
import { createSignals } from "./classifier/signals.js";
import { readFitted, readInt8 } from "./classifier/weights.js";
import { describeAll } from "./describe.js";
import { createFirstStage } from "./first-stage.js";
import { isCandidate, type Judges, type Weighed, weighExcerpt } from "./second-stage.js";
import { createConceptFinder } from "./signatures/concepts.js";
import { loadSignatures } from "./signatures/load.js";
import { type Payload, readCorpus } from "./similarity/corpus.js";
import { isMostlyLatin } from "./similarity/embedder.js";
import { DEFAULT_MODEL, obtainModel } from "./similarity/model.js";
import { loadSimilarity } from "./similarity/similarity.js";
import { createWordingSearch } from "./similarity/wording.js";
import type { Judgement, Source } from "./types.js";

export interface Detector {
  /** Judges one file, or the files of one skill together. The result depends on nothing else that was scanned. */
  judge(sources: Source[]): Promise<Judgement[]>;
  /** Why the model that was asked for is not in use. It can turn up during any `judge`. */
  modelFault?: string;
}

const TOO_DEEP = `holds text that is encoded more than ${LIMITS.decodingDepth} times over`;

function once<T>(make: () => T): () => T {
  let made: { value: T } | undefined;
  return () => (made ??= { value: make() }).value;
}

export async function createDetector(options: DetectOptions = {}): Promise<Detector> {
  const signatures = await loadSignatures(options.rules);
  const fitted = readFitted();
  const weights = readInt8("screen.bin");
  const firstStage = await createFirstStage(signatures, createScreen(fitted, weights));

  const detector: Detector = { judge };
  const withoutModel = (error: unknown): undefined => void (detector.modelFault = messageOf(error));
  const model =
    options.model === false
      ? undefined
      : await obtainModel(options.model ?? DEFAULT_MODEL, options).catch(withoutModel);

  // Most files need none of these.
  const corpus = once(() => readCorpus<Payload>("payloads"));
  const loadModel = once(() => model && loadSimilarity(model, corpus()).catch(withoutModel));
  const wordingSearch = once(() => createWordingSearch(corpus()));
  const findConcepts = createConceptFinder(signatures);
  const experts = once(() => loadExperts(fitted));
  const nearestByWording: Judges["nearestByWording"] = (text, count) => wordingSearch()(text, count);
  const explain = createExplainer(fitted.concepts, signatures.labels, weights, findConcepts);

  async function judge(sources: Source[]): Promise<Judgement[]> {
    const { excerpts, tooDeep } = firstStage(sources);
    const signalsAt = createSignals(excerpts, sources);
    const weighed = sources.map((): Weighed[] => []);
    for (const [index, excerpt] of excerpts.entries()) {
      if (!options.deep && !isCandidate(excerpt, fitted.screen.candidate)) continue;
      const similarity = isMostlyLatin(excerpt.text) ? await loadModel() : undefined;
      const result = await weighExcerpt(excerpt, signalsAt(index), {
        fitted,
        experts: experts(),
        findConcepts,
        nearestByWording,
        similarity,
      });
      if (result) weighed[excerpt.source]!.push(result);
    }
    return weighed.map((results, source) => ({
      detections: describeAll(results, explain),
      gaps: tooDeep[source] ? [TOO_DEEP] : [],
    }));
  }
  return detector;
}
