import { existsSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { MemsweepError } from "../core/errors.js";
import { shellQuote } from "../core/escape.js";
import { reportPath } from "../core/paths.js";
import { findWorkTree } from "../git/repository.js";
import { updateJson } from "../state/store.js";
import { today } from "./exceptions.js";
import { parsePolicy, projectPolicyPath, userPolicyPath } from "./load.js";
import { type Acceptance, type PolicyData, policySchema } from "./schema.js";

export interface AcceptOptions {
  cwd: string;
  reason: string;
  until?: string;
  policy?: string;
}

const MOST_NAMED = 5;

export const isFindingId = (text: string): boolean => /^[0-9a-f]{8,64}$/.test(text);

/** Creates the policy if there is none. One that is not valid is left alone. */
export function updatePolicy(path: string, change: (policy: PolicyData) => PolicyData): Promise<void> {
  return updateJson(path, async (bytes) => change(bytes ? await parsePolicy(bytes, path) : { version: 1 }));
}

/** Adds acceptances to a policy, in place of earlier ones for these ids. Returns what to tell the user. */
export async function accept(
  findings: Pick<Acceptance, "id" | "path" | "folder">[],
  { cwd, reason, until, policy }: AcceptOptions,
): Promise<string[]> {
  const byId = new Map(findings.map((finding) => [finding.id, finding]));
  const ids = [...byId.keys()];
  const malformed = ids.find((id) => !isFindingId(id));
  if (malformed !== undefined) throw new MemsweepError(`"${malformed}" is not a finding's id; copy it from the report`);
  if (!reason.trim()) throw new MemsweepError("--reason must say why the finding is harmless");
  if (!policySchema.safeParse({ accepted: [{ id: ids[0], reason, until }] }).success) {
    throw new MemsweepError(`--until ${until} is not a date written as YYYY-MM-DD`);
  }
  if (until !== undefined && until < today()) throw new MemsweepError(`--until ${until} is in the past`);

  const path = policy === undefined ? userPolicyPath() : resolve(cwd, policy);
  const top = findWorkTree(cwd);
  const isShared = top !== undefined && findWorkTree(dirname(path)) === top;
  await updatePolicy(path, (data) => ({
    ...data,
    accepted: [
      ...(data.accepted ?? []).filter(({ id }) => !byId.has(id)),
      // The user's own policy serves every project, and a scan of one must not call another's entries stale.
      ...[...byId.values()].map(({ folder, ...finding }) => ({
        ...finding,
        reason,
        until,
        folder: policy === undefined ? folder : undefined,
      })),
    ],
  }));

  const what = ids.length > MOST_NAMED ? `${ids.length} findings` : ids.join(", ");
  const lines = [`accepted ${what} in ${reportPath(cwd, path)}${until ? `, until ${until}` : ""}`];
  const shared = projectPolicyPath(top ?? cwd);
  if (isShared) lines.push("--since and --staged honour it once their base holds it");
  else if (policy === undefined && existsSync(shared)) {
    lines.push(`to accept it for --since and --staged, add --policy ${shellQuote(reportPath(cwd, shared))}`);
  }
  return lines;
}
