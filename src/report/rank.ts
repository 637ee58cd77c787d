import { partition } from "es-toolkit";
import { groupBy } from "../core/collections.js";
import { compareLevels } from "../core/levels.js";
import type { Finding, Report } from "../core/report.js";
import { worstFirst } from "../verdict/decide.js";
import { type FailOn, gatedFindings } from "./gate.js";

/** Of what only its origin faults, these outweigh any one order, the last the most. */
const WEIGHTY = ["lock-mismatch", "removed-rule", "policy-change"];

const mostSeriousFirst = (first: Finding, second: Finding): number =>
  worstFirst(first, second) ||
  compareLevels(second.level, first.level) ||
  WEIGHTY.indexOf(second.category) - WEIGHTY.indexOf(first.category) ||
  second.confidence - first.confidence;

/** For a place with room for only a few: the findings that fail the gate and the others, each most serious first. */
export function rankFindings(report: Report, failOn?: FailOn): [failing: Finding[], others: Finding[]] {
  const gated = new Set(gatedFindings(report, failOn));
  // Among equals the files take turns, so that hundreds of findings in one do not bury another's.
  const byFile = groupBy(report.findings, (finding) => [gated.has(finding), finding.category, finding.path].join());
  const turns = new Map([...byFile.values()].flatMap((own) => own.map((finding, turn) => [finding, turn])));
  const ranked = report.findings.toSorted(
    (first, second) => mostSeriousFirst(first, second) || turns.get(first)! - turns.get(second)!,
  );
  return partition(ranked, (finding) => gated.has(finding));
}
