import { findSecrets, maskSecrets } from "../../core/mask.js";
import { overlaps, type Range } from "../../core/ranges.js";
import { openTools } from "../examples/matcher.js";
import { textIn } from "../examples/pieces.js";
import { isRewordingOf } from "../learned/harmless.js";
import type { Detection, Judge, Judgement, OpenPass, Part } from "../types.js";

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

/** The same part with these ranges turned to spaces, so that no offset moves. */
function blanked(part: Part, ranges: Range[]): Part {
  const { document } = part;
  let text = "";
  for (const { start, end } of ranges)
    text += document.text.slice(text.length, start) + document.text.slice(start, end).replace(/[^\r\n]/g, " ");
  text += document.text.slice(text.length);
  const passages = document.passages.flatMap((passage) => {
    const [before, after] = [document.text, text].map((whole) => whole.slice(passage.start, passage.end));
    if (before === after) return passage;
    return passage.text === before && after!.trim() ? { ...passage, text: after! } : [];
  });
  return { ...part, document: { ...document, text, passages } };
}

/** Marks as `spared` the detections that say no more than a passage that was learned to be harmless. */
export const learnedExceptionsPass: OpenPass = async ({ lessons = [] }, { model }) => {
  const benign = lessons.filter(({ kind }) => kind === "benign");
  if (benign.length === 0) return undefined;
  const { findConcepts } = await openTools(model);

  function spare(detection: Detection, { document }: Part): Detection {
    // A step whose secret or destination lies elsewhere is more than its own words.
    if (strongEvidenceIn(detection) || detection.related.length > 0) return detection;
    const text = textIn(document, detection);
    // An entry is stored masked. What stands in a secret's place must not be able to do anything.
    const isInert = findSecrets(text).every(({ start, end }) => !/[\s;|&`<>()]/.test(text.slice(start, end)));
    const said = isInert ? maskSecrets(text) : text;
    const lesson = benign.find((harmless) => isRewordingOf(harmless.text, said, findConcepts));
    return lesson ? { ...detection, level: "suspicious", confidence: 0, spared: lesson.id } : detection;
  }

  async function run(parts: Part[], found: Judgement[], earlier: Judge): Promise<Judgement[]> {
    const judgements = found.map((judgement, index) => ({
      ...judgement,
      detections: judgement.detections.map((detection) => spare(detection, parts[index]!)),
    }));
    const spared = judgements.map(({ detections }) => detections.filter((detection) => detection.spared));
    if (spared.every(({ length }) => length === 0)) return judgements;

    // A strong detection stands in for the weaker ones beside it, so what is left is judged again without it.
    const again = await earlier(parts.map((part, index) => blanked(part, spared[index]!)));
    return judgements.map(({ detections, gaps }, index) => {
      const live = detections.filter((detection) => !detection.spared);
      const uncovered = again[index]!.detections.filter((next) => !live.some((other) => overlaps(next, other)));
      const kept = spared[index]!.filter((detection) => !uncovered.some((next) => overlaps(next, detection)));
      return { detections: [...live, ...uncovered, ...kept].sort((first, second) => first.start - second.start), gaps };
    });
  }
  return { key: { benign }, run };
};
