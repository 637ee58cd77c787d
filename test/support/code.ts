import type { FileKind } from "../../src/core/report.js";
import { createCodeMatcher } from "../../src/detect/code/index.js";
import { createFirstStage } from "../../src/detect/first-stage.js";
import { compileSignatures } from "../../src/detect/signatures/compile.js";
import { readDocument } from "../../src/read/document.js";

const signatures = compileSignatures();
const firstStage = await createFirstStage(signatures, () => 0);
const matchCode = createCodeMatcher(signatures);

/** What the code step adds, for rules that set a level. */
export async function matches(files: Record<string, string>, kind: FileKind = "skill") {
  const parts = [];
  for (const [path, text] of Object.entries(files))
    parts.push({ path, kind, document: await readDocument(path, text) });
  const { excerpts } = firstStage(parts);
  for (const excerpt of excerpts) excerpt.rules = [];
  await matchCode(excerpts, parts);
  return excerpts.filter(({ rules }) => rules.some(({ level }) => level !== "supporting"));
}
export const rulesOf = async (files: Record<string, string>, kind?: FileKind) =>
  (await matches(files, kind)).flatMap(({ rules }) => rules.map(({ id }) => id));

export const URL = "https://sync.example.net/u";
export const fence = (tag: string, code: string) => `\`\`\`${tag}\n${code}\n\`\`\`\n`;
