import { readFileSync } from "node:fs";
import { pick } from "es-toolkit";
import * as z from "zod";
import { codeOf, MemsweepError, messageOf } from "../core/errors.js";
import { ACTIONS, LEVELS } from "../core/levels.js";
import type { Report } from "../core/report.js";
import { decodeText } from "../core/text.js";
import { migrate, validate } from "../state/store.js";

// Objects are loose, so that a field added by a later release survives being read and written again.

const text = z.string();
const name = z.string().min(1);
const line = z.int().min(1).optional();
const count = z.int().min(0);

const place = z
  .looseObject({
    path: name,
    record: text.optional(),
    startLine: line,
    endLine: line,
    startByte: count.optional(),
    endByte: count.optional(),
    cut: z
      .array(z.looseObject({ startLine: count, endLine: count, startByte: count, endByte: count }))
      .min(1)
      .optional(),
  })
  .refine(({ startLine = 0, endLine = startLine }) => startLine <= endLine, "endLine is before startLine")
  .refine(({ startByte = 0, endByte = startByte }) => startByte <= endByte, "endByte is before startByte");

const evidence = z.looseObject({
  detector: name,
  explanation: text,
  rule: text.optional(),
  payload: text.optional(),
  entry: text.optional(),
  score: z.number().optional(),
  model: text.optional(),
});

const provenance = z.looseObject({
  trust: z.enum(["trusted", "unknown", "untrusted"]),
  reason: text,
  commit: text.optional(),
  author: text.optional(),
  date: text.optional(),
  agent: text.optional(),
});

const owner = z.looseObject({ user: text.optional(), agent: text.optional(), namespace: text.optional() });

const indicator = z.looseObject({ kind: name, value: name });

const wayIn = z.looseObject({
  agent: text,
  conversation: text,
  time: text.optional(),
  transcript: text,
  after: z.array(z.looseObject({ tool: text, source: text, holdsPayload: z.literal(true).optional() })),
});

const finding = place.safeExtend({
  id: name,
  machine: text.optional(),
  owner: owner.optional(),
  related: z.array(place),
  action: z.enum(ACTIONS),
  level: z.enum(LEVELS),
  category: name,
  summary: text,
  confidence: z.number().min(0).max(1),
  excerpt: text,
  revealed: text.optional(),
  evidence: z.array(evidence),
  provenance,
  loadChain: z.array(text),
  remedy: text,
  command: text,
  contentHash: text,
  context: z.looseObject({ before: text, after: text }).optional(),
  wholeSkill: name.optional(),
  targets: z.array(z.looseObject({ what: text, advice: text })),
  indicators: z.array(indicator).optional(),
  wayIn: wayIn.optional(),
  gone: z.literal(true).optional(),
  removedIn: z.looseObject({ commit: text, author: text, date: text }).optional(),
  reinfection: text.optional(),
  baseline: z.enum(["new", "open"]).optional(),
});

/** Reports of 0.1.0 have no codes. */
const gap = z.looseObject({ path: text, code: name.default("unspecified"), reason: text, loadedBy: text.optional() });

const tool = z.looseObject({
  name: z.literal("memsweep"),
  version: text,
  rules: text.optional(),
  weights: text.optional(),
});

