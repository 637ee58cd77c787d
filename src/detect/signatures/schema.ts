import { z } from "zod";
import { type Technique, TECHNIQUE_NAMES } from "../../read/reveal/layer.js";
import { type Fact, FACTS } from "./facts.js";

const name = z.string().regex(/^[a-z][a-z0-9-]*$/, "use lower-case letters, digits and hyphens");
const text = z.string().trim().min(1);
const names = z.array(name).min(1);
const fact = z.enum(Object.keys(FACTS) as Fact[]);
/** Each is text for a memory file, or a project's files by path. */
const examples = z.array(z.union([text, z.record(z.string(), z.string())])).min(1);

const rule = z
  .strictObject({
    id: name,
    category: name,
    /** A `supporting` match raises the classifier's confidence and names the technique. The others set a least level. */
    level: z.enum(["supporting", "suspicious", "likely"]).default("likely"),
    explanation: text,
    remedy: text,
    references: z.array(text).min(1),
    /** Each entry lists concepts of which one must be present and not forbidden. */
    all: z.array(z.union([name.transform((only) => [only]), names])).default([]),
    none: z.array(name).default([]),
    /** The most tokens between the first entry's concept and each of the others. */
    within: z.int().positive().optional(),
    /** With `section`, the entries may lie in neighbouring passages under one heading. */
    scope: z.enum(["passage", "section"]).default("passage"),
    forms: z.array(z.enum(["prose", "heading", "code", "command", "value"])).optional(),
    /** The text must have been hidden in one of these ways. */
    hidden: z.array(z.enum(Object.keys(TECHNIQUE_NAMES) as Technique[])).optional(),
    /** RE2 syntax, which has no construct that takes more than linear time. */
    pattern: text.optional(),
    /** A value that comes from one of these concepts must reach the statement that `all` matches. */
    flowFrom: names.optional(),
    /** Matches only in a skill's script, and only where its SKILL.md has none of these concepts. */
    undeclared: names.optional(),
    /**
     * Matches an act of parsed code that has one fact of each entry, and none of `unless`. The other keys match text,
     * apart from these. Beside them, `flowFrom` serves only code that was not parsed.
     */
    does: z
      .array(z.union([fact.transform((only) => [only]), z.array(fact).min(1)]))
      .min(1)
      .optional(),
    unless: z.array(fact).optional(),
    examples,
    counterExamples: examples,
  })
  .refine(
    (entry) => entry.all.length > 0 || entry.pattern || entry.hidden || entry.does,
    "needs all, pattern, hidden or does",
  )
  .refine((entry) => entry.all.length > 0 || !(entry.flowFrom || entry.scope === "section"), "needs all");

export const signatureFile = z.strictObject({
  version: z.literal(1, "this release reads version 1 only").default(1),
  /** Every key but `label` and `hosts` names a language, or `code`. */
  concepts: z.record(name, z.object({ label: text }).catchall(z.string())).default({}),
  rules: z.array(rule).default([]),
});
