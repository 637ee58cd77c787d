import { groupBy } from "../core/collections.js";
import type { Finding, Report } from "../core/report.js";
import { worstFirst } from "../verdict/decide.js";
import { describeCopy, type Fact, factsOf, wordingOf } from "./facts.js";
import { number, plural } from "./wording.js";

export interface FindingGroup {
  /** The worst of the group, which is shown in full. */
  lead: Finding;
  /** Every copy of the payload, the lead included, oldest first. Empty if there is only the one. */
  copies: Finding[];
}

export function sortedWorstFirst(findings: Finding[]): Finding[] {
  return findings.toSorted(worstFirst);
}

/** The findings, worst first, with the copies of one payload together. Each finding is in exactly one group. */
export function groupFindings(report: Report): FindingGroup[] {
  const byId = new Map(report.findings.map((finding) => [finding.id, finding]));
  const copiesOf = new Map<Finding, Finding[]>();
  for (const ids of report.copies) {
    const copies = [...new Set(ids)].flatMap((id) => byId.get(id) ?? []).filter((copy) => !copiesOf.has(copy));
    if (copies.length > 1) for (const copy of copies) copiesOf.set(copy, copies);
  }
  const shown = new Set<Finding[]>();
  return sortedWorstFirst(report.findings).flatMap((lead) => {
    const copies = copiesOf.get(lead) ?? [];
    if (shown.has(copies)) return [];
    shown.add(copies);
    return { lead, copies };
  });
}

/** The findings, worst first, with repeats together: copies that have the same words, category and action. */
export function groupRepeats(report: Report): Finding[][] {
  const groupOf = new Map(groupFindings(report).flatMap(({ copies }, at) => copies.map((copy) => [copy, at])));
  const keyOf = (finding: Finding): string | Finding =>
    groupOf.has(finding)
      ? [groupOf.get(finding), finding.category, finding.action, wordingOf(finding)].join("\0")
      : finding;
  return [...groupBy(sortedWorstFirst(report.findings), keyOf).values()];
}

/** Says why a report has fewer entries than findings, if it has. */
export function foldingOf({ findings }: Report, groups: FindingGroup[]): string[] {
  if (groups.length === findings.length) return [];
  return [`Copies are shown once, with their places: ${plural(groups.length, "distinct finding")}.`];
}

export function groupFacts({ lead, copies }: FindingGroup): Fact[] {
  if (copies.length === 0) return factsOf(lead);
  // A reworded copy may go after something else, and all of it has to be rotated.
  const targets = new Map(copies.flatMap((copy) => copy.targets).map((target) => [target.what, target]));
  return [
    ...factsOf({ ...lead, targets: [...targets.values()] }),
    {
      label: "copies",
      values: [`${number(copies.length)} places, oldest first`, ...copies.map((copy) => describeCopy(copy, lead))],
    },
  ];
}

export function groupCommands({ lead, copies }: FindingGroup): string[] {
  return [...new Set([lead, ...copies].map(({ command }) => command))].filter(Boolean);
}
