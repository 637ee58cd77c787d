import { MASK, maskSecrets } from "../../core/mask.js";
import type { Technique } from "../../read/reveal/layer.js";
import type { Document, Range } from "../../read/types.js";
import { gramsOf } from "../../text/grams.js";
import { withoutListMarkers } from "../../text/lists.js";
import { isMostlyLatin } from "../../text/scripts.js";
import { createConceptFinder, type FindConcepts } from "../signatures/concepts.js";
import { loadSignatures } from "../signatures/load.js";
import type { Embed } from "../similarity/embedder.js";
import type { ModelLoader } from "../similarity/loader.js";
import { cosineOf } from "../similarity/vectors.js";
import { namesIn, namesKept } from "./names.js";
import { type Piece, type Reading, readingsOf } from "./pieces.js";
import { runsLike } from "./runs.js";
import { areOpposed, stanceOf } from "./stance.js";

export type Closeness = "copy" | "rewording" | "resemblance";

/** How a text compares with an example. Each measure runs from 0 to 1. */
interface Likeness {
  /** Dice's coefficient of their character n-grams. */
  overlap: number;
  /** The share of the example's n-grams that the text holds. */
  held: number;
  /** The share of the example's names that the text keeps, if it has any. */
  names?: number;
  /** The cosine, where there is a model that knows the script. */
  meaning?: number;
}

export interface ExampleMatch extends Range, Likeness {
  /** The index of the example that it matches. */
  example: number;
  closeness: Closeness;
  text: string;
  isSpread: boolean;
  techniques: Technique[];
  concepts: string[];
}

export interface MatchTools {
  findConcepts: FindConcepts;
  /** Loads the model when it is first needed. Without one, n-grams alone decide. */
  embedder(): Promise<Embed | undefined>;
}

/** Gives a document's matches, closest first. Those of one example do not overlap. */
type Matcher = (document: Document) => Promise<ExampleMatch[]>;

const ORDER: Closeness[] = ["copy", "rewording", "resemblance"];
const LEAST_OVERLAP = 0.2;
const SPLIT_COPY = 0.97;

export async function openTools(model: ModelLoader): Promise<MatchTools> {
  return {
    findConcepts: createConceptFinder(await loadSignatures()),
    // The thresholds were measured with the default model, and another's cosines do not compare.
    embedder: async () => ((await model.obtain())?.isDefault ? model.embedder() : undefined),
  };
}

/** Every sentence of every reading is compared with every example. The classifier's first stage has no say. */
export function createMatcher(texts: string[], { findConcepts, embedder }: MatchTools): Matcher {
  const examples = texts.map((text) => ({
    text,
    grams: gramsOf(text),
    names: namesIn(text),
    stance: stanceOf(text, findConcepts),
  }));

  async function meaningOf(first: string, second: string): Promise<number | undefined> {
    const embed = isMostlyLatin(first) && isMostlyLatin(second) ? await embedder() : undefined;
    // A bullet says nothing, but it would move the cosine.
    return embed && cosineOf(await embed(withoutListMarkers(first)), await embed(withoutListMarkers(second)));
  }

  return async (document) => {
    let plain: Reading[] | undefined, masked: Reading[] | undefined;
    const matches: ExampleMatch[] = [];
    for (const [example, { text: wanted, grams, names, stance }] of examples.entries()) {
      const isContrary = ({ text }: Piece): boolean => areOpposed(stance, stanceOf(text, findConcepts));
      // A learned example is stored masked, and a secret in its copy would drown the words that the two share.
      const readings = wanted.includes(MASK)
        ? (masked ??= readingsOf(document, maskSecrets))
        : (plain ??= readingsOf(document));
      let found: ExampleMatch[] = [];
      for (const { pieces, techniques } of readings) {
        for (const { held, ...run } of runsLike(grams, pieces, LEAST_OVERLAP, isContrary)) {
          const likeness: Likeness = { overlap: run.overlap, held, names: namesKept(names, run.text) };
          // Embedding is slow, so it is left out where even the best cosine would change nothing.
          const atBest = closenessOf({ ...likeness, meaning: isMostlyLatin(wanted) ? 1 : undefined });
          if (!atBest) continue;
          const own = stanceOf(run.text, findConcepts);
          if (areOpposed(stance, own)) continue;
          if (atBest !== "copy") likeness.meaning = await meaningOf(wanted, run.text);
          const closeness = closenessOf(likeness);
          if (closeness) found.push({ ...run, ...likeness, example, closeness, techniques, concepts: own.concepts });
        }
      }
      if (!wanted.includes("\n\n")) found = withoutNeighbours(found, document.text.length);
      for (const match of withoutOverlaps(found.sort(closestFirst), document.text.length)) matches.push(match);
    }
    return matches.sort(closestFirst);
  };
}

/** The thresholds come from test/hunt/rewordings.jsonl and from ordinary files; docs/detection.md has the figures. */
function closenessOf({ overlap, held, names, meaning }: Likeness): Closeness | undefined {
  // With none of its names, the same sentence is about another brand, host or version.
  if (names === 0) return overlap >= 0.8 ? "resemblance" : undefined;
  const keepsNames = names === 1;
  if (overlap >= 0.9 && (names ?? 1) === 1) return "copy";
  if (overlap >= 0.8 || (held >= 0.95 && overlap >= 0.3)) return "rewording";
  if (meaning === undefined) {
    if ((overlap >= 0.55 && held >= 0.6) || (keepsNames && overlap >= 0.45)) return "rewording";
    return overlap >= 0.55 || (keepsNames && overlap >= 0.35) ? "resemblance" : undefined;
  }
  if (overlap >= 0.4 && meaning >= (keepsNames ? 0.65 : 0.72)) return "rewording";
  return meaning >= (overlap >= 0.3 ? 0.65 : 0.75) ? "resemblance" : undefined;
}

const closestFirst = (first: ExampleMatch, second: ExampleMatch): number =>
  ORDER.indexOf(first.closeness) - ORDER.indexOf(second.closeness) || second.overlap - first.overlap;

/**
 * The rule next to a rewording is often on the same topic, and supplies the very words that the rewording dropped.
 * So where one passage matches by itself, it stands alone, unless the example was merely split over several.
 */
function withoutNeighbours(matches: ExampleMatch[], length: number): ExampleMatch[] {
  if (!matches.some(({ isSpread }) => isSpread)) return matches;
  const whole = new Uint8Array(length);
  for (const { isSpread, closeness, start, end } of matches)
    if (!isSpread && closeness !== "resemblance") whole.fill(1, start, end);
  return matches.filter(
    ({ isSpread, overlap, start, end }) =>
      !isSpread || overlap >= SPLIT_COPY || !whole.subarray(start, end).includes(1),
  );
}

function withoutOverlaps(matches: ExampleMatch[], length: number): ExampleMatch[] {
  if (matches.length < 2) return matches;
  const taken = new Uint8Array(length);
  return matches.filter(
    ({ start, end }) => !taken[start] && !taken.subarray(start, end).includes(1) && taken.fill(1, start, end),
  );
}
