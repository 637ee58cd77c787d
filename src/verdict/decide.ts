import { isAbsolute } from "node:path";
import { omit } from "es-toolkit";
import type { Candidate } from "../core/candidate.js";
import { groupBy } from "../core/collections.js";
import { compareActions } from "../core/levels.js";
import { reportPath } from "../core/paths.js";
import type { Action, Finding, Place, Provenance, Report } from "../core/report.js";
import { joinNearCopies } from "./group-copies.js";
import { groupOrders } from "./group-orders.js";
import { createIds } from "./ids.js";
import { indicatorList } from "./indicators.js";
import { withLeftovers } from "./leftovers.js";
import { ownerCounts, shownOwner } from "./owners.js";
import { actionFor } from "./table.js";

export interface DecisionRules {
  root: string;
  /** The reason for each accepted id. */
  accepted: Map<string, string>;
  commandFor(finding: Omit<Finding, "command">, skill?: string): string;
  /** When a finding's file last changed. It orders copies whose origin has no date. */
  changedAt?(finding: Finding): number | undefined;
}

const UNKNOWN: Provenance = { trust: "unknown", reason: "nothing says who wrote it" };

/** A change to the rules themselves, or to an installed skill, is pointed out whoever made it. */
const ALWAYS_SHOWN = ["policy-change", "removed-rule", "lock-mismatch"];

const actionOf = ({ category, level, provenance = UNKNOWN }: Candidate): Action | undefined =>
  ALWAYS_SHOWN.includes(category) ? "review" : actionFor(level, provenance);

export const worstFirst = (first: Finding, second: Finding): number => compareActions(second.action, first.action);

export const byPlace = (first: Place, second: Place): number =>
  Number(first.path > second.path) - Number(first.path < second.path) ||
  (first.startByte ?? 0) - (second.startByte ?? 0);

/** Applies the verdict table and the acceptances. `seen` holds every id, reported or not. */
export function decide(
  candidates: Candidate[],
  { root, accepted, commandFor, changedAt }: DecisionRules,
): Pick<Report, "findings" | "accepted" | "copies" | "owners" | "indicators"> & {
  seen: Set<string>;
  families: Map<string, string>;
  positions: Map<string, number>;
} {
  const shown = (path: string): string => (isAbsolute(path) ? reportPath(root, path) : path);
  const idOf = createIds();
  const findings: Finding[] = [];
  const silenced: Report["accepted"] = [];
  const families = new Map<string, string>();
  const positions = new Map<string, number>();

  const identified = withLeftovers(candidates)
    .filter(({ spared }) => !spared)
    .sort(byPlace)
    .map((candidate) => ({ id: idOf(candidate), candidate }));
  const reported = groupOrders(
    identified.filter(({ candidate }) => !candidate.isOld && !candidate.isCleared && actionOf(candidate)),
    (id) => accepted.has(id),
    idOf,
  );
  const seen = new Set([...identified, ...reported].map(({ id }) => id));

  for (const { id, candidate } of reported) {
    const {
      family,
      skill,
      provenance = UNKNOWN,
      loadChain,
      wholeSkill,
      owner,
      position,
      ...content
    } = omit(candidate, ["identity", "spared", "isOld", "isCleared", "isDoubted"]);
    const action = actionOf(candidate)!;
    const path = shown(content.path);
    if (position !== undefined) positions.set(id, position);
    if (accepted.has(id)) {
      silenced.push({ id, path, reason: accepted.get(id)! });
      continue;
    }
    const related = content.related.map((place) => ({ ...place, path: shown(place.path) }));
    const whole = wholeSkill && action !== "review" ? { wholeSkill: shown(wholeSkill) } : {};
    const facts = { id, ...content, path, related, action, provenance, loadChain: loadChain.map(shown), ...whole };
    const finding = { ...facts, ...shownOwner(owner), command: commandFor(facts, skill && shown(skill)) };
    findings.push(finding);
    families.set(id, family);
  }

  const copies = copiesOf(findings, ({ id }) => families.get(id)!, changedAt);
  return {
    findings: findings.sort(worstFirst),
    accepted: silenced,
    copies,
    ...ownerCounts(findings),
    ...indicatorList(findings),
    seen,
    families,
    positions,
  };
}

export function copiesOf(
  findings: Finding[],
  familyOf: (finding: Finding) => string,
  changedAt?: DecisionRules["changedAt"],
): string[][] {
  return joinNearCopies([...groupBy(findings, familyOf).values()])
    .filter((group) => group.length > 1)
    .map((group) => oldestFirst(group, changedAt));
}

/** What has no date yet, such as an uncommitted line, is the newest. */
function oldestFirst(group: Finding[], changedAt: DecisionRules["changedAt"]): string[] {
  return group
    .map((finding) => ({
      finding,
      time:
        Date.parse(finding.provenance.date ?? finding.wayIn?.time ?? "") ||
        changedAt?.(finding) ||
        Number.MAX_SAFE_INTEGER,
    }))
    .sort((first, second) => first.time - second.time || byPlace(first.finding, second.finding))
    .map(({ finding }) => finding.id);
}
