import { createHash, type Hash } from "node:crypto";
import type { Candidate, Coverage } from "../core/candidate.js";
import { sha256 } from "../core/hash.js";
import { compareLevels } from "../core/levels.js";
import { maskReading } from "../core/mask.js";
import { readRegularFile } from "../core/open.js";
import type { Place, ScannedFile, Span } from "../core/report.js";
import { decodeText } from "../core/text.js";
import { candidateOf } from "../detect/candidate.js";
import { type ForceOf, loadOrders } from "../detect/orders.js";
import type { Detection } from "../detect/types.js";
import type { AgentFile } from "../discover/types.js";
import { orderCandidate } from "../provenance/concerns.js";
import { withLineFeeds } from "../read/document.js";
import { createLocator } from "../read/locate.js";
import type { Document, Locator, Range } from "../read/types.js";
import type { FileStoreEntry } from "../stores/catalog/files.js";
import type { StoreFormat } from "../stores/format.js";
import { type Chunk, chunksOf } from "../stores/json/chunks.js";
import { fileRecords, partDocument } from "../stores/json/records.js";
import { type OpenStore, openStore } from "../stores/read.js";
import { recordHash, rowDocument, type StoreRecord } from "../stores/records.js";
import { floorIndex } from "../text/lines.js";
import type { RecordUnit } from "./types.js";

/** Records are streamed, so findings are all that grows with a store. */
const MOST_FINDINGS = 50_000;

const worstFirst = (one: Detection, other: Detection): number =>
  compareLevels(other.level, one.level) || other.confidence - one.confidence;

/** Streams a store's records, each as a unit of its own, and lists the store as scanned with its hash. */
export async function* recordsOf(
  file: AgentFile,
  location: string,
  format: Exclude<StoreFormat, { type: "unreadable" }>,
  coverage: Coverage,
): AsyncGenerator<RecordUnit> {
  const { path, agents } = file;
  const scanned = { path, kind: "store", sha256: "", agents, records: 0 } satisfies ScannedFile;
  const hash = createHash("sha256");
  const store = format.type === "json" ? format.entry : await openStore(location);
  const records =
    "items" in store ? rowsOf(file, store, hash, coverage) : jsonRecordsOf(file, location, store, hash, coverage);
  let room = MOST_FINDINGS;
  const counted = (candidates: Candidate[]): Candidate[] => {
    scanned.records++;
    const listed = candidates.slice(0, Math.max(room, 0));
    if (room >= 0 && (room -= candidates.length) < 0) {
      const reason = `only its first ${MOST_FINDINGS} findings are listed; take these out and scan again`;
      coverage.skipped.push({ path, code: "over-limit", reason });
    }
    return listed;
  };
  let isListed = true;
  try {
    for await (const { document, place } of records)
      if (room >= 0) yield { path, document, place: (detections) => counted(place(detections)) };
  } catch (error) {
    isListed = false;
    throw error;
  } finally {
    // A store that the budget cut short is listed too, beside its gap.
    scanned.sha256 = ("items" in store && store.sha256) || hash.digest("hex");
    if (isListed) coverage.scanned.push(scanned);
    if ("items" in store) await store.close();
  }
}

type ParsedRecord = Omit<RecordUnit, "path">;

async function* rowsOf(
  file: AgentFile,
  store: OpenStore,
  hash: Hash,
  coverage: Coverage,
): AsyncGenerator<ParsedRecord> {
  let forceOf: ForceOf | undefined;
  for await (const item of store.items) {
    if ("code" in item) coverage.skipped.push({ path: file.path, ...item });
    else if ("message" in item) coverage.notes.push({ path: file.path, ...item });
    else {
      for (const row of item.filter(({ texts }) => texts.length > 0)) {
        if (!store.sha256) hash.update(JSON.stringify([row.record, row.texts]));
        if (row.isUntrusted) forceOf ??= await loadOrders();
        const document = rowDocument(row);
        yield { document, place: (detections) => rowCandidates(file, row, document, detections, forceOf) };
      }
    }
  }
}

/** A row is taken out whole, so it gives one candidate: its worst. */
function rowCandidates(
  { path, loadChain }: AgentFile,
  row: StoreRecord,
  { text, passages }: Document,
  detections: Detection[],
  forceOf?: ForceOf,
): Candidate[] {
  const [worst] = detections.filter(({ spared }) => !(spared && row.isUntrusted)).sort(worstFirst);
  const order = !worst && row.isUntrusted && passages.find((passage) => forceOf!(passage).order);
  if (!worst && !order) return [];
  const place = { path, record: row.record };
  const contentHash = recordHash(row);
  // An acceptance must end when any of the row's text changes, or it would hide a second payload.
  const facts = { contentHash, identity: contentHash, loadChain, provenance: row.origin() };
  if (!order)
    return [{ ...candidateOf(worst!, place, text.slice(worst!.start, worst!.end), contentHash, [], text), ...facts }];
  return [
    orderCandidate({
      ...place,
      ...facts,
      category: "standing-order",
      summary: "A standing order that the store marks as coming from an untrusted source.",
      remedy: "Accept it if you meant the agent to follow it. Otherwise take the record out.",
      text: maskReading(text, order, order.text),
    }),
  ];
}

function* jsonRecordsOf(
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
    else yield* chunkRecords(file, item, entry);
  }
}

function* chunkRecords(
  { path, loadChain }: AgentFile,
  { bytes, line, byte }: Chunk,
  entry: FileStoreEntry,
): Generator<ParsedRecord> {
  const text = withLineFeeds(path, decodeText(bytes));
  let locate: Locator | undefined;
  for (const { passages, origin } of fileRecords(text, entry)) {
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
        return { ...candidate, loadChain, provenance: origin?.() };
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
