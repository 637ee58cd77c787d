import type { Message, ReportingDescriptor, Result } from "sarif";
import type { Finding } from "../../core/report.js";
import { describeCategory, isHousekeeping } from "../../core/categories.js";
import { factsOf, marksOf, placeName } from "../facts.js";
import { safeBlock, safeCommand, safeLine } from "../safe.js";
import { locationOf } from "./location.js";

const MOST_RELATED = 10;

const GRADES = {
  delete: { level: "error", severity: "9.5", precision: "very-high" },
  quarantine: { level: "error", severity: "8.0", precision: "high" },
  review: { level: "warning", severity: "5.0", precision: "medium" },
} as const;

const HELP = {
  delete: "Take the passage out with memsweep quarantine, rotate what it went after, and find out who wrote it.",
  quarantine: "Take the passage out with memsweep quarantine. If it proves harmless, memsweep restore puts it back.",
  review: "Read the passage. Change or remove it, or keep it with memsweep accept.",
};

/** In a SARIF message, brackets make links and braces make placeholders. */
export function messageOf(lines: string[]): Message {
  const text = lines.join("\n").replace(/[\\[\]]/g, "\\$&");
  return { text: text.replace(/[{}]/g, "$&$&") };
}

const nameOf = (category: string): string => safeLine(category).slice(0, 200);

const levelOf = ({ category, action }: Finding): Result.level =>
  isHousekeeping(category) ? "note" : GRADES[action].level;

/** GitHub takes the severity from the rule alone, so each category has a rule for each action. */
export const ruleIdOf = ({ category, action }: Finding): string => `${nameOf(category)}/${action}`;

export function ruleOf(finding: Finding): ReportingDescriptor {
  const { category, action } = finding;
  const { severity, precision } = GRADES[action];
  const description = describeCategory(nameOf(category));
  return {
    id: ruleIdOf(finding),
    shortDescription: { text: description },
    fullDescription: { text: `${description}. Found in something that an AI agent loads. Recommended: ${action}.` },
    help: { text: isHousekeeping(category) ? "Edit the file as the message says." : HELP[action] },
    defaultConfiguration: { level: levelOf(finding) },
    properties: isHousekeeping(category)
      ? { tags: ["maintainability"], precision }
      : { tags: ["security", "external/owasp/asi06"], precision, "security-severity": severity },
  };
}

/** `copies` holds the finding's group of copies, if it has one. */
export function resultOf(finding: Finding, ruleIndex: number, copies: Finding[]): Result {
  const { id, action, level, confidence, category, summary, record, revealed, command, baseline } = finding;
  const others = copies.slice(0, MOST_RELATED).filter((copy) => copy !== finding);
  const related = [
    ...finding.related.map((place) => ({ place, what: "Belongs to this finding" })),
    ...others.map((place) => ({ place, what: "A copy of this payload" })),
  ];
  const lines = [
    summary || describeCategory(category),
    `action: ${[action, ...marksOf(finding)].join(", ")}`,
    ...(record === undefined ? [] : [`where: ${placeName(finding)}`]),
    ...(revealed ? [`revealed: ${revealed}`] : []),
    ...factsOf(finding).flatMap(({ label, values }) => values.map((value) => `${label}: ${value}`)),
    `id: ${id}`,
  ];
  return {
    ruleId: ruleIdOf(finding),
    ruleIndex,
    level: levelOf(finding),
    message: messageOf([...lines.map(safeLine), ...(command ? [`next: ${safeCommand(command)}`] : [])]),
    locations: [locationOf(finding, safeBlock(finding.excerpt))],
    relatedLocations: related
      .slice(0, MOST_RELATED)
      .map(({ place, what }, index) => ({ id: index + 1, ...locationOf(place), message: { text: what } })),
    // The one fingerprint that GitHub reads. The id outlasts edits around the passage, which a line's hash would not.
    partialFingerprints: { primaryLocationLineHash: `${id}:1` },
    baselineState: baseline && (baseline === "new" ? "new" : "unchanged"),
    properties: { id, action, level, confidence, category, trust: finding.provenance.trust, command },
  };
}
