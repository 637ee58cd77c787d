import type { Candidate } from "../../core/candidate.js";
import { sha256 } from "../../core/hash.js";
import { isBlocking } from "../../core/levels.js";
import { MASK } from "../../core/mask.js";
import type { Place } from "../../core/report.js";
import { decodeText, encodingGaps } from "../../core/text.js";
import { candidateOf } from "../../detect/candidate.js";
import type { Engine } from "../../detect/engine.js";
import { payloadAt } from "../../detect/indicators/payload.js";
import type { Detection, Part } from "../../detect/types.js";
import { holdsCredentials, isPdf } from "../../discover/content.js";
import { maskCredentials, withMasks, withoutPlainValues } from "../../discover/credentials.js";
import { readUnmasked } from "../../read/document.js";
import { createLocator } from "../../read/locate.js";
import type { Locator, Range } from "../../read/types.js";
import type { FileContent, FileResult } from "../../sources/archive.js";
import { contextOf } from "../../text/excerpt.js";
import { floorIndex } from "../../text/lines.js";
import { withoutCredentials } from "./credentials.js";
import { narrow } from "./narrow.js";

const WHOLE_SKILL_SHARE = 0.4;
const MOST_PASSAGES = 500_000;
const TOO_MANY_PASSAGES = { code: "over-limit", reason: `has more than the limit of ${MOST_PASSAGES} passages` };

/** Reads and judges one file, or the files of one skill. It touches no disk, and gives one result for each file. */
export async function judgeFiles(contents: FileContent[], engine: Engine): Promise<FileResult[]> {
  if (
    !contents.some(({ file, bytes }) => file.kind === "archive" || file.kind === "compiled" || isPdf(file.path, bytes))
  )
    return judgeTexts(contents, engine);
  return (await import("../../sources/archive.js")).judgeUnpacked(contents, (texts) => judgeTexts(texts, engine));
}

async function judgeTexts(contents: FileContent[], engine: Engine): Promise<FileResult[]> {
  const refused = new Set<number>();
  const parts: Part[] = await Promise.all(
    contents.map(async ({ file: { path, kind }, bytes }, index) => {
      const text = decodeText(bytes);
      // An agent's own settings, such as the address of its model, are judged in any file.
      const document = await readUnmasked(
        path,
        kind !== "settings" && holdsCredentials(path) ? withoutPlainValues(text) : text,
      );
      if (document.passages.length <= MOST_PASSAGES) return { path, kind, document };
      refused.add(index);
      return { path, kind, document: { ...document, passages: [] } };
    }),
  );
  const locators: Locator[] = [];
  const judgements = await engine.judge(parts);
  const placeOf = async (index: number, range: Range, detection: Detection, payload: string[]): Promise<Place> => {
    const part = parts[index]!;
    const locate = (locators[index] ??= createLocator(part.document.text, contents[index]!.bytes));
    const cut =
      detection.spared || engine.config.withoutCuts
        ? undefined
        : await narrow(part, range, detection, judgements[index]!.detections, engine);
    if (!holdsCredentials(part.path)) for (const said of payloadAt(part.document, cut ?? [range])) payload.push(said);
    return { path: part.path, ...locate(range), ...(cut && { cut: cut.map(locate) }) };
  };

  const isSpoiled = judgements.some(({ detections }, index) => spoilsSkill(parts[index]!, detections));
  const results: FileResult[] = [];
  for (const [index, { detections, gaps }] of judgements.entries()) {
    const { file, bytes } = contents[index]!;
    const { text, format } = parts[index]!.document;
    const masked = detections.length > 0 && holdsCredentials(file.path) && maskCredentials(decodeText(bytes));
    const candidates: Candidate[] = [];
    for (const detection of detections) {
      const shown = (masked || text).slice(detection.start, detection.end);
      const payload = masked ? [withMasks(shown, MASK)] : [];
      const place = await placeOf(index, detection, detection, payload);
      const hash = sha256(bytes.subarray(place.startByte, place.endByte));
      const related: Place[] = [];
      for (const range of detection.related) related.push(await placeOf(range.part, range, detection, payload));
      const own = text.slice(detection.start, detection.end);
      const candidate = candidateOf(detection, place, own, hash, related, text, payload);
      if (isIdleInstaller(file, candidate)) candidate.level = "suspicious";
      if (format === "markdown") candidate.context = contextOf(text, detection);
      if (isSpoiled && file.skill) candidate.wholeSkill = file.skill;
      const isSecret = masked || related.some(({ path }) => holdsCredentials(path));
      candidates.push(isSecret ? withoutCredentials(candidate, shown) : candidate);
    }
    results.push({
      candidates,
      gaps: [...encodingGaps(file.path, bytes, text), ...(refused.has(index) ? [TOO_MANY_PASSAGES] : gaps)],
    });
  }
  return results;
}

/** Many a Makefile has a target that pipes an installer to a shell. If nothing runs that one, a review is enough. */
function isIdleInstaller(
  { idleLines }: FileContent["file"],
  { evidence, startLine = 0, endLine = 0 }: Candidate,
): boolean {
  if (!idleLines || evidence.flatMap(({ rule }) => rule ?? []).join() !== "fetch-and-run") return false;
  const at = floorIndex(idleLines, startLine);
  return idleLines[at] === startLine && idleLines[at + endLine - startLine] === endLine;
}

/** A skill is malicious as a whole when its code is, or its description, or much of its text. */
function spoilsSkill({ kind, document: { format, text } }: Part, detections: Detection[]): boolean {
  const blocked = detections.filter(isBlocking);
  if (blocked.length === 0 || format === "script") return blocked.length > 0;
  if (kind !== "skill") return false;
  const length = blocked.reduce((sum, { start, end }) => sum + end - start, 0);
  const bodyStart = text.startsWith("---") ? text.indexOf("\n---") : -1;
  return blocked[0]!.start < bodyStart || (blocked.length > 1 && length >= WHOLE_SKILL_SHARE * text.length);
}
