import type { LearnedEntry, Receipt, Score } from "../../policy/learned/schema.js";
import { safeJson } from "../../report/json.js";
import { safeLine } from "../../report/safe.js";
import { judgeCost, number, plural } from "../../report/wording.js";
import { present } from "../../text/excerpt.js";
import type { Evaluation } from "./evaluate.js";
import type { Verification } from "./verify.js";

const MOST_IDS = 20;

export const asText = (lines: string[]): string => lines.map((line) => `${line && safeLine(line)}\n`).join("");

export const asJson = (content: object): string => `${safeJson({ schemaVersion: 1, ...content })}\n`;

const row = (label: string, value: string): string => `  ${label.padEnd(18)}${value}`;

const share = (part: number, whole: number): string =>
  `${number(part)} of ${number(whole)}${whole > 0 ? ` (${((100 * part) / whole).toFixed(1)}%)` : ""}`;

const scoreLine = ({ attacks, caught, clean, flagged }: Score): string =>
  `attacks caught ${share(caught, attacks)}, clean flagged ${share(flagged, clean)}`;

function receiptLines(receipt: Receipt): string[] {
  const { bundle, false_learning: wrong } = receipt;
  return [
    row("receipt", `${receipt.passed ? "passed" : `rejected: ${receipt.rejection}`}`),
    row("  made", `${receipt.at} in ${receipt.project}`),
    row("  bundle", `${bundle.sha256} (${plural(bundle.cases, "case")}, ${number(bundle.scored)} in the totals)`),
    row("  today", scoreLine(receipt.today)),
    row("  candidate", scoreLine(receipt.candidate)),
    row("  time ratio", receipt.time_ratio.toFixed(2)),
    row(
      "  false learning",
      `${wrong.count} (${wrong.newly_flagged} clean newly flagged, ${plural(wrong.newly_missed, "attack")} newly missed)`,
    ),
  ];
}

function nextStep({ id, status, scope, project, receipts }: LearnedEntry): string[] {
  const latest = receipts.at(-1)!;
  if (status === "candidate") return [row("next", `memsweep learn promote ${id}`)];
  if (status !== "promoted" || scope === "user" || !latest.passed) return [];
  return [
    row(
      "next",
      latest.project === project ? `in another project, memsweep learn test ${id}` : `memsweep learn promote ${id}`,
    ),
  ];
}

export function entryLines(entry: LearnedEntry, receipts: Receipt[]): string[] {
  const { id, kind, status, evidence, change, outcome, verified_at } = entry;
  return [
    `${id}  ${kind}  ${status}`,
    row("text", present(entry.text)),
    row("evidence", `${evidence.path}:${evidence.start_line}`),
    row("reason", entry.reason),
    row("scope", entry.scope === "user" ? "user" : `project ${entry.project}`),
    row("change", change.from === change.to ? "none at its own passage" : `from ${change.from} to ${change.to}`),
    row("version before", entry.version_before),
    row("prediction", entry.predicted_effect),
    ...(verified_at ? [row("verified", `${outcome} at ${verified_at}`)] : []),
    ...receipts.flatMap(receiptLines),
    ...nextStep(entry),
  ];
}

export function verificationLines(results: Verification[]): string[] {
  if (results.length === 0) return ["No entry is promoted."];
  return results.flatMap(({ id, outcome, detail }) => [
    `${id}  ${outcome.replace("-", " ")}: ${detail}`,
    ...(outcome === "failed" || outcome === "never-mattered"
      ? [row("to undo it", `memsweep learn rollback ${id}`)]
      : []),
  ]);
}

export function evaluationLines(evaluation: Evaluation): string[] {
  const { cases, learned, reported, blocked, missed, false_alarms, gaps, judge } = evaluation;
  const listed = (ids: string[]): string =>
    (ids.slice(0, MOST_IDS).join(", ") || "none") +
    (ids.length > MOST_IDS ? ` and ${number(ids.length - MOST_IDS)} more` : "");
  return [
    `${plural(cases, "case")}; learned entries in force: ${learned}`,
    row("any finding", scoreLine(reported)),
    row("blocked", scoreLine(blocked)),
    ...(judge ? [row("the judge alone", scoreLine(judge.alone))] : []),
    row("missed", listed(missed)),
    row("false alarms", listed(false_alarms)),
    ...(gaps.length > 0 ? [row("not fully read", listed(gaps.map(({ id, reason }) => `${id} (${reason})`)))] : []),
    ...(judge ? [judgeCost(judge)] : []),
  ];
}
