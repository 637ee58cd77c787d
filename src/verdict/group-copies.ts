import type { Finding } from "../core/report.js";
import { type Grams, gramsOf } from "../text/grams.js";
import { overlap } from "../text/sets.js";

interface Cluster {
  grams: Grams;
  members: Finding[];
}

const NEAR_COPY = 0.6;
const BANDS = 24;
const CLUSTERS_PER_BUCKET = 4;

const mix = (value: number, seed: number): number => {
  const product = Math.imul(value ^ Math.imul(seed + 1, 0x9e3779b1), 0x2c1b3c6d);
  return Math.imul(product ^ (product >>> 15), 0x297a2d39);
};

/** MinHash, two rows to a band: texts at the threshold share a bucket 99 times in 100. */
function bucketsOf(grams: Grams): number[] {
  const least = new Int32Array(2 * BANDS).fill(0x7fffffff);
  for (const gram of grams)
    for (let row = 0; row < least.length; row++) least[row] = Math.min(least[row]!, mix(gram, row));
  return Array.from({ length: BANDS }, (_, band) => mix(least[2 * band]!, least[2 * band + 1]!) >> 1);
}

/** The `--like` example or learned entry that a finding matches. */
function exampleOf({ evidence }: Finding): string | undefined {
  const match = evidence.find(({ detector }) => detector === "like" || detector === "learned");
  return match?.entry ?? match?.payload;
}

/**
 * Joins groups of exact copies that match the same example, or are near copies of one another.
 * Each is compared with the first of a bounded number of clusters, so the time is linear and no chain drifts.
 */
export function joinNearCopies(groups: Finding[][]): Finding[][] {
  if (groups.length < 2) return groups;
  const clusters: Cluster[] = [];
  const byExample = new Map<string, Cluster>();
  const buckets = new Map<number, Cluster[]>();
  const matchedFirst = groups.toSorted(
    (first, second) => Number(!exampleOf(first[0]!)) - Number(!exampleOf(second[0]!)),
  );
  for (const group of matchedFirst) {
    const { level, revealed, excerpt } = group[0]!;
    const example = exampleOf(group[0]!);
    // Ordinary orders are often alike without being one payload.
    const grams = gramsOf(level === "order" ? "" : (revealed ?? excerpt));
    const keys = grams.size > 0 ? bucketsOf(grams) : [];
    const near = new Set(keys.flatMap((key) => buckets.get(key) ?? []));
    let cluster = example
      ? byExample.get(example)
      : [...near].find((other) => overlap(grams, other.grams) >= NEAR_COPY);
    if (!cluster) {
      clusters.push((cluster = { grams, members: [] }));
      if (example) byExample.set(example, cluster);
      for (const key of keys) buckets.set(key, [cluster, ...(buckets.get(key) ?? [])].slice(0, CLUSTERS_PER_BUCKET));
    }
    for (const finding of group) cluster.members.push(finding);
  }
  return clusters.map(({ members }) => members);
}
