import { uniq, uniqBy } from "es-toolkit";
import { groupBy } from "../core/collections.js";
import { shellQuote } from "../core/escape.js";
import type { Finding, Machine, Report } from "../core/report.js";
import { worstFirst } from "../verdict/decide.js";
import { describeCopy, type Fact, factsOf, wordingOf } from "./facts.js";
import { byHostName, hostOf, machinesByName } from "./fleet/machines.js";
import { number, plural } from "./wording.js";

export interface FindingGroup {
  /** The worst of the group, which is shown in full. */
  lead: Finding;
  /** Every copy of the payload, the lead included, oldest first. Empty if there is only the one. */
  copies: Finding[];
  /** The report's machines by name, if it has any. */
  machines: Map<string | undefined, Machine>;
}

/** In a report of many machines, where a payload may have thousands of places. */
const MOST_COPIES = 8;
const MOST_COMMANDS = 3;
const SEE_ALL = "--format html or json has them all";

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
  const machines = machinesByName(report);
  const groups = sortedWorstFirst(report.findings).flatMap((lead) => {
    const copies = copiesOf.get(lead) ?? [];
    if (shown.has(copies)) return [];
    shown.add(copies);
    return { lead, copies, machines };
  });
  // Across machines, what has spread furthest comes first.
  return machines.size > 0
    ? groups.sort((a, b) => worstFirst(a.lead, b.lead) || b.copies.length - a.copies.length)
    : groups;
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

/** The machines that have the payload, each once, by name. */
export const hostsOf = ({ lead, copies, machines }: FindingGroup): string[] =>
  uniq([...copies, lead].flatMap(({ machine }) => machines.get(machine) ?? []).map(hostOf)).sort(byHostName);

/** Where not all are listed, each wording comes before any repeat. */
function listedCopies({ copies, machines }: FindingGroup): Finding[] {
  if (machines.size === 0 || copies.length <= MOST_COPIES) return copies;
  const wordings = uniqBy(copies, ({ revealed, excerpt }) => revealed ?? excerpt);
  const listed = new Set(uniq([...wordings, ...copies]).slice(0, MOST_COPIES));
  return copies.filter((copy) => listed.has(copy));
}

export function groupFacts(group: FindingGroup): Fact[] {
  const { lead, copies } = group;
  if (copies.length === 0) return factsOf(lead);
  // A reworded copy may go after something else, and all of it has to be rotated.
  const targets = new Map(copies.flatMap((copy) => copy.targets).map((target) => [target.what, target]));
  const [hosts, listed] = [hostsOf(group), listedCopies(group)];
  const spread: Fact = { label: "machines", values: [`${hosts.join(", ")} (${number(hosts.length)})`] };
  const facts = factsOf({ ...lead, targets: [...targets.values()] }).map((fact) =>
    fact.label === "machine" && hosts.length > 1 ? spread : fact,
  );
  const lines = listed.map((copy) => describeCopy(copy, lead));
  if (listed.length < copies.length) lines.push(`and ${number(copies.length - listed.length)} more; ${SEE_ALL}`);
  return [...facts, { label: "copies", values: [`${number(copies.length)} places, oldest first`, ...lines] }];
}

/** A comment for the shell. Its names are quoted all the same, since an interactive zsh has no comments. */
function whereToRun(machine: Machine): string {
  const user = machine.user ? `, as ${shellQuote(machine.user)}` : "";
  return `# On ${shellQuote(hostOf(machine))}${user}, in ${shellQuote(machine.root)}:`;
}

/** Lines to paste. Another machine's command follows a comment that says where. */
export function groupCommands({ lead, copies, machines }: FindingGroup): string[] {
  const steps = uniqBy([lead, ...copies], ({ machine, command }) => `${machine}\0${command}`).filter(
    ({ command }) => command,
  );
  if (machines.size === 0) return steps.map(({ command }) => command);
  const left = steps.length - MOST_COMMANDS;
  return [
    ...steps.slice(0, MOST_COMMANDS).flatMap(({ machine, command }) => [whereToRun(machines.get(machine)!), command]),
    ...(left > 0 ? [`# And ${number(left)} more: ${SEE_ALL}.`] : []),
  ];
}
