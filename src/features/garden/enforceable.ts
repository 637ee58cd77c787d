import { quote } from "./pairs.js";
import type { StatedRule } from "./rules.js";
import type { GardenItem } from "./types.js";
import { ENFORCERS, SETTLED } from "./words/enforcers.js";

export function enforceableIn(rule: StatedRule): GardenItem | undefined {
  // A skill's reference pages teach a subject; they do not set this project's rules.
  if (rule.page.file.kind === "skill-resource" || SETTLED.test(rule.plain)) return undefined;
  const enforcer = ENFORCERS.find(({ about, isBan }) =>
    isBan ? rule.clauses.some(({ text, isNegative }) => isNegative && about.test(text)) : about.test(rule.plain),
  );
  return (
    enforcer && {
      ...rule,
      category: "enforceable",
      summary: `This rule could be enforced by ${enforcer.by}.`,
      evidence: { detector: "wording", rule: enforcer.id, explanation: `${quote(rule)} can be checked by a tool.` },
      remedy: `Set up ${enforcer.tool}. Once that is in force, delete the sentence.`,
    }
  );
}
