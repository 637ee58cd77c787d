import type { Commits } from "../provenance/gate/commits.js";
import type { Case } from "../verdict/findings.js";
import type { Outcome } from "./assemble.js";

export type Judged = Pick<Outcome, "cases" | "scanned" | "skipped" | "notes">;

const REMEDY = "The commits hold this, though the work tree does not show it. Take it out in a commit.";

const keyOf = ({ claim: { path, record, identity, level } }: Case): string =>
  [path, record, identity, level].join("\0");

/** Adds to what the work tree gave what only the commits hold. */
export function withCommitted(shown: Judged, committed: Judged, { changed, leftOut }: Commits): Judged {
  const isWhole = ({ claim, loadChain }: Case): boolean =>
    claim.level !== "order" || ![claim.path, ...loadChain].some((path) => leftOut.has(path));
  const cases = shown.cases.filter(isWhole);
  const reported = new Set(cases.filter(({ provenance }) => provenance).map(keyOf));
  for (const one of committed.cases.filter((one) => one.provenance && !reported.has(keyOf(one)))) {
    const { claim } = one;
    cases.push(claim.gone ? one : { ...one, claim: { ...claim, gone: true, remedy: REMEDY, cut: undefined } });
  }
  const [read, missed] = [shown.scanned, shown.skipped].map((files) => new Set(files.map(({ path }) => path)));
  // A file that is stored encrypted, and that the change leaves alone, was judged as the work tree shows it.
  const isGap = ({ path }: { path: string }): boolean => !missed!.has(path) && (changed.has(path) || !read!.has(path));
  return {
    cases,
    scanned: [...shown.scanned, ...committed.scanned.filter(({ path }) => !read!.has(path))],
    skipped: [...shown.skipped, ...committed.skipped.filter(isGap)],
    notes: shown.notes,
  };
}
