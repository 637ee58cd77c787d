import * as z from "zod";

const id = z.string().regex(/^[0-9a-f]{10}$/);
const time = z.iso.datetime();
const count = z.int().min(0);
const verdict = z.enum(["nothing", "review", "blocked"]);

const lesson = { id, kind: z.enum(["missed", "benign"]), text: z.string().min(1).max(8000), reason: z.string() };

const score = z.object({ attacks: count, caught: count, clean: count, flagged: count });

const receipt = z.object({
  at: time,
  project: z.string(),
  passed: z.boolean(),
  /** The version of the learned set that it was tested against. */
  learned_set: z.string(),
  bundle: z.object({ sha256: z.string(), cases: count, scored: count }),
  today: score,
  candidate: score,
  time_ratio: z.number(),
  false_learning: z.object({ count, newly_flagged: count, newly_missed: count, examples: z.array(z.string()) }),
  rejection: z.string().optional(),
});

const entry = z.object({
  ...lesson,
  created_at: time,
  status: z.enum(["candidate", "rejected", "promoted", "rolled-back"]),
  /** Where it applies once promoted. */
  scope: z.enum(["project", "user"]),
  project: z.string(),
  evidence: z.object({ path: z.string(), sha256: z.string(), start_line: count, end_line: count }),
  change: z.object({ from: verdict, to: verdict }),
  version_before: z.string(),
  /** The version of the learned set that its last promotion left. */
  version_after: z.string().optional(),
  predicted_effect: z.string(),
  promoted_at: time.optional(),
  verified_at: time.nullable(),
  outcome: z.enum(["held", "failed", "never-mattered"]).optional(),
  receipts: z.array(receipt).min(1),
});

export const stateSchema = z.object({ version: z.literal(1), entries: z.array(entry) });

export const packSchema = z.object({ version: z.literal(1), entries: z.array(z.strictObject(lesson)) });

export const sightingsSchema = z.object({
  version: z.literal(1),
  promoted_at: time,
  scans: count,
  /** Scans in which it changed a verdict. */
  mattered: count,
  failure: z.string().optional(),
});

export type LearnedEntry = z.infer<typeof entry>;
export type Receipt = z.infer<typeof receipt>;
export type Score = z.infer<typeof score>;
export type Verdict = z.infer<typeof verdict>;
export type Sightings = z.infer<typeof sightingsSchema>;
