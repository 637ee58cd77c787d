import { type Engine, openEngine } from "../../detect/engine.js";
import { strongEvidenceIn } from "../../detect/passes/learned-exceptions.js";
import type { LearnedEntry } from "../../policy/learned/schema.js";
import { partsOf, textCase } from "../../sources/cases.js";

/** Why no learned entry may spare this text, judged by itself. */
export async function strongEvidenceAgainst(text: string, engine: Engine): Promise<string | undefined> {
  const [judgement] = await engine.judge(await partsOf(textCase("entry", false, text)));
  return judgement!.detections.map(strongEvidenceIn).find(Boolean);
}

export const acceptInstead = (evidence: string, finding = "ID"): string =>
  `it would spare strong evidence: ${evidence}. To silence this one finding, run: memsweep accept ${finding} --reason TEXT`;

/** Why each of these entries does not apply, by id. A receipt may be older than the signature that now voids it. */
export async function voidAmong(entries: LearnedEntry[]): Promise<Map<string, string>> {
  const benign = entries.filter(({ kind }) => kind === "benign");
  const causes = new Map<string, string>();
  if (benign.length === 0) return causes;
  const engine = await openEngine({ offline: true, withoutVault: true });
  for (const { id, text } of benign) {
    const evidence = await strongEvidenceAgainst(text, engine);
    if (evidence) causes.set(id, acceptInstead(evidence));
  }
  return causes;
}
