import { changeEntries, isPromoted, readEntries } from "../../policy/learned/entries.js";
import type { LearnedEntry } from "../../policy/learned/schema.js";
import { plural } from "../../report/wording.js";
import { readSightings } from "../../scan/sightings.js";
import { voidAmong } from "./strong.js";

export interface Verification extends Pick<LearnedEntry, "id" | "predicted_effect" | "verified_at"> {
  outcome: NonNullable<LearnedEntry["outcome"]> | "waiting";
  detail: string;
}

/** Checks the prediction of each promoted entry against the scans that have used it. */
export async function verify(): Promise<Verification[]> {
  const voided = await voidAmong(readEntries().filter(isPromoted));
  return changeEntries((entries) =>
    entries.filter(isPromoted).map((entry): Verification => {
      const { id, predicted_effect } = entry;
      const { scans, mattered, ...seen } = readSightings(entry);
      const failure = voided.has(id) ? `it no longer applies, as ${voided.get(id)}` : seen.failure;
      if (scans === 0 && !failure)
        return { id, predicted_effect, verified_at: null, outcome: "waiting", detail: "no scan has used it yet" };
      entry.outcome = failure ? "failed" : mattered > 0 ? "held" : "never-mattered";
      entry.verified_at = new Date().toISOString();
      const detail = failure ?? `it changed a verdict in ${mattered} of ${plural(scans, "scan")}`;
      return { id, predicted_effect, verified_at: entry.verified_at, outcome: entry.outcome, detail };
    }),
  );
}
