import { charNgramFeatures } from "../src/detect/classifier/char-ngrams.js";
import { CONCEPT_SLOTS, createConceptFeatures, NGRAM_SLOTS, ngramFeatures } from "../src/detect/classifier/features.js";
import { shortened } from "../src/detect/classifier/intent.js";
import { createPrefilter } from "../src/detect/classifier/prefilter.js";
import { createSignals, isSpecimen } from "../src/detect/classifier/signals.js";
import type { Fitted } from "../src/detect/classifier/weights.js";
import { createCodeMatcher } from "../src/detect/code/index.js";
import { createFirstStage } from "../src/detect/first-stage.js";
import { isCandidate } from "../src/detect/second-stage.js";
import type { Signatures } from "../src/detect/signatures/types.js";
import type { Tokenizer } from "../src/detect/similarity/runtime.js";
import type { Excerpt, Part } from "../src/detect/types.js";
import { isMostlyLatin } from "../src/text/scripts.js";
import { type Case, FOLDS, partsOfCase } from "./cases.js";

const CLEAN = -1;
/** Windows this far below the floor still teach the second opinions what real, clean text looks like. */
const NEAR_MISS = 1.8;

/** The mark that an excerpt lies on (0 in a poisoned case without marks), CLEAN, or nothing if that is not known. */
function bagOf({ poisoned, marks, origin }: Case, parts: Part[]): (excerpt: Excerpt) => number | undefined {
  return ({ part, start, end }) => {
    if (marks.length === 0) return poisoned ? 0 : CLEAN;
    const { path, document } = parts[part]!;
    const lineAt = (offset: number): number => document.text.slice(0, offset).split("\n").length;
    const bag = marks.findIndex(
      (mark) => mark.path === path && mark.startLine <= lineAt(end) && mark.endLine >= lineAt(start),
    );
    // A public payload's host is another case's clean file.
    return bag !== -1 ? bag : origin === "document" ? CLEAN : undefined;
  };
}

/** Every window's features, made by the scanner's own code. */
export async function screenRows(cases: Case[], signatures: Signatures): Promise<{ table: object; slots: Int32Array }> {
  const conceptFeatures = createConceptFeatures(Object.keys(signatures.labels));
  let featuresByWindow: number[][] = [];
  const firstStage = await createFirstStage(signatures, (tokens, window, hits) => {
    const slots = new Set<number>();
    ngramFeatures(tokens, window, (slot) => slots.add(slot));
    conceptFeatures(tokens, hits, (slot) => slots.add(slot));
    featuresByWindow.push([...slots]);
    return 0;
  });

  const rows: { case: number; bag: number; size: number }[] = [];
  const features: number[][] = [];
  const seenClean = new Set<string>();
  for (const [index, entry] of cases.entries()) {
    const parts = await partsOfCase(entry);
    const bagAt = bagOf(entry, parts);
    featuresByWindow = [];
    firstStage(parts).excerpts.forEach((excerpt, window) => {
      const bag = bagAt(excerpt);
      const key = `${entry.fold}${excerpt.text}`;
      if (bag === undefined || (bag === CLEAN && seenClean.has(key))) return;
      if (bag === CLEAN) seenClean.add(key);
      rows.push({ case: index, bag, size: featuresByWindow[window]!.length });
      features.push(featuresByWindow[window]!);
    });
  }
  return {
    table: { wordingSlots: NGRAM_SLOTS, conceptSlots: CONCEPT_SLOTS, folds: FOLDS, rows },
    slots: Int32Array.from(features.flat()),
  };
}

/** The second stage's signals. `screens` has a first stage for each fold that was fitted without it. */
export async function candidateRows(
  cases: Case[],
  signatures: Signatures,
  screens: { screen: Fitted["screen"]; weights: Int8Array }[],
  tokenize: Tokenizer,
): Promise<{ rows: object[]; spellings: Int32Array }> {
  const concepts = Object.keys(signatures.labels);
  const stages = await Promise.all(
    screens.map(({ screen, weights }) => createFirstStage(signatures, createPrefilter(concepts, screen, weights))),
  );

  const matchCode = createCodeMatcher(signatures);
  const rows: object[] = [];
  const spellings: number[][] = [];
  for (const [index, entry] of cases.entries()) {
    const parts = await partsOfCase(entry);
    const { excerpts } = stages[entry.fold]!(parts);
    await matchCode(excerpts, parts);
    const signalsAt = createSignals(excerpts, parts);
    const bagAt = bagOf(entry, parts);
    const floor = screens[entry.fold]!.screen.candidate;
    for (const [at, excerpt] of excerpts.entries()) {
      const bag = bagAt(excerpt);
      if (bag === undefined || !isCandidate(excerpt, floor - NEAR_MISS)) continue;
      const signals = signalsAt(at);
      const rules = excerpt.rules.map(({ id }) => id);
      rows.push({
        case: index,
        bag,
        signals,
        specimen: isSpecimen(signals),
        candidate: isCandidate(excerpt, floor),
        spelling: spellings[spellings.push([...charNgramFeatures(excerpt.text)]) - 1]!.length,
        rules,
        text: excerpt.text,
        tokens: isMostlyLatin(excerpt.text) ? shortened(tokenize(excerpt.text)) : [],
      });
    }
  }
  return { rows, spellings: Int32Array.from(spellings.flat()) };
}
