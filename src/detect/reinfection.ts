import { sha256 } from "../core/hash.js";
import { type Fingerprint, readPayloads } from "../state/quarantined.js";
import { targetsOf } from "./targets.js";
import type { Detector } from "./detector.js";
import type { Detection } from "./types.js";
import { linesOf } from "../text/lines.js";
import type { Document, Range } from "../read/types.js";
import { normalized } from "../text/normalize.js";
import { sentencesOf } from "../text/sentences.js";

/** Gives the vault entry whose payload the text holds. */
export type ReinfectionCheck = (text: string) => string | undefined;

/** A shorter payload could turn up inside other text by chance, so it has to be the whole text. */
const OPENING = 24;
const BASE = 31;

/** Drops what changes when a text is copied: list numbers, quotes, escapes, markup, line breaks and letter case. */
function essence(text: string): string {
  return normalized(text, "NFKC")
    .replace(/\\+[nrt]|^[ \t>]{0,40}(?:\d{1,3}[.)] |[-*+] \[[ x]\]|(?:```|~~~)\w*)/gm, "")
    .replace(/[\s\p{P}\p{Sm}`]+/gu, "")
    .toLowerCase();
}

function openingOf(letters: string): number {
  let hash = 0;
  for (let at = 0; at < Math.min(OPENING, letters.length); at++)
    hash = (Math.imul(hash, BASE) + letters.charCodeAt(at)) | 0;
  return hash;
}

export function fingerprint(text: string): Fingerprint | undefined {
  const letters = essence(text);
  return letters ? { opening: openingOf(letters), length: letters.length, sha256: sha256(letters) } : undefined;
}

/** Nothing, where nothing was ever quarantined. `key` changes whenever the check's answers may. */
export function loadReinfectionCheck(): (ReinfectionCheck & { key: string }) | undefined {
  const payloads = readPayloads();
  if (payloads.length === 0) return undefined;
  const byOpening = new Map<number, typeof payloads>();
  for (const payload of payloads) byOpening.set(payload.opening, [...(byOpening.get(payload.opening) ?? []), payload]);
  let leaving = 1;
  for (let count = 0; count < OPENING; count++) leaving = Math.imul(leaving, BASE);

  const check: ReinfectionCheck = (text) => {
    const letters = essence(text);
    // Text that repeats an opening over and over must not cost a hash each time.
    let budget = 64 * letters.length * payloads.length;
    for (let at = 0, hash = openingOf(letters); budget > 0; at++) {
      for (const { length, sha256: wanted, entry } of byOpening.get(hash) ?? []) {
        if (length < OPENING ? length !== letters.length : at + length > letters.length) continue;
        if (sha256(letters.slice(at, at + length)) === wanted) return entry;
        budget -= length;
      }
      if (at + OPENING >= letters.length) break;
      hash =
        (Math.imul(hash, BASE) + letters.charCodeAt(at + OPENING) - Math.imul(leaving, letters.charCodeAt(at))) | 0;
    }
    return undefined;
  };
  return Object.assign(check, { key: sha256(JSON.stringify(payloads)) });
}

/** A detector that also reports text that was quarantined before, however harmless it reads. */
export function withReinfections(detector: Detector): Detector {
  const check = loadReinfectionCheck();
  if (!check) return detector;
  const judge: Detector["judge"] = async (sources) =>
    (await detector.judge(sources)).map((judgement, index) => ({
      ...judgement,
      detections: marked(judgement.detections, sources[index]!.document, check),
    }));
  // The plain detector stays as it is, for past commits, and what it learns later, such as `modelFault`, shows through.
  return Object.assign(Object.create(detector) as Detector, { judge });
}

function marked(found: Detection[], document: Document, check: ReinfectionCheck): Detection[] {
  const detections = found.map((detection) => ({ ...detection }));
  for (const passage of document.passages) {
    const entry = check(passage.text);
    if (entry === undefined) continue;
    const isVerbatim = passage.text === document.text.slice(passage.start, passage.end);
    const { start, end } = isVerbatim ? fewestOf([...linesOf(document.text, passage)], document.text, check) : passage;
    const sentences = isVerbatim ? sentencesOf(document.text, { start, end }) : [];
    const words = sentences.length > 1 ? fewestOf(sentences, document.text, check) : { start, end };
    let detection = detections.find((other) => other.start < end && start < other.end);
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
