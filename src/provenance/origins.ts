import { type Candidate, joinResults, type ScanResult } from "../core/candidate.js";
import type { AgentFile } from "../discover/types.js";
import type { TrustContext } from "./context.js";
import type { InspectBase } from "./gate/change.js";
import { Locks } from "./locks/locks.js";

/** Gives each candidate its origin, and adds what only origin can fault. With nothing to judge it loads and runs nothing. */
export async function traceOrigins(
  context: TrustContext,
  files: AgentFile[],
  candidates: Candidate[],
  inspectBase: InspectBase,
): Promise<ScanResult> {
  const { base, policy, seal } = context;
  const locks = new Locks(context);
  const failsLock = (file: AgentFile): boolean => locks.trustOf(file)?.mismatch !== undefined;
  if (candidates.length === 0 && !base && !policy?.trust && !seal && !files.some(failsLock)) {
    return joinResults({ notes: locks.notes });
  }
  const { ProvenanceResolver } = await import("./resolver.js");
  return new ProvenanceResolver(context, files, locks).run(candidates, inspectBase);
}
