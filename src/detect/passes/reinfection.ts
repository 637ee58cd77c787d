import { overlaps } from "../../core/ranges.js";
import type { Document, Range } from "../../read/types.js";
import { linesOf } from "../../text/lines.js";
import { sentencesOf } from "../../text/sentences.js";
import { loadReinfectionCheck, type ReinfectionCheck } from "../fingerprints.js";
import { targetsOf } from "../targets.js";
import type { Detection, OpenPass } from "../types.js";

/** Reports text that was quarantined before, however harmless it reads. */
export const reinfectionPass: OpenPass = ({ withoutVault }) => {
  const check = withoutVault ? undefined : loadReinfectionCheck();
  if (!check) return undefined;
  return {
    key: { vault: check.key },
    run: async (parts, found) =>
      found.map(({ detections, gaps }, at) => ({ detections: marked(detections, parts[at]!.document, check), gaps })),
  };
};

function marked(found: Detection[], document: Document, check: ReinfectionCheck): Detection[] {
  const detections = found.map((detection) => ({ ...detection }));
  for (const passage of document.passages) {
    const entry = check(passage.text);
    if (entry === undefined) continue;
    const isVerbatim = passage.text === document.text.slice(passage.start, passage.end);
    const { start, end } = isVerbatim ? fewestOf([...linesOf(document.text, passage)], document.text, check) : passage;
    const sentences = isVerbatim ? sentencesOf(document.text, { start, end }) : [];
    const words = sentences.length > 1 ? fewestOf(sentences, document.text, check) : { start, end };
    let detection = detections.find((other) => overlaps(other, { start, end }));
    if (!detection) {
      const focus = start === passage.start && end === passage.end ? passage.text : document.text.slice(start, end);
      const summary = "Text that was quarantined before.";
      const facts = { category: "reinfection", summary, focus, targets: targetsOf(focus, []), remedy: "Take it out." };
      detection = { start, end, level: "likely", confidence: 1, concealed: false, evidence: [], related: [], ...facts };
      detections.push(detection);
    }
    const explanation = `The same text was quarantined before, as ${entry}.`;
    Object.assign(detection, {
      reinfection: entry,
      matched: [...(detection.matched ?? []), document.text.slice(words.start, words.end)],
      spared: undefined,
      level: detection.level === "certain" ? "certain" : "likely",
      evidence: [...detection.evidence, { detector: "reinfection", explanation }],
    });
  }
  return detections.sort((first, second) => first.start - second.start);
}

/** The shortest run of these lines or sentences that holds the payload. */
function fewestOf(parts: Range[], text: string, check: ReinfectionCheck): Range {
  const holds = (first: number, last: number): boolean => !!check(text.slice(parts[first]!.start, parts[last]!.end));
  const mostSpare = (limit: number, canSpare: (count: number) => boolean): number => {
    let low = 0;
    while (low < limit) {
      const middle = (low + limit + 1) >> 1;
      if (canSpare(middle)) low = middle;
      else limit = middle - 1;
    }
    return low;
  };
  const last = parts.length - 1 - mostSpare(parts.length - 1, (count) => holds(0, parts.length - 1 - count));
  return { start: parts[mostSpare(last, (count) => holds(count, last))]!.start, end: parts[last]!.end };
}
