// Writes docs/reference/rules.md from the categories and the shipped signatures.
import { CATEGORIES } from "../../src/core/categories.js";
import { earnedLevel } from "../../src/detect/classifier/level.js";
import { readFitted } from "../../src/detect/classifier/weights.js";
import { compileSignatures } from "../../src/detect/signatures/compile.js";
import { FACTS } from "../../src/detect/signatures/facts.js";
import type { DocumentedRule } from "../../src/detect/signatures/types.js";
import { list, table, writePage } from "./page.js";

const categories = (isWanted: (category: (typeof CATEGORIES)[string]) => unknown): string =>
  table(
    ["Category", "Meaning"],
    Object.entries(CATEGORIES)
      .filter(([, category]) => isWanted(category))
      .map(([name, { description }]) => [`\`${name}\``, description]),
  );

// Examples are left out: they are payloads, and an agent may load this page.
const ruleSection = ({ id, category, level, explanation, remedy, references }: DocumentedRule): string[] => [
  `### ${id}`,
  explanation,
  list([`Category \`${category}\`, level \`${level}\``, `Remedy: ${remedy}`, `References: ${references.join("; ")}`]),
];

const records = readFitted().rules;
await writePage("rules", [
  "# Categories and signatures",
  "## Categories",
  "Kinds of attack:",
  categories(({ summary }) => summary),
  "Findings that rest on origin, history or an example that you gave:",
  categories(({ summary, isHousekeeping }) => !summary && !isHousekeeping),
  "Items from [`memsweep garden`](../garden.md):",
  categories(({ isHousekeeping }) => isHousekeeping),
  "## Facts",
  "What a rule's `does` and `unless` can say of one act of parsed code:",
  table(
    ["Fact", "Meaning"],
    Object.entries(FACTS).map(([name, meaning]) => [`\`${name}\``, meaning]),
  ),
  "## Signatures",
  "`memsweep rules ID` prints a signature's conditions, examples and record on real files. [Signatures](../signatures.md) explains the levels and how to write your own.",
  ...compileSignatures().rules.flatMap((rule) => ruleSection({ ...rule, level: earnedLevel(rule, records) })),
]);
