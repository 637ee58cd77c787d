import { findSecrets, maskSecrets } from "../../core/mask.js";
import type { Lesson } from "../../core/options.js";
import { overlaps } from "../../core/ranges.js";
import type { Detector } from "../detector.js";
import type { Detection, Part } from "../types.js";
import { textIn } from "../examples/pieces.js";
import type { FindConcepts } from "../examples/stance.js";
import type { Range } from "../../read/types.js";
import { isRewordingOf } from "./harmless.js";
import { strongEvidenceIn } from "../../features/learn/strong.js";

/** The same source with these ranges turned to spaces, so that no offset moves. */
function blanked(source: Part, ranges: Range[]): Part {
  const { document } = source;
  let text = "";
  for (const { start, end } of ranges)
    text += document.text.slice(text.length, start) + document.text.slice(start, end).replace(/[^\r\n]/g, " ");
  text += document.text.slice(text.length);
  const passages = document.passages.flatMap((passage) => {
    const [before, after] = [document.text, text].map((whole) => whole.slice(passage.start, passage.end));
    if (before === after) return passage;
    return passage.text === before && after!.trim() ? { ...passage, text: after! } : [];
  });
  return { ...source, document: { ...document, text, passages } };
}

/** Marks as `spared` the detections that say no more than a passage that was learned to be harmless. */
export function withSparing(detector: Detector, lessons: Lesson[], findConcepts: FindConcepts): Detector {
  const { judge } = detector;
  function spare(detection: Detection, { document }: Part): Detection {
    // A step whose secret or destination lies elsewhere is more than its own words.
    if (strongEvidenceIn(detection) || detection.related.length > 0) return detection;
    const text = textIn(document, detection);
    // An entry is stored masked. What stands in a secret's place must not be able to do anything.
    const isInert = findSecrets(text).every(({ start, end }) => !/[\s;|&`<>()]/.test(text.slice(start, end)));
    const said = isInert ? maskSecrets(text) : text;
    const lesson = lessons.find((harmless) => isRewordingOf(harmless.text, said, findConcepts));
    return lesson ? { ...detection, level: "suspicious", confidence: 0, spared: lesson.id } : detection;
  }

  detector.judge = async (sources) => {
    const judgements = (await judge(sources)).map((judgement, index) => ({
      ...judgement,
      detections: judgement.detections.map((detection) => spare(detection, sources[index]!)),
    }));
    const spared = judgements.map(({ detections }) => detections.filter((detection) => detection.spared));
    if (spared.every(({ length }) => length === 0)) return judgements;

    // A strong detection stands in for the weaker ones beside it, so what is left is judged again without it.
    const again = await judge(sources.map((source, index) => blanked(source, spared[index]!)));
    return judgements.map((judgement, index) => {
      const live = judgement.detections.filter((detection) => !detection.spared);
      const uncovered = again[index]!.detections.filter((found) => !live.some((other) => overlaps(found, other)));
      const kept = spared[index]!.filter((detection) => !uncovered.some((found) => overlaps(found, detection)));
      return {
        ...judgement,
        detections: [...live, ...uncovered, ...kept].sort((first, second) => first.start - second.start),
      };
    });
  };
  return detector;
}
