import { compact, pick } from "es-toolkit";
import type { ArtifactLocation, Location, Log, Message, Notification, ReportingDescriptor, Result } from "sarif";
import { describeCategory, isHousekeeping } from "../core/categories.js";
import type { Finding, FromMachine, Place, Report } from "../core/report.js";
import { factsOf, marksOf, placeName } from "./facts.js";
import { exitStatus, type FailOn } from "./gate.js";
import { groupFindings, sortedWorstFirst } from "./groups.js";
import { safeJson } from "./json.js";
import { safeBlock, safeCommand, safeLine } from "./safe.js";
import { listsOf, number, outcome } from "./wording.js";

/** GitHub rejects an upload with more. */
const MOST_RESULTS = 25_000;
const MOST_RELATED = 10;
const SOURCE_ROOT = "%SRCROOT%";

/** The fields of the JSON report that a run carries as they are. */
const PROPERTIES = [
  "tool",
  "host",
  "user",
  "time",
  "machines",
  "since",
  "approval",
  "accepted",
  "excluded",
  "indicators",
  "fixed",
  "inventory",
  "judge",
] as const;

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

const isAbsolute = (path: string): boolean => /^(?:\/|[A-Za-z]:\/)/.test(path);

/** Converting to a buffer and back replaces lone surrogates, on which `encodeURIComponent` throws. */
const encodePath = (path: string): string => Buffer.from(path).toString().split("/").map(encodeURIComponent).join("/");

function fileUri(absolutePath: string): string {
  return `file://${encodePath(absolutePath).replace(/^([A-Za-z])%3A/, "/$1:")}`;
}

/** A database's URL becomes a relative URI too, since GitHub rejects a whole upload over one foreign scheme. */
function artifactOf(path: string): ArtifactLocation {
  return isAbsolute(path) ? { uri: fileUri(path) } : { uri: encodePath(path) || ".", uriBaseId: SOURCE_ROOT };
}

/** GitHub shows no result without a line, so a record points at line 1 and is named as a logical location. */
function locationOf({ path, record, startLine = 1, endLine = startLine }: Place, snippet?: string): Location {
  return {
    physicalLocation: {
      artifactLocation: artifactOf(path),
      region: { startLine, endLine, snippet: snippet ? { text: snippet } : undefined },
    },
    logicalLocations: record ? [{ name: safeLine(record), kind: "element" }] : undefined,
  };
}

/** In a SARIF message, brackets make links and braces make placeholders. */
function messageOf(lines: string[]): Message {
  const text = lines.join("\n").replace(/[\\[\]]/g, "\\$&");
  return { text: text.replace(/[{}]/g, "$&$&") };
}

const nameOf = (category: string): string => safeLine(category).slice(0, 200);

const levelOf = ({ category, action }: Finding): Result.level =>
  isHousekeeping(category) ? "note" : GRADES[action].level;

/** GitHub takes the severity from the rule alone, so each category has a rule for each action. */
const ruleIdOf = ({ category, action }: Finding): string => `${nameOf(category)}/${action}`;

function ruleOf(finding: Finding): ReportingDescriptor {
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
function resultOf(finding: Finding, ruleIndex: number, copies: Finding[]): Result {
  const { id, action, level, confidence, category, summary, record, revealed, command, baseline, machine } = finding;
  const others = copies.slice(0, MOST_RELATED).filter((copy) => copy !== finding);
  const related = [
    ...finding.related.map((place) => ({ place, what: "Belongs to this finding" })),
    ...others.map((place) => ({ place, what: `A copy of this payload${place.machine ? ` on ${place.machine}` : ""}` })),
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
      .map(({ place, what }, index) => ({ id: index + 1, ...locationOf(place), message: messageOf([safeLine(what)]) })),
    // The one fingerprint that GitHub reads. The id outlasts edits around the passage, which a line's hash would not.
    // upload-sarif warns that it is not that hash, and keeps it. Any other value would make every open alert new.
    partialFingerprints: { primaryLocationLineHash: `${id}:1` },
    baselineState: baseline && (baseline === "new" ? "new" : "unchanged"),
    properties: {
      id,
      action,
      level,
      confidence,
      category,
      trust: finding.provenance.trust,
      command,
      indicators: finding.indicators,
      machine,
    },
  };
}

function notification(
  level: Notification.level,
  message: string,
  { path, machine }: FromMachine & { path?: string } = {},
): Notification {
  // A report that could not be read is its own machine.
  const where = compact([machine !== path && machine && `on ${machine}`, path]);
  return {
    level,
    message: messageOf([safeLine([...where, message].join(": "))]),
    locations: path ? [{ physicalLocation: { artifactLocation: artifactOf(path) } }] : undefined,
    properties: machine === undefined ? undefined : { machine },
  };
}

function notificationsOf(report: Report): Notification[] {
  const { complete, scanned, skipped, notes, findings } = report;
  const cut = `Only the worst ${number(MOST_RESULTS)} of ${number(findings.length)} findings are listed.`;
  return [
    ...(complete && scanned.length > 0 ? [] : [notification(complete ? "warning" : "error", outcome(report))]),
    ...(findings.length > MOST_RESULTS ? [notification("warning", cut)] : []),
    ...listsOf(report).doubts.map((doubt) => notification("warning", doubt)),
    ...skipped.map((gap) => notification("error", gap.reason, gap)),
    ...notes.map((note) => notification("note", note.message, note)),
  ];
}

export function renderSarif(report: Report, failOn?: FailOn): string[] {
  const { tool, root, complete, machines } = report;
  const findings = sortedWorstFirst(report.findings).slice(0, MOST_RESULTS);
  const rules = [...new Map(findings.map((finding) => [ruleIdOf(finding), finding])).values()].map(ruleOf);
  const ruleIndexes = new Map(rules.map(({ id }, index) => [id, index]));
  const copiesOf = new Map<Finding, Finding[]>();
  for (const { copies } of groupFindings(report)) for (const copy of copies) copiesOf.set(copy, copies);

  const log: Log = {
    $schema: "https://json.schemastore.org/sarif-2.1.0.json",
    version: "2.1.0",
    runs: [
      {
        tool: { driver: { name: tool.name, semanticVersion: tool.version, rules } },
        // Each machine has its own root.
        originalUriBaseIds: machines
          ? undefined
          : { [SOURCE_ROOT]: { uri: fileUri(root.replaceAll("\\", "/").replace(/\/?$/, "/")) } },
        invocations: [
          {
            executionSuccessful: complete,
            exitCode: exitStatus(report, failOn),
            toolExecutionNotifications: notificationsOf(report),
          },
        ],
        results: findings.map((finding) =>
          resultOf(finding, ruleIndexes.get(ruleIdOf(finding))!, copiesOf.get(finding) ?? []),
        ),
        // GitHub ignores SARIF's suppressions, so an accepted finding listed as a result would raise an alert.
        properties: { complete, scanned: report.scanned.length, ...pick(report, PROPERTIES) },
      },
    ],
  };
  return [safeJson(log), "\n"];
}
