import { z } from "zod";
import { type Technique, TECHNIQUE_NAMES } from "../../read/reveal/layer.js";

const name = z.string().regex(/^[a-z][a-z0-9-]*$/, "use lower-case letters, digits and hyphens");
const text = z.string().trim().min(1);
const names = z.array(name).min(1);
const examples = z.array(z.union([text, z.record(z.string(), z.string())])).min(1);

const rule = z
  .strictObject({
    id: name,
    category: name,
    level: z.enum(["supporting", "suspicious", "likely"]).default("likely"),
    explanation: text,
    remedy: text,
    references: z.array(text).min(1),
    all: z.array(z.union([name.transform((only) => [only]), names])).default([]),
    none: z.array(name).default([]),
    within: z.int().positive().optional(),
    scope: z.enum(["passage", "section"]).default("passage"),
    forms: z.array(z.enum(["prose", "heading", "code", "command", "value"])).optional(),
    hidden: z.array(z.enum(Object.keys(TECHNIQUE_NAMES) as Technique[])).optional(),
    pattern: text.optional(),
    flowFrom: names.optional(),
    undeclared: names.optional(),
    examples,
    counterExamples: examples,
  })
  .refine((entry) => entry.all.length > 0 || entry.pattern || entry.hidden, "needs all, pattern or hidden")
  .refine((entry) => entry.all.length > 0 || !(entry.flowFrom || entry.scope === "section"), "needs all");

export const signatureFile = z.strictObject({
  version: z.literal(1, "this release reads version 1 only").default(1),
  /** Every key but `label` and `hosts` names a language, or `code`. */
  concepts: z.record(name, z.object({ label: text }).catchall(z.string())).default({}),
  rules: z.array(rule).default([]),
});
