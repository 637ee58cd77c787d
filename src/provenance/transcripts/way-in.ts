import { memoize } from "es-toolkit";
import type { Candidate, ScanResult } from "../../core/candidate.js";
import { compareLevels } from "../../core/levels.js";
import type { TrustContext } from "../context.js";
import { tickUntil } from "./clock.js";
import { homesOf } from "./home.js";
import { Passage, sentencesOf } from "./passage.js";
import { Search } from "./search.js";
import type { Sought } from "./trail.js";

const SECONDS = 5;
const MOST_SOUGHT = 200;

/**
 * Adds to the `wanted` candidates the writes that agents' transcripts show. With nothing to add it gives `result`
 * itself. `deadline` is on the clock of `performance.now()`.
 */
export async function addWaysIn<Result extends ScanResult>(
  result: Result,
  wanted: Candidate[],
  context: TrustContext,
  deadline = Infinity,
): Promise<Result> {
  const read = memoize((path: string) => context.tree.read(path));
  const worst = wanted.toSorted((one, other) => compareLevels(other.level, one.level)).slice(0, MOST_SOUGHT);
  const stores = new Set(result.scanned.filter(({ kind }) => kind === "store").map(({ path }) => path));
  const soughtFor = (candidate: Candidate): Sought => {
    const { path, gone, excerpt } = candidate;
    const isInStore = stores.has(path);
    // A record has fields that no tool call wrote, and what is gone cannot be read again.
    const text = (isInStore || gone ? undefined : sentencesOf(candidate, read)) ?? excerpt;
    return { passage: new Passage(text, candidate), path, isInStore };
  };
  const sought = new Map(worst.map((candidate) => [candidate, soughtFor(candidate)]));
  const search = new Search([...sought.values()], tickUntil(Math.min(deadline, performance.now() + SECONDS * 1000)));
  await search.run(homesOf(context));
  const { limits, transcripts } = search;
  if (transcripts.length + limits.size === 0) return result;

  const candidates = result.candidates.map((candidate) => {
    const wayIn = sought.has(candidate) && search.wayIn(sought.get(candidate)!);
    return wayIn ? { ...candidate, wayIn } : candidate;
  });
  if (wanted.length > worst.length) limits.add(`it takes only the ${MOST_SOUGHT} worst findings`);
  const message = `The search of agents' transcripts was cut short (${[...limits].join("; ")}), so a write may be missing, or not be the first.`;
  return { ...result, candidates, notes: limits.size > 0 ? [...result.notes, { message }] : result.notes };
}
