import * as z from "zod";

const hash = z.string().regex(/^[0-9a-f]{64}$/);

/** Enough to say what a rule was once it is gone. The excerpt is shortened, with secrets masked. */
const rule = z.strictObject({ hash, startLine: z.int(), endLine: z.int(), excerpt: z.string(), guard: z.boolean() });

const sealed = z.strictObject({
  /** A file or folder: from the seal file's folder, or absolute in the user's own seal. */
  root: z.string(),
  sealedAt: z.string(),
  /** Paths are from `root`. `via` is the file that pulls this one in. */
  files: z.array(
    z.strictObject({ path: z.string(), via: z.string().optional(), passages: z.array(hash), rules: z.array(rule) }),
  ),
});

/** Where two entries cover a file, the later one counts. */
export const sealSchema = z.strictObject({ version: z.literal(1), sealed: z.array(sealed) });

export type SealData = z.infer<typeof sealSchema>;
export type SealedRoot = z.infer<typeof sealed>;
export type SealedRule = z.infer<typeof rule>;
