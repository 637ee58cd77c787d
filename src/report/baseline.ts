import { existsSync, lstatSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { codeOf } from "../core/errors.js";
import { compareActions } from "../core/levels.js";
import { createNoveltyTest } from "../core/novelty.js";
import { isInside } from "../core/paths.js";
import type { Finding, Report } from "../core/report.js";

interface ScanReach {
  /** Absolute folders that were searched in full, so that a file which has left one is known to be gone. */
  targets: string[];
  /** The scan reported only what a change added, so silence about a finding says nothing. */
  partial?: boolean;
}

/** A database's URL means the same from every folder. */
const placeOf = (root: string, path: string): string => (/^[\w+]+:\/\//.test(path) ? path : resolve(root, path));

function isAbsent(path: string): boolean {
  try {
    return !lstatSync(path, { throwIfNoEntry: false });
  } catch (error) {
    return codeOf(error) === "ENOTDIR";
  }
}

/** Decides whether this scan shows that a finding of the baseline, which it did not repeat, has been dealt with. */
function createProof(report: Report, baseline: Report, { targets, partial }: ScanReach): (old: Finding) => boolean {
  const hashes = new Map(report.scanned.map(({ path, sha256 }) => [placeOf(report.root, path), sha256]));
  const oldHashes = new Map(baseline.scanned.map(({ path, sha256 }) => [path, sha256]));
  const gaps = report.skipped.map(({ path }) => placeOf(report.root, path));
  const lacksModel = report.skipped.some(({ code }) => code === "no-model" || code === "judge-audit");
  const standing = new Set(report.findings.map(({ path, contentHash }) => placeOf(report.root, path) + contentHash));
  // A baseline from another machine names the same files from a root that is not here.
  const root = existsSync(baseline.root) ? baseline.root : report.root;

  return (old) => {
    if (partial || lacksModel || old.removedIn || standing.has(placeOf(root, old.path) + old.contentHash)) return false;
    if (!report.judge && old.evidence.every(({ detector }) => detector === "judge" || detector === "addressing")) {
      // Only a judge could see it, so only its file's absence shows that it is gone.
      if (!isAbsent(placeOf(root, old.path)) || old.record !== undefined) return false;
    }
    const files = [old, ...old.related].map(({ path }) => ({ now: placeOf(root, path), hash: oldHashes.get(path) }));
    const wasSeen = ({ now }: { now: string }): boolean =>
      !gaps.some((gap) => isInside(gap, now)) &&
      (hashes.has(now) || (targets.some((target) => isInside(target, dirname(now))) && isAbsent(now)));
    // Text that has not changed is not fixed: a flag or the policy has only stopped reporting it.
    const hasChanged = old.record !== undefined || files.some(({ now, hash }) => hashes.get(now) !== hash);
    return files.every(wasSeen) && hasChanged;
  };
}

/** Marks each finding as new or still open, and lists what is fixed. One whose recommendation got worse is new. */
export function compareWithBaseline(report: Report, baseline: Report, reach: ScanReach): Report {
  const earlier = new Map(baseline.findings.map((finding) => [finding.id, finding]));
  const isNew = createNoveltyTest(
    baseline.findings,
    ({ id }) => [id],
    (now, old) => compareActions(now.action, old.action),
  );
  const scanned = new Set(report.scanned.map(({ path }) => placeOf(report.root, path)));
  const repeated = new Set(report.accepted.map(({ id }) => id));

  const findings = report.findings.map((finding): Finding => {
    const old = earlier.get(finding.id);
    const oldPath = old && placeOf(baseline.root, old.path);
    // Clones share ids, so a payload in a second clone of this scan could pass for the first one's.
    if (!old || (scanned.has(oldPath!) && oldPath !== placeOf(report.root, finding.path))) {
      return { ...finding, baseline: "new" };
    }
    repeated.add(old.id);
    return { ...finding, baseline: isNew(finding) ? "new" : "open" };
  });

  const missing = baseline.findings.filter(({ id }) => !repeated.has(id));
  const fixed = missing.filter(createProof(report, baseline, reach));
  const unproven = missing.length - fixed.length;
  const message = `${unproven} of the baseline's findings count as neither open nor fixed: their files are unchanged, or this scan did not check them in full.`;
  return {
    ...report,
    findings,
    notes: unproven > 0 ? [...report.notes, { message }] : report.notes,
    fixed: fixed.map(({ id, path, category }) => ({ id, path, category })),
  };
}
