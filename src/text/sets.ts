export function countShared<T>(first: Set<T>, second: Set<T>): number {
  if (first.size > second.size) return countShared(second, first);
  let shared = 0;
  for (const item of first) if (second.has(item)) shared++;
  return shared;
}

/** Dice's coefficient, from 0 to 1. */
export const overlap = <T>(first: Set<T>, second: Set<T>): number =>
  (2 * countShared(first, second)) / (first.size + second.size || 1);

/** The difference of two multisets: what is left of `items` once each of `others` has cancelled one. */
export function surplus<T>(items: T[], others: T[]): T[] {
  const spare = new Map<T, number>();
  for (const other of others) spare.set(other, (spare.get(other) ?? 0) + 1);
  return items.filter((item) => spare.set(item, (spare.get(item) ?? 0) - 1).get(item)! < 0);
}