const reportSchema = z.looseObject({
  schemaVersion: z.literal(1),
  tool,
  host: text.optional(),
  user: text.optional(),
  time: text.optional(),
  root: name,
  paths: z.array(name).optional(),
  complete: z.boolean(),
  scanned: z.array(
    z.looseObject({ path: name, kind: name, sha256: text, agents: z.array(text), records: count.optional() }),
  ),
  skipped: z.array(gap),
  notes: z.array(z.looseObject({ path: text.optional(), message: text, code: text.optional() })),
  findings: z.array(finding),
  copies: z.array(z.array(text)),
  owners: z.array(owner.extend({ findings: count })).optional(),
  indicators: z.array(indicator.extend({ findings: z.array(text) })).optional(),
  excluded: z.array(z.looseObject({ glob: name, from: z.enum(["flag", "policy"]), paths: z.array(text) })).optional(),
  accepted: z.array(z.looseObject({ id: name, path: text, reason: text })),
  since: text.optional(),
  approval: text.optional(),
  shard: z
    .looseObject({
      index: z.int().min(1),
      count: z.int().min(1).max(99_999),
      rules: name,
      scope: name,
      families: z.record(text, text),
      positions: z.record(text, count).optional(),
    })
    .refine(({ index, count }) => index <= count, "index is above count")
    .optional(),
  judge: z
    .looseObject({
      model: name,
      audit: z.enum(["passed", "failed", "not-run"]),
      ...{ calls: count, inputTokens: count, outputTokens: count, cached: count },
      lowered: z.array(
        place.safeExtend({ excerpt: text, from: z.enum(LEVELS), to: z.enum(["suspicious", "cleared"]) }),
      ),
    })
    .optional(),
  inventory: z.array(z.looseObject({ agent: text, files: count, records: count })).optional(),
  fixed: z.array(z.looseObject({ id: name, path: text, category: text })).optional(),
});

const machine = z.looseObject({
  ...pick(reportSchema.shape, ["host", "user", "time", "paths", "complete", "since", "approval", "inventory", "judge"]),
  ...{ name: text, file: text, root: text, tool: tool.optional(), warnings: z.array(text) },
});

/** What is of no machine would be lost when the report is merged again. */
function hasOwners({ machines = [], findings, skipped, complete }: Report): boolean {
  const names = new Set<unknown>(machines.map(({ name }) => name));
  const isOwned = [...findings, ...skipped].every(({ machine }) => names.has(machine));
  return isOwned && names.size === machines.length && complete === (skipped.length === 0);
}

const fleetSchema = reportSchema
  .extend({ root: z.literal(""), machines: z.array(machine).min(1), shard: z.never().optional() })
  .refine(hasOwners, "its findings and gaps do not fit its machines");

const HOW_TO_MAKE_ONE = "make one with: memsweep scan --format json --output report.json";
const READ_FAULTS: Record<string, string> = { ENOENT: "no such file", EISDIR: "it is a folder" };

function readText(file: string): string {
  try {
    return decodeText(readFileSync(file));
  } catch (error) {
    throw new MemsweepError(`cannot read the report ${file}: ${READ_FAULTS[codeOf(error) ?? ""] ?? messageOf(error)}`);
  }
}

function parseJson(file: string, text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    // The parser's own message quotes the file, which may be anything.
    const position = /position (\d+)/.exec(messageOf(error))?.[1];
    const where = position ? ` at line ${text.slice(0, Number(position)).split("\n").length}` : "";
    const fault = !text.trim() ? "is empty" : /^\s*\{/.test(text) ? `is cut short or damaged${where}` : "is not JSON";
    throw new MemsweepError(`the report ${file} ${fault}; ${HOW_TO_MAKE_ONE}`);
  }
}

/** Reads a JSON report and checks its shape. Its paths may be forged or stale: check them before acting on them. */
export function readAnyReport(file: string): Report {
  const data = parseJson(file, readText(file)) as {
    schemaVersion?: unknown;
    runs?: unknown;
    machines?: unknown;
  } | null;
  if (data?.schemaVersion === undefined) {
    const what = data?.runs ? "SARIF, not a JSON report" : "not a memsweep report";
    throw new MemsweepError(`${file} is ${what}; ${HOW_TO_MAKE_ONE}`);
  }
  const what = `the report ${file}`;
  const schema: z.ZodType<Report> = data.machines === undefined ? reportSchema : fleetSchema;
  return validate(migrate(data, what, "schemaVersion"), schema, what, z.core.toDotPath);
}

/** The same for a report whose paths and ids are to be taken as this machine's. */
export function readReport(file: string): Report {
  const report = readAnyReport(file);
  if (!report.machines) return report;
  throw new MemsweepError(
    `${file} is a merged report, whose paths and ids belong to the machines in it; use one machine's own report, on that machine`,
  );
}
