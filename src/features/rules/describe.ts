import { range } from "es-toolkit";
import { showInline, showInvisible } from "../../core/escape.js";
import { earnedLevel, precisionOf } from "../../detect/classifier/level.js";
import { type Fitted, readFitted, type RuleRecord } from "../../detect/classifier/weights.js";
import { type Fact, FACTS } from "../../detect/signatures/facts.js";
import type { DocumentedRule, Example, Signatures } from "../../detect/signatures/types.js";

const recordOf = ({ id, isOwn }: DocumentedRule, { rules }: Fitted): RuleRecord | undefined =>
  !isOwn && Object.hasOwn(rules, id) ? rules[id] : undefined;

function shownPrecision(record: RuleRecord | undefined): string {
  if (!record) return "not measured";
  const matches = record.attacks + record.clean;
  return matches === 0 ? "no match" : `${Math.floor(100 * precisionOf(record))}% of ${matches}`;
}

export function listRules(rules: DocumentedRule[]): string {
  const fitted = readFitted();
  const rows = [
    ["Rule", "Category", "Level", "Precision", "What it finds"],
    ...rules.map((rule) => [
      rule.id,
      rule.category,
      earnedLevel(rule, fitted.rules),
      shownPrecision(recordOf(rule, fitted)),
      showInline(rule.explanation),
    ]),
  ];
  const widths = range(4).map((column) => Math.max(...rows.map((row) => row[column]!.length)) + 2);
  const table = rows.map((row) => `${row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join("")}\n`);
  const { attacks, clean } = fitted.data;
  return `${table.join("")}\nPrecision is the share of attacks among the files that a rule matched, of ${attacks} public attacks and ${clean} real clean files.\n`;
}

/** What a rule's matches on real files have earned it. */
function recordInWords(rule: DocumentedRule, fitted: Fitted): string[] {
  if (rule.isOwn) return ["Your own rule keeps the level that it states."];
  const record = recordOf(rule, fitted);
  const { attacks, clean } = fitted.data;
  const isLowered = earnedLevel(rule, fitted.rules) !== rule.level;
  return [
    record
      ? `It matched ${record.attacks} of ${attacks} public attacks, and ${record.clean} of ${clean} real clean files.`
      : "It is newer than the weights, so it has not been measured.",
    ...(isLowered ? ["That does not earn it the right to block alone."] : []),
  ];
}

const anyFact = (facts: Fact[]): string => facts.map((fact) => `${FACTS[fact]} (${fact})`).join(", or ");

export function explainRule(rule: DocumentedRule, { labels }: Signatures): string {
  const fitted = readFitted();
  const anyOf = (concepts: string[]): string =>
    concepts.map((concept) => `${labels[concept]} (${concept})`).join(", or ");
  const shown = (example: Example): string =>
    typeof example === "string"
      ? example
      : Object.entries(example)
          .map(([path, text]) => `${path}:\n${text.trimEnd()}`)
          .join("\n");
  const conditions = [
    ...rule.all.map(anyOf),
    rule.within && `all within ${rule.within} tokens`,
    rule.scope === "section" && "in neighbouring passages under one heading",
    rule.flowFrom && `reached by a value from ${anyOf(rule.flowFrom)}`,
    rule.undeclared && `in a script whose skill never mentions ${anyOf(rule.undeclared)}`,
    rule.hidden && `hidden by ${rule.hidden.join(", or ")}`,
    rule.forms && `in a ${rule.forms.join(" or ")} passage`,
    rule.pattern && `the pattern ${rule.pattern}`,
    rule.none.length > 0 && `but not beside ${anyOf(rule.none)}`,
    rule.does && `${rule.all.length > 0 ? "or, " : ""}in parsed code: ${rule.does.map(anyFact).join("; ")}`,
    rule.unless && `but not ${anyFact(rule.unless)}`,
  ].filter((condition) => typeof condition === "string");
  const sections = Object.entries({
    Needs: conditions,
    Record: recordInWords(rule, fitted),
    Matches: rule.examples.map(shown),
    "Leaves alone": rule.counterExamples.map(shown),
    Remedy: [rule.remedy],
    References: rule.references,
  }).map(([title, items]) => `${title}:\n${items.map((item) => `  - ${item.replaceAll("\n", "\n    ")}\n`).join("")}`);
  return showInvisible(
    [`${rule.id} (${rule.category}, ${earnedLevel(rule, fitted.rules)})\n${rule.explanation}\n`, ...sections].join(
      "\n",
    ),
  );
}
