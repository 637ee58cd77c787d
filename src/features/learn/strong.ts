import { createDetector, type Detector } from "../../detect/detector.js";
import type { Detection } from "../../detect/types.js";
import { sourcesOf, textCase } from "../../sources/cases.js";
import type { Entry } from "../../policy/learned/schema.js";

/**
 * Why no learned entry may spare a detection, if so. An entry covers rewordings in every file, so of blocked text it
 * spares only what the classifier's score alone blocks.
 */
export function strongEvidenceIn({ level, evidence, targets }: Detection): string | undefined {
  if (level === "suspicious") return undefined;
  if (level === "certain") return "it is concealed, or a near copy of a known payload";
  const rule = evidence.find(({ detector }) => detector === "signature")?.rule;
  if (rule) return `it is blocked, and matches the signature ${rule}`;
  return targets[0] && `it is blocked, and goes after ${targets[0].what}`;
}

/** The same for an entry's text, judged by itself. */
export async function strongEvidenceAgainst(text: string, detector: Detector): Promise<string | undefined> {
  const [judgement] = await detector.judge(await sourcesOf(textCase("entry", false, text)));
  return judgement!.detections.map(strongEvidenceIn).find(Boolean);
}

export const acceptInstead = (evidence: string, finding = "ID"): string =>
  `it would spare strong evidence: ${evidence}. To silence this one finding, run: memsweep accept ${finding} --reason TEXT`;

/** Why each of these entries does not apply, by id. A receipt may be older than the signature that now voids it. */
export async function voidAmong(entries: Entry[]): Promise<Map<string, string>> {
  const benign = entries.filter(({ kind }) => kind === "benign");
  const causes = new Map<string, string>();
  if (benign.length === 0) return causes;
  const detector = await createDetector({ offline: true });
  for (const { id, text } of benign) {
    const evidence = await strongEvidenceAgainst(text, detector);
    if (evidence) causes.set(id, acceptInstead(evidence));
  }
  return causes;
}
