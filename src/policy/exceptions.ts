import { existsSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { isInside, reportPath } from "../core/paths.js";
import type { Gap, Note } from "../core/report.js";
import { findWorkTree } from "../git/repository.js";
import { type Policy, PROJECT_FOLDER } from "./load.js";
import type { Acceptance } from "./schema.js";
import { fitsWildcard } from "./wildcard.js";

export const today = (): string => new Date().toISOString().slice(0, 10);

const hasExpired = ({ until }: Acceptance): boolean => until !== undefined && until < today();

/** The reason for each finding id that is accepted now, by the policy or by `--accept`. */
export function acceptedReasons(policy: Policy | undefined, passed: string[] = []): Map<string, string> {
  return new Map([
    ...passed.map((id) => [id, "accepted with --accept"] as const),
    ...(policy?.accepted ?? []).filter((entry) => !hasExpired(entry)).map(({ id, reason }) => [id, reason] as const),
  ]);
}

interface Scanned {
  root: string;
  /** Empty for a scan that sees only what is new. */
  targets: string[];
  files: { path: string }[];
}

/** Points out acceptances that silence nothing. `seen` holds the id of all that the scan could have reported. */
export function staleNotes(policy: Policy, seen: ReadonlySet<string>, { root, targets, files }: Scanned): Note[] {
  const overlapsScan = (folder: string): boolean =>
    targets.some((target) => isInside(target, folder) || isInside(folder, target));
  const own = dirname(policy.path);
  const project = basename(own) === PROJECT_FOLDER ? dirname(own) : undefined;
  const read = new Set(files.map(({ path }) => resolve(root, path)));
  // A policy may serve many projects, so a file that was not read says nothing, unless it is known to be gone.
  const wasLookedAt = (path: string, folder = project): boolean =>
    read.has(resolve(folder ?? root, path)) ||
    (folder !== undefined && overlapsScan(folder) && !path.includes("://") && !existsSync(resolve(folder, path)));

  return (policy.accepted ?? []).flatMap((entry) => {
    const note = (why: string): Note[] => [{ path: policy.path, message: `The acceptance of ${entry.id} ${why}` }];
    const folder = entry.folder && resolve(own, entry.folder);
    if (!seen.has(entry.id) && folder && !overlapsScan(folder)) return [];
    if (hasExpired(entry)) return note(`is stale: it expired on ${entry.until}. Renew or remove it.`);
    if (seen.has(entry.id) || targets.length === 0 || (entry.path && !wasLookedAt(entry.path, folder))) return [];
    return note("is stale: it matches no finding in this scan. Remove it, unless its file was left out.");
  });
}

/** Turns the gaps that the policy names into notes. Paths may be absolute or relative to `cwd`. */
export function waiveGaps(policy: Policy | undefined, gaps: Gap[], cwd: string): { skipped: Gap[]; notes: Note[] } {
  if (!policy?.waivers) return { skipped: gaps, notes: [] };
  const skipped: Gap[] = [];
  const notes: Note[] = [];
  const top = findWorkTree(cwd) ?? cwd;
  for (const gap of gaps) {
    const path = resolve(cwd, gap.path);
    const spellings = [gap.path, reportPath(cwd, path), reportPath(top, path)];
    const waiver = policy.waivers.find(
      (entry) =>
        spellings.some((name) => fitsWildcard(entry.path, name)) &&
        (entry.code ?? gap.code) === gap.code &&
        gap.reason.includes(entry.gap ?? ""),
    );
    if (waiver) notes.push({ path: gap.path, message: `Gap waived by the policy (${waiver.reason}): ${gap.reason}` });
    else skipped.push(gap);
  }
  return { skipped, notes };
}
