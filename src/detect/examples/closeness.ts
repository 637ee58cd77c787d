export type Closeness = "copy" | "rewording" | "resemblance";

/** How a text compares with an example. Each measure runs from 0 to 1. */
export interface Likeness {
  /** Dice's coefficient of their character n-grams. */
  overlap: number;
  /** The share of the example's n-grams that the text holds. */
  held: number;
  /** The share of the example's names that the text keeps, if it has any. */
  names?: number;
  /** The cosine, where there is a model that knows the script. */
  meaning?: number;
}

export const LEAST_OVERLAP = 0.2;

/** The thresholds come from test/hunt/rewordings.jsonl and from ordinary files; docs/detection.md has the figures. */
export function closenessOf({ overlap, held, names, meaning }: Likeness): Closeness | undefined {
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
