import * as z from "zod";
import { sha256 } from "../../core/hash.js";
import { machineName } from "../../core/machine.js";
import type { Finding, Report } from "../../core/report.js";
import { safeLine } from "../../report/safe.js";
import { plural } from "../../report/wording.js";

const MOST_LISTED = 100;
const MOST_IN_TEXT = 20;
const LONGEST_NAME = 300;

const text = z.string();
const listedFinding = z.object({
  id: text,
  path: text,
  startLine: z.number().optional(),
  endLine: z.number().optional(),
  record: text.optional(),
  action: text,
  category: text,
  rules: z.array(text),
});

export const alertSchema = z.object({
  version: z.literal(1),
  id: text,
  event: z.enum(["findings", "failed", "changed"]),
  time: text,
  host: text,
  root: text,
  summary: text,
  newFindings: z.number(),
  findings: z.array(listedFinding),
  failure: text.optional(),
  skipped: z.array(text),
  changes: z.array(text),
});

/** What a webhook is told. It holds places and rule names, and never an excerpt, a reason or an error's own words. */
export type Alert = z.infer<typeof alertSchema>;

export interface News {
  root: string;
  report?: Report;
  /** In our own words, since an error's message may quote a file. */
  failure?: string;
  changes?: string[];
}

const name = (untrusted: string): string => safeLine(untrusted).slice(0, LONGEST_NAME);

function listed({ id, path, startLine, endLine, record, action, category, evidence }: Finding): Alert["findings"][0] {
  const rules = [...new Set(evidence.map(({ rule, detector }) => name(rule ?? detector)))];
  return { id, path: name(path), startLine, endLine, record: record && name(record), action, category, rules };
}

/** Nothing, when there is no news. */
export function alertFor({ root, report, failure, changes = [] }: News): Alert | undefined {
  const fresh = report?.findings.filter(({ baseline }) => baseline !== "open") ?? [];
  if (report?.complete === false) failure ??= "the scan is incomplete";
  const parts = [
    fresh.length > 0 && plural(fresh.length, "new finding"),
    failure,
    changes.length > 0 && `${plural(changes.length, "change")} to its own policy, state or hook`,
  ].filter(Boolean);
  if (parts.length === 0) return undefined;
  const content = {
    event: fresh.length > 0 ? ("findings" as const) : failure ? ("failed" as const) : ("changed" as const),
    host: name(machineName()),
    root: name(root),
    summary: `memsweep on ${name(machineName())}: ${parts.join("; ")}`,
    newFindings: fresh.length,
    findings: fresh.slice(0, MOST_LISTED).map(listed),
    failure,
    skipped: (report?.skipped ?? []).slice(0, MOST_LISTED).map(({ path }) => name(path)),
    changes: changes.slice(0, MOST_LISTED).map(name),
  };
  const id = sha256(JSON.stringify([content, fresh.map((finding) => finding.id)])).slice(0, 16);
  return { version: 1, id, time: new Date().toISOString(), ...content };
}

/** Slack's incoming-webhook form. A file's name must not be able to mention a channel or make a link. */
export function slackMessage({ summary, root, time, findings, newFindings, skipped, changes }: Alert): object {
  const some = (lines: string[], total = lines.length): string[] =>
    total > MOST_IN_TEXT ? [...lines.slice(0, MOST_IN_TEXT), `and ${total - MOST_IN_TEXT} more`] : lines;
  const places = findings.map(
    ({ path, startLine, record, action, category, rules }) =>
      `${action}: ${path}:${startLine ?? record ?? ""} ${category} (${rules.join(", ")})`,
  );
  const details = [
    `in ${root} at ${time}`,
    ...some(places, newFindings),
    ...some(skipped.map((path) => `not checked: ${path}`)),
    ...some(changes),
  ];
  const block = details.join("\n").replaceAll("`", "'");
  const message = `${summary}\n\`\`\`\n${block}\n\`\`\``;
  const escaped = message.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
  return { text: escaped, unfurl_links: false, unfurl_media: false };
}
