import type { ScanResult } from "../core/candidate.js";
import type { Finding } from "../core/report.js";
import type { TrustContext } from "../provenance/context.js";

/** The other faults of origin are no text that was written. */
const isWritten = ({ level, category }: Finding): boolean => level !== "order" || category === "standing-order";

/**
 * Adds the way in to those candidates that made findings and lie where an agent here can write, which `local` holds.
 * With none, it loads and reads nothing, and gives `result` itself.
 */
export async function traceWaysIn<Result extends ScanResult>(
  result: Result,
  findings: Finding[],
  { local, context, deadline }: { local: ScanResult[]; context: TrustContext; deadline?: number },
): Promise<Result> {
  const hashes = new Set(findings.filter(isWritten).map(({ contentHash }) => contentHash));
  const paths = new Set(local.flatMap(({ candidates }) => candidates.map(({ path }) => path)));
  const wanted = result.candidates.filter(({ path, contentHash }) => paths.has(path) && hashes.has(contentHash));
  if (wanted.length === 0) return result;
  return (await import("../provenance/transcripts/way-in.js")).addWaysIn(result, wanted, context, deadline);
}
