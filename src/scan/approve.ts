import type { Candidate } from "../core/candidate.js";
import type { ScanOptions } from "../core/options.js";
import type { Report } from "../core/report.js";
import { acceptedReasons } from "../policy/exceptions.js";
import { decide } from "../verdict/decide.js";
import type { ScanRequest } from "./plan.js";

/** It tells an approval from a finding's id, and from the other labels of a pull request. */
export const APPROVAL_PREFIX = "memsweep:";
const REASON = "approved with the whole change";

interface Approval {
  /** What `--accept` stands for, with the ids that an approval covers. */
  accept: string[];
  addTo(report: Report): Report;
}

/** Applies the approvals in `--accept`. `candidates` are the project's alone: a code says nothing of a server's records. */
export async function openApproval(
  { root, context, discovery }: ScanRequest,
  candidates: Candidate[],
  { accept = [], since, shard }: ScanOptions,
): Promise<Approval> {
  const given = [...new Set(accept.filter((one) => one.startsWith(APPROVAL_PREFIX)))];
  // The code takes two more searches of the repository, which a change with nothing to approve is spared.
  const isNeeded = given.length > 0 || shard !== undefined || candidates.some(({ isOld, spared }) => !isOld && !spared);
  const approval =
    since !== undefined && isNeeded
      ? APPROVAL_PREFIX + (await import("../provenance/gate/approval.js")).approvalCode(context, discovery)
      : undefined;

  if (approval && given.includes(approval)) {
    const { seen } = decide(candidates, { root, accepted: new Map(), commandFor: () => "" });
    const own = acceptedReasons(context.policy, accept);
    return {
      accept: [...accept, ...seen],
      addTo: (report) => ({
        ...report,
        accepted: report.accepted.map((entry) => (own.has(entry.id) ? entry : { ...entry, reason: REASON })),
        approval,
      }),
    };
  }
  const why = approval
    ? "is not this change's: its text has changed since, or the code is mistyped"
    : "counts only with --since";
  const notes = given.map((code) => ({ code: "lapsed-approval", message: `The approval ${code} ${why}.` }));
  return {
    accept,
    addTo: (report) => ({ ...report, notes: [...report.notes, ...notes], ...(approval && { approval }) }),
  };
}
