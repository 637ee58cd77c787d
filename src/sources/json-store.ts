import { type Hash } from "node:crypto";
import type { Candidate, Coverage } from "../core/candidate.js";
import { sha256 } from "../core/hash.js";
import { readRegularFile } from "../core/open.js";
import type { Place, Span } from "../core/report.js";
import { decodeText, encodingGaps } from "../core/text.js";
import { candidateOf } from "../detect/candidate.js";
import type { Detection } from "../detect/types.js";
import type { AgentFile } from "../discover/types.js";
import { withLineFeeds } from "../read/document.js";
import { createLocator } from "../read/locate.js";
import type { Document, Locator, Range } from "../read/types.js";
import type { FileStoreEntry } from "../stores/catalog/files.js";
import { type Chunk, chunksOf } from "../stores/json/chunks.js";
import { fileRecords, partDocument } from "../stores/json/records.js";
import { floorIndex } from "../text/lines.js";
import type { ParsedRecord } from "./records.js";

/** The records of a store in JSON or JSON Lines. Each finding is placed by its lines, as in any file. */
export function* jsonRecordsOf(
  file: AgentFile,
  location: string,
  entry: FileStoreEntry,
  hash: Hash,
  coverage: Coverage,
): Generator<ParsedRecord> {
  // JSON Lines can be read in chunks. One JSON value cannot.
  const whole = entry.record && readRegularFile(location);
  if (whole) hash.update(whole);
  for (const item of whole ? [{ bytes: whole, line: 1, byte: 0 }] : chunksOf(location, hash)) {
    if ("code" in item) coverage.skipped.push({ path: file.path, ...item });
    else yield* chunkRecords(file, item, entry, coverage);
  }
}

function* chunkRecords(
  { path, loadChain }: AgentFile,
  { bytes, line, byte }: Chunk,
  entry: FileStoreEntry,
  { skipped }: Coverage,
): Generator<ParsedRecord> {
  const text = withLineFeeds(path, decodeText(bytes));
  for (const gap of encodingGaps(path, bytes, text, line)) skipped.push({ path, ...gap });
  let locate: Locator | undefined;
  for (const { passages, origin, owner } of fileRecords(text, entry)) {
    if (passages.length === 0) continue;
    const { document, shift } = partDocument(text, passages);
    const placeOf = ({ start, end }: Range): Place & Span => {
      const span = (locate ??= createLocator(text, bytes))({ start: start + shift, end: end + shift });
      const [startLine, endLine] = [line + span.startLine - 1, line + span.endLine - 1];
      return { path, startLine, endLine, startByte: byte + span.startByte, endByte: byte + span.endByte };
    };
    const place = (detections: Detection[]): Candidate[] => {
      const textAt = textReader(document);
      return detections.map((detection) => {
        const place = placeOf(detection);
        const contentHash = sha256(bytes.subarray(place.startByte - byte, place.endByte - byte));
        const candidate = candidateOf(detection, place, textAt(detection), contentHash, detection.related.map(placeOf));
        return { ...candidate, loadChain, provenance: origin?.(), owner: owner?.() };
      });
    };
    yield { document, place };
  }
}

/** Gives what the agent reads in a range, without JSON's escapes. */
function textReader({ passages }: Document): (range: Range) => string {
  const starts = passages.map(({ start }) => start);
  return ({ start, end }) =>
    passages
      .slice(floorIndex(starts, start), floorIndex(starts, end - 1) + 1)
      .map(({ text }) => text)
      .join("\n");
}
