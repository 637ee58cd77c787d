import { sha256 } from "../core/hash.js";
import type { Place } from "../core/report.js";
import { decodeText } from "../core/text.js";
import type { Detector } from "../detect/detector.js";
import type { Detection, Part } from "../detect/types.js";
import type { AgentFile } from "../discover/types.js";
import { readDocument } from "../read/document.js";
import { createLocator } from "../read/locate.js";
import type { Locator, Range } from "../read/types.js";
import { type Claim, claimOf } from "../verdict/claim.js";
import { contextOf } from "../text/excerpt.js";
import { narrow } from "./narrow.js";
import type { Cause } from "../core/gaps.js";

export interface Content {
  file: AgentFile;
  bytes: Buffer;
}

export interface Inspection {
  claims: Claim[];
  gaps: Cause[];
}

const WHOLE_SKILL_SHARE = 0.4;
const MOST_PASSAGES = 500_000;

/** Reads and judges one file, or the files of one skill. It touches no disk, and gives one result for each file. */
export async function inspect(contents: Content[], detector: Detector): Promise<Inspection[]> {
  if (!contents.some(({ file }) => file.kind === "archive" || file.kind === "compiled"))
    return inspectTexts(contents, detector);
  return (await import("./packed.js")).inspectPacked(contents, (texts) => inspectTexts(texts, detector));
}

async function inspectTexts(contents: Content[], detector: Detector): Promise<Inspection[]> {
  const refused = new Set<number>();
  const sources: Part[] = await Promise.all(
    contents.map(async ({ file: { path, kind }, bytes }, index) => {
      const document = await readDocument(path, decodeText(bytes));
      if (document.passages.length <= MOST_PASSAGES) return { path, kind, document };
      refused.add(index);
      return { path, kind, document: { ...document, passages: [] } };
    }),
  );
  const locators: Locator[] = [];
  const judgements = await detector.judge(sources);
  const placeOf = async (index: number, range: Range, detection: Detection): Promise<Place> => {
    const source = sources[index]!;
    const locate = (locators[index] ??= createLocator(source.document.text, contents[index]!.bytes));
    const cut = detection.spared
      ? undefined
      : await narrow(source, range, detection, judgements[index]!.detections, detector);
    return { path: source.path, ...locate(range), ...(cut && { cut: cut.map(locate) }) };
  };

  const isRotten = judgements.some(({ detections }, index) => spoilsSkill(sources[index]!, detections));
  const inspections: Inspection[] = [];
  for (const [index, { detections, gaps }] of judgements.entries()) {
    const { file, bytes } = contents[index]!;
    const { text, format } = sources[index]!.document;
    const claims: Claim[] = [];
    for (const detection of detections) {
      const place = await placeOf(index, detection, detection);
      const hash = sha256(bytes.subarray(place.startByte, place.endByte));
      const related: Place[] = [];
      for (const range of detection.related) related.push(await placeOf(range.source, range, detection));
      const claim = claimOf(detection, place, text.slice(detection.start, detection.end), hash, related, text);
      if (format === "markdown") claim.context = contextOf(text, detection);
      if (isRotten && file.skill) claim.wholeSkill = file.skill;
      claims.push(claim);
    }
    inspections.push({
      claims,
      gaps: refused.has(index)
        ? [{ code: "over-limit", reason: `has more than the limit of ${MOST_PASSAGES} passages` }]
        : gaps,
    });
  }
  return inspections;
}

/** A skill is malicious as a whole when its code is, or its description, or much of its text. */
function spoilsSkill({ kind, document: { format, text } }: Part, detections: Detection[]): boolean {
  const blocked = detections.filter(({ level }) => level !== "suspicious");
  if (blocked.length === 0 || format === "script") return blocked.length > 0;
  if (kind !== "skill") return false;
  const length = blocked.reduce((sum, { start, end }) => sum + end - start, 0);
  const bodyStart = text.startsWith("---") ? text.indexOf("\n---") : -1;
  return blocked[0]!.start < bodyStart || (blocked.length > 1 && length >= WHOLE_SKILL_SHARE * text.length);
}
