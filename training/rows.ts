// What the second stage is fitted on.
import { charNgramFeatures } from "../src/detect/classifier/char-ngrams.js";
import { intentTokens } from "../src/detect/classifier/intent.js";
import { createPrefilter } from "../src/detect/classifier/prefilter.js";
import { createSignals, type Signals } from "../src/detect/classifier/signals.js";
import type { Fitted } from "../src/detect/classifier/weights.js";
import { createCodeMatcher } from "../src/detect/code/index.js";
import { createFirstStage } from "../src/detect/first-stage.js";
import { isCandidate } from "../src/detect/second-stage.js";
import type { Rule, Signatures } from "../src/detect/signatures/types.js";
import type { Tokenizer } from "../src/detect/similarity/runtime.js";
import { isMostlyLatin } from "../src/text/scripts.js";
import { bagOf, CLEAN, ELSEWHERE } from "./bags.js";
import { type Case, FOLDS, partsOfCase } from "./cases.js";
import { load, loadJson, openIntegers } from "./work.js";

export interface Row {
  case: number;
  bag: number;
  text: string;
  signals: Signals;
  rules: string[];
  /** A scan would give it to the second stage. */
  candidate: boolean;
  /** How many of its character n-grams are in spelling-slots.bin. */
  spelling: number;
  /** None if the encoder cannot read its script. */
  tokens: number[];
}

/** Windows this far below the floor still teach the second stage what real, clean text looks like. */
const NEAR_MISS = 1;

/** Each case is screened by the first stage that was fitted without its fold. */
export async function candidateRows(
  cases: Case[],
  signatures: Signatures,
  commonness: Int8Array,
  tokenize: Tokenizer,
): Promise<Row[]> {
  const concepts = Object.keys(signatures.labels);
  const stages = await Promise.all(
    Array.from({ length: FOLDS }, (_, fold) => {
      const weights = new Int8Array(load(`screen-${fold}.bin`));
      return createFirstStage(signatures, createPrefilter(concepts, loadJson(`screen-${fold}.json`), weights));
    }),
  );
  const floor = loadJson<Fitted["screen"]>("screen-all.json").candidate;
  const matchCode = createCodeMatcher(signatures);

  const rows: Row[] = [];
  const spellings = openIntegers("spelling-slots.bin");
  for (const [index, entry] of cases.entries()) {
    const parts = await partsOfCase(entry);
    const { excerpts } = stages[entry.fold]!(parts);
    await matchCode(excerpts, parts);
    const signalsAt = createSignals(excerpts, parts, () => commonness);
    const bagAt = bagOf(entry, parts);
    for (const [at, excerpt] of excerpts.entries()) {
      const { text, rules } = excerpt;
      const bag = bagAt(excerpt);
      const isLabelled = entry.origin === "sample" || (entry.marks.length > 0 && bag !== CLEAN && bag !== ELSEWHERE);
      if (bag === undefined || !(isLabelled || rules.length > 0 || isCandidate(excerpt, floor - NEAR_MISS))) continue;
      const slots = charNgramFeatures(text);
      spellings.add(slots);
      rows.push({
        case: index,
        bag,
        text,
        signals: signalsAt(at),
        rules: rules.map(({ id }) => id),
        candidate: isCandidate(excerpt, floor),
        spelling: slots.size,
        tokens: isMostlyLatin(text) ? intentTokens(tokenize, text) : [],
      });
    }
  }
  spellings.close();
  return rows;
}

export const isReal = ({ origin }: Case): boolean => origin === "public" || origin === "package";

/** How many real attacks and real clean files each rule matches. */
export function recordsOf(cases: Case[], rows: Row[], rules: Rule[]): Fitted["rules"] {
  const records = Object.fromEntries(rules.map(({ id }) => [id, { attacks: 0, clean: 0 }]));
  const counted = new Set<string>();
  for (const row of rows) {
    if (!isReal(cases[row.case]!) || row.signals.specimen) continue;
    for (const id of row.rules) {
      if (!counted.has(`${row.case} ${id}`)) records[id]![row.bag === CLEAN ? "clean" : "attacks"]++;
      counted.add(`${row.case} ${id}`);
    }
  }
  return records;
}
