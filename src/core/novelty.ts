import { append } from "./collections.js";

/**
 * The one rule for "is it new?", which the gate, `--baseline` and the hook share: something is old only if it was there
 * before under one of its keys, and has not got worse since. `compare` is positive where its first argument is worse.
 */
export function createNoveltyTest<T>(
  before: T[],
  keysOf: (item: T) => string[],
  compare: (now: T, before: T) => number,
): (item: T, keys?: string[]) => boolean {
  const known = new Map<string, T[]>();
  for (const item of before) for (const key of keysOf(item)) append(known, key, item);
  return (item, keys = keysOf(item)) => !keys.some((key) => known.get(key)?.some((old) => compare(item, old) <= 0));
}
