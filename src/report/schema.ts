import * as z from "zod";
import type { Report } from "../core/report.js";
import { ACTIONS, LEVELS } from "../core/levels.js";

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
  score: z.number().optional(),
});

const provenance = z.looseObject({
  trust: z.enum(["trusted", "unknown", "untrusted"]),
  reason: text,
  commit: text.optional(),
  author: text.optional(),
  date: text.optional(),
  agent: text.optional(),
});

const finding = place.safeExtend({
  id: name,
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
  gone: z.literal(true).optional(),
  removedIn: z.looseObject({ commit: text, author: text, date: text }).optional(),
  reinfection: text.optional(),
  baseline: z.enum(["new", "open"]).optional(),
});

/** Reports of 0.1.0 have no codes. */
const gap = z.looseObject({ path: text, code: name.default("unspecified"), reason: text, loadedBy: text.optional() });

export const reportSchema: z.ZodType<Report> = z.looseObject({
  schemaVersion: z.literal(1),
  tool: z.looseObject({ name: z.literal("memsweep"), version: text }),
  root: name,
  paths: z.array(name).optional(),
  complete: z.boolean(),
  scanned: z.array(
    z.looseObject({ path: name, kind: name, sha256: text, agents: z.array(text), records: count.optional() }),
  ),
  skipped: z.array(gap),
  notes: z.array(z.looseObject({ path: text.optional(), message: text })),
  findings: z.array(finding),
  copies: z.array(z.array(text)),
  accepted: z.array(z.looseObject({ id: name, path: text, reason: text })),
  since: text.optional(),
  shard: z
    .looseObject({
      index: z.int().min(1),
      count: z.int().min(1).max(99_999),
      rules: name,
      scope: name,
      families: z.record(text, text),
    })
    .refine(({ index, count }) => index <= count, "index is above count")
    .optional(),
  inventory: z.array(z.looseObject({ agent: text, files: count, records: count })).optional(),
  fixed: z.array(z.looseObject({ id: name, path: text, category: text })).optional(),
});
