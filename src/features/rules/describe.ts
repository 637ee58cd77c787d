import { showInline, showInvisible } from "../../core/escape.js";
import { type Fact, FACTS } from "../../detect/signatures/facts.js";
import type { DocumentedRule, Example, Signatures } from "../../detect/signatures/types.js";

export function listRules(rules: DocumentedRule[]): string {
  const width = (key: "id" | "category"): number => Math.max(...rules.map((rule) => rule[key].length)) + 2;
  const line = ({ id, category, level, explanation }: DocumentedRule): string =>
    `${id.padEnd(width("id"))}${category.padEnd(width("category"))}${level.padEnd(12)}${showInline(explanation)}\n`;
  return rules.map(line).join("");
}

const anyFact = (facts: Fact[]): string => facts.map((fact) => `${FACTS[fact]} (${fact})`).join(", or ");

export function explainRule(rule: DocumentedRule, { labels }: Signatures): string {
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
    Matches: rule.examples.map(shown),
    "Leaves alone": rule.counterExamples.map(shown),
    Remedy: [rule.remedy],
    References: rule.references,
  }).map(([title, items]) => `${title}:\n${items.map((item) => `  - ${item.replaceAll("\n", "\n    ")}\n`).join("")}`);
  return showInvisible([`${rule.id} (${rule.category}, ${rule.level})\n${rule.explanation}\n`, ...sections].join("\n"));
}
