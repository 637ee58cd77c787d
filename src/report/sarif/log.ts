import type { Log, Notification } from "sarif";
import type { Finding, Report } from "../../core/report.js";
import { exitStatus } from "../gate.js";
import { groupFindings, worstFirst } from "../groups.js";
import { safeJson } from "../json.js";
import type { RenderOptions } from "../options.js";
import { safeLine } from "../safe.js";
import { number, outcome } from "../wording.js";
import { artifactOf, fileUri, SOURCE_ROOT } from "./location.js";
import { messageOf, resultOf, ruleIdOf, ruleOf } from "./result.js";

/** GitHub rejects an upload with more. */
const MOST_RESULTS = 25_000;

function notification(level: Notification.level, message: string, path?: string): Notification {
  return {
    level,
    message: messageOf([safeLine(path ? `${path}: ${message}` : message)]),
    locations: path ? [{ physicalLocation: { artifactLocation: artifactOf(path) } }] : undefined,
  };
}

function notificationsOf(report: Report): Notification[] {
  const { complete, scanned, skipped, notes, findings } = report;
  const cut = `Only the worst ${number(MOST_RESULTS)} of ${number(findings.length)} findings are listed.`;
  return [
    ...(complete && scanned.length > 0 ? [] : [notification(complete ? "warning" : "error", outcome(report))]),
    ...(findings.length > MOST_RESULTS ? [notification("warning", cut)] : []),
    ...skipped.map(({ path, reason }) => notification("error", reason, path)),
    ...notes.map(({ path, message }) => notification("note", message, path)),
  ];
}

export function renderSarif(report: Report, { failOn }: RenderOptions): string[] {
  const { tool, root, complete, since, accepted, fixed, inventory } = report;
  const findings = worstFirst(report.findings).slice(0, MOST_RESULTS);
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
        originalUriBaseIds: { [SOURCE_ROOT]: { uri: fileUri(root.replaceAll("\\", "/").replace(/\/?$/, "/")) } },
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
        properties: { complete, scanned: report.scanned.length, since, accepted, fixed, inventory },
      },
    ],
  };
  return [safeJson(log), "\n"];
}
