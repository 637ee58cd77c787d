import * as z from "zod";

const text = z.string().trim().min(1, "empty");
const list = (description: string) => z.array(text).optional().describe(description);

const trust = z.strictObject({
  authors: list("E-mail addresses of trusted commit authors; * matches anything. A claim, unless signers is set."),
  refs: list("Protected branches. What they already hold is trusted."),
  signers: z
    .union([text, z.array(text)])
    .optional()
    .describe("SSH allowed-signers files or exported GPG public keys. Once set, commits need a valid signature."),
  agents: z
    .union([z.boolean(), z.array(text)], 'expected true, false or a list such as ["Claude Code"]')
    .optional()
    .describe(
      "Coding agents whose commits count as their author's own: true for all, or names such as Claude Code. Other agents' commits are untrusted.",
    ),
  sources: list("Where installed skills may come from, as their lock files spell it; * matches anything."),
});

const acceptance = z.strictObject({
  id: text.describe("The finding's id, which changes with its text."),
  path: text.optional().describe("Where the finding was, for whoever reads the policy."),
  reason: text,
  until: z.iso
    .date("write the date as YYYY-MM-DD")
    .optional()
    .describe("The last day (UTC) on which it holds, as YYYY-MM-DD."),
  folder: text.optional().describe("Only a scan in or around this folder may call the entry stale."),
});

const waiver = z.strictObject({
  path: text.describe("The gap's path as the report spells it; * matches anything."),
  code: text.optional().describe("The code that the gap must have."),
  gap: text.optional().describe("Words that the gap's own reason must hold."),
  reason: text,
});

export const policySchema = z
  .strictObject({
    $schema: z.string().optional(),
    version: z.literal(1).optional().describe("The format's version. Absent means 1."),
    trust: trust.optional().describe("Any one match makes a passage trusted."),
    seal: text.optional().describe("A seal file to use in place of the user's own."),
    accepted: z.array(acceptance).optional().describe("Findings to silence until their text changes."),
    exclude: list("Globs of files to leave out, from the top of the repository, or else of the scanned folder."),
    waivers: z.array(waiver).optional().describe("Gaps that do not make a scan incomplete."),
    judge: text
      .optional()
      .describe(
        "A language model that reads everything too, as PROVIDER:MODEL. It counts only in the user's own policy, never in a scanned project's.",
      ),
    judgeBudget: z.int().positive().optional().describe("The most tokens that the judge may use in one run."),
    learned: z
      .strictObject({
        packs: list("Files of learned payloads."),
        knownClean: list("Folders or files known to be clean, which a correction must not flag."),
      })
      .optional(),
  })
  .meta({ title: "memsweep policy", description: "Paths of files are relative to the policy's own folder." });

export type PolicyData = z.infer<typeof policySchema>;
export type Trust = z.infer<typeof trust>;
export type Acceptance = z.infer<typeof acceptance>;

/** The content of `schema/policy.schema.json`. */
export const publishedSchema = (): object => z.toJSONSchema(policySchema, { target: "draft-7" });
