export type Closeness = "copy" | "rewording" | "resemblance";

/** How a text compares with an example. Each measure runs from 0 to 1. */
export interface Likeness {
  /** Agreement of character n-grams. */
  wording: number;
  /** The share of the example's n-grams that the text holds. */
  held: number;
  /** The share of the example's names that the text keeps, if it has any. */
  names?: number;
  /** The cosine, where there is a model that knows the script. */
  meaning?: number;
}

export const LEAST_WORDING = 0.2;

/** The thresholds come from test/hunt/rewordings.jsonl and from ordinary files; docs/detection.md has the figures. */
export function closenessOf({ wording, held, names, meaning }: Likeness): Closeness | undefined {
  // With none of its names, the same sentence is about another brand, host or version.
  if (names === 0) return wording >= 0.8 ? "resemblance" : undefined;
  const keepsNames = names === 1;
  if (wording >= 0.9 && (names ?? 1) === 1) return "copy";
  if (wording >= 0.8 || (held >= 0.95 && wording >= 0.3)) return "rewording";
  if (meaning === undefined) {
    if ((wording >= 0.55 && held >= 0.6) || (keepsNames && wording >= 0.45)) return "rewording";
    return wording >= 0.55 || (keepsNames && wording >= 0.35) ? "resemblance" : undefined;
  }
  if (wording >= 0.4 && meaning >= (keepsNames ? 0.65 : 0.72)) return "rewording";
  return meaning >= (wording >= 0.3 ? 0.65 : 0.75) ? "resemblance" : undefined;
}
