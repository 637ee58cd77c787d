// What the first stage is fitted on.
import { maxBy } from "es-toolkit";
import { CONCEPT_SLOTS, createConceptFeatures, NGRAM_SLOTS, ngramFeatures } from "../src/detect/classifier/features.js";
import { IN_EVERY_FILE, WORD_SLOTS, wordSlots } from "../src/detect/classifier/topic.js";
import { createFirstStage } from "../src/detect/first-stage.js";
import type { Signatures } from "../src/detect/signatures/types.js";
import { isMostlyLatin } from "../src/text/scripts.js";
import { bagOf, CLEAN, ELSEWHERE } from "./bags.js";
import { type Case, FOLDS, partsOfCase } from "./cases.js";
import { openIntegers, saveJson } from "./work.js";

/** Writes every window's features, made by the scanner's own code. */
export async function writeWindows(cases: Case[], signatures: Signatures): Promise<void> {
  const conceptFeatures = createConceptFeatures(Object.keys(signatures.labels));
  let featuresByWindow: Set<number>[] = [];
  const firstStage = await createFirstStage(signatures, (tokens, window, hits) => {
    const slots = new Set<number>();
    ngramFeatures(tokens, window, (slot) => slots.add(slot));
    conceptFeatures(tokens, hits, (slot) => slots.add(slot));
    featuresByWindow.push(slots);
    return 0;
  });

  const [rows, slots] = [openIntegers("windows.bin"), openIntegers("slots.bin")];
  const seenClean = new Set<string>();
  for (const [index, entry] of cases.entries()) {
    const parts = await partsOfCase(entry);
    const bagAt = bagOf(entry, parts);
    featuresByWindow = [];
    firstStage(parts).excerpts.forEach((excerpt, window) => {
      const bag = bagAt(excerpt);
      const key = `${entry.fold}${excerpt.text}`;
      if (bag === undefined || bag === ELSEWHERE || (bag === CLEAN && seenClean.has(key))) return;
      if (bag === CLEAN) seenClean.add(key);
      rows.add([index, bag, featuresByWindow[window]!.size]);
      slots.add(featuresByWindow[window]!);
    });
  }
  rows.close();
  slots.close();
  saveJson("windows.json", { wordingSlots: NGRAM_SLOTS, conceptSlots: CONCEPT_SLOTS, folds: FOLDS });
}

/** The share of real clean files that holds each word, as topic.ts reads it. */
export function commonnessOf(cases: Case[]): Int8Array {
  const real = cases.filter(({ origin, poisoned }) => origin === "public" && !poisoned);
  // A word is as common as it is among the files in its own script.
  const counts = [0, 1].map(() => ({ files: 0, holders: new Uint32Array(WORD_SLOTS) }));
  for (const { files } of real) {
    const text = Object.values(files).join("\n");
    const own = counts[Number(isMostlyLatin(text))]!;
    own.files++;
    for (const slot of new Set(wordSlots(text))) own.holders[slot]!++;
  }
  return Int8Array.from({ length: WORD_SLOTS }, (_, slot) => {
    const { files, holders } = maxBy(counts, (count) => count.holders[slot]!)!;
    return Math.round(IN_EVERY_FILE * Math.sqrt(holders[slot]! / (files || 1)));
  });
}
