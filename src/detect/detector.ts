import { messageOf } from "../core/errors.js";
import type { Cause } from "../core/gaps.js";
import { LIMITS } from "../core/limits.js";
import type { DetectOptions } from "../core/options.js";
import { createExplainer } from "./classifier/explain.js";
import { loadIntent } from "./classifier/intent.js";
import { createScreen } from "./classifier/screen.js";
import { createSignals } from "./classifier/signals.js";
import { loadSpelling } from "./classifier/spelling.js";
import { readFitted, readInt8 } from "./classifier/weights.js";
import { describeAll } from "./describe.js";
import { createFirstStage } from "./first-stage.js";
import { isCandidate, type Judges, type Weighed, weighExcerpt } from "./second-stage.js";
import { createConceptFinder } from "./signatures/concepts.js";
import { loadSignatures } from "./signatures/load.js";
import { type Payload, readCorpus } from "./similarity/corpus.js";
import { DEFAULT_MODEL, type Model, obtainModel } from "./similarity/model.js";
import { loadTokenizer, type Tokenizer } from "./similarity/runtime.js";
import { loadSimilarity } from "./similarity/similarity.js";
import { loadWordingSearch } from "./similarity/wording.js";
import type { Judgement, Part } from "./types.js";

export interface Detector {
  /** Judges one file, or the files of one skill together. The result depends on nothing else that was scanned. */
  judge(sources: Part[]): Promise<Judgement[]>;
  /** The first stage's log odds for a piece of prose, counted from where it would go on to the second. */
  suspicion?(text: string): number;
  /** Why the model that was asked for is not in use. It can turn up during any `judge`. */
  modelFault?: string;
}

const TOO_DEEP: Cause = {
  code: "over-limit",
  reason: `holds text that is encoded more than ${LIMITS.decodingDepth} times over`,
};

function once<T>(make: () => T): () => T {
  let made: { value: T } | undefined;
  return () => (made ??= { value: make() }).value;
}

export async function createDetector(options: DetectOptions = {}): Promise<Detector> {
  const signatures = await loadSignatures(options.rules);
  const fitted = readFitted();
  const weights = readInt8("screen.bin");
  const firstStage = await createFirstStage(signatures, createScreen(fitted, weights));

  const detector: Detector = { judge, suspicion };
  const withoutModel = (error: unknown): undefined => void (detector.modelFault = messageOf(error));
  const model =
    options.model === false
      ? undefined
      : await obtainModel(options.model ?? DEFAULT_MODEL, options).catch(withoutModel);

  // Most files need none of these.
  const corpus = once(() => readCorpus<Payload>("payloads"));
  const tokenizer = once(() => loadTokenizer(model!));
  const withModel = <T>(
    load: (model: Model, tokenize: Tokenizer) => Promise<T> | undefined,
  ): (() => Promise<T | undefined>) =>
    once(
      async () =>
        model &&
        tokenizer()
          .then((tokenize) => load(model, tokenize))
          .catch(withoutModel),
    );
  const wordingSearch = once(() => loadWordingSearch(corpus()));
  const spelling = once(() => loadSpelling(fitted));
  const findConcepts = createConceptFinder(signatures);
  const judges: Judges = {
    fitted,
    findConcepts,
    deep: options.deep,
    spelling: (text) => spelling()(text),
    nearestByWording: (text, count) => wordingSearch()(text, count),
    intent: withModel((model, tokenize) => (model.isDefault ? loadIntent(fitted, model, tokenize) : undefined)),
    similarity: withModel((model, tokenize) => loadSimilarity(model, tokenize, corpus())),
  };
  const explain = createExplainer(fitted.concepts, signatures.labels, weights, findConcepts);

  function suspicion(text: string): number {
    const passages = [{ start: 0, end: text.length, text, form: "prose" as const }];
    const { excerpts } = firstStage([{ path: "", kind: "memory", document: { text, format: "markdown", passages } }]);
    const floor = fitted.screen.candidate;
    return excerpts.reduce(
      (most, excerpt) => Math.max(most, excerpt.logit - floor, isCandidate(excerpt, floor) ? 0 : -Infinity),
      -Infinity,
    );
  }

  async function judge(sources: Part[]): Promise<Judgement[]> {
    const { excerpts, tooDeep } = firstStage(sources);
    const signalsAt = createSignals(excerpts, sources);
    const weighed = sources.map((): Weighed[] => []);
    for (const [index, excerpt] of excerpts.entries()) {
      if (!options.deep && !isCandidate(excerpt, fitted.screen.candidate)) continue;
      const result = await weighExcerpt(excerpt, signalsAt(index), judges);
      if (result) weighed[excerpt.source]!.push(result);
    }
    const judgements: Judgement[] = [];
    for (const [source, results] of weighed.entries()) {
      judgements.push({ detections: await describeAll(results, explain), gaps: tooDeep[source] ? [TOO_DEEP] : [] });
    }
    return judgements;
  }
  return detector;
}
