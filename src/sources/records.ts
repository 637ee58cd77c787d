import { createHash, type Hash } from "node:crypto";
import { once, uniqBy } from "es-toolkit";
import type { Candidate, Coverage } from "../core/candidate.js";
import type { GapCause } from "../core/gaps.js";
import { compareLevels } from "../core/levels.js";
import type { Note, Provenance, ScannedFile } from "../core/report.js";
import { candidateOf, type Suspect } from "../detect/candidate.js";
import { payloadAt } from "../detect/indicators/payload.js";
import { type ForceOf, loadOrders } from "../detect/orders.js";
import type { Detection } from "../detect/types.js";
import type { AgentFile } from "../discover/types.js";
import type { Document } from "../read/types.js";
import { recordHash, rowDocument, type TextRecord } from "../stores/records.js";
import type { NamedSource, RecordUnit, Stream } from "./types.js";

/** Records are streamed, so findings are all that grows with a store. */
const MOST_FINDINGS = 50_000;

const UNTRUSTED = "A standing order that the store marks as coming from an untrusted source.";
const STANDING_ORDER: Omit<Suspect, "start" | "end" | "focus"> = {
  level: "order",
  category: "standing-order",
  summary: UNTRUSTED,
  confidence: 1,
  concealed: false,
  evidence: [{ detector: "provenance", explanation: UNTRUSTED }],
  remedy: "Accept it if you meant the agent to follow it. Otherwise take the record out.",
  targets: [],
  related: [],
};

const worstFirst = (one: Detection, other: Detection): number =>
  compareLevels(other.level, one.level) || other.confidence - one.confidence;

/** A store's records a page at a time, with its gaps and notes among them. */
type Pages = Stream<TextRecord[] | GapCause | Note>;

export type ParsedRecord = Omit<RecordUnit, "path">;

export const STORE_ORIGIN: Provenance = { trust: "unknown", reason: "the store does not say who wrote it" };

/** A store whose records are plain text with an id. `path` names it in the report. */
export const recordsSource = (path: string, read: () => Pages): NamedSource => ({
  path,
  units(coverage) {
    const store = { path, kind: "store", agents: [], loadChain: [path] };
    const hash = createHash("sha256");
    return unitsOfStore(store, rowsOf(store, read(), coverage, hash), coverage, () => hash.digest("hex"));
  },
  origin: STORE_ORIGIN,
  isStore: true,
});

/** Makes each record a unit, and lists the store as scanned once they are read. */
export async function* unitsOfStore(
  { path, agents }: AgentFile,
  records: Stream<ParsedRecord>,
  coverage: Coverage,
  digest: () => string,
): AsyncGenerator<RecordUnit> {
  const scanned = { path, kind: "store", sha256: "", agents, records: 0 } satisfies ScannedFile;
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
    for await (const parsed of records) {
      if (room < 0) continue;
      yield {
        path,
        record: parsed.record,
        get document() {
          return parsed.document;
        },
        place: (detections) => counted(parsed.place(detections)),
      };
    }
  } catch (error) {
    isListed = false;
    throw error;
  } finally {
    // A store that the budget cut short is listed too, beside its gap.
    scanned.sha256 = digest();
    if (isListed) coverage.scanned.push(scanned);
  }
}

/** `hash` is for a store that is no file, and takes in the records' text. */
export async function* rowsOf(
  file: AgentFile,
  pages: Pages,
  coverage: Coverage,
  hash?: Hash,
): AsyncGenerator<ParsedRecord> {
  let forceOf: ForceOf | undefined;
  for await (const item of pages) {
    if ("reason" in item) coverage.skipped.push({ path: file.path, ...item });
    else if ("message" in item) coverage.notes.push({ path: file.path, ...item });
    else {
      for (const row of item.filter(({ texts }) => texts.length > 0)) {
        hash?.update(JSON.stringify([row.record, row.texts]));
        if (row.isUntrusted) forceOf ??= await loadOrders();
        yield parsedRow(file, row, forceOf);
      }
    }
  }
}

/** `forceOf` is needed for a row that its store marks as untrusted. */
export function parsedRow(file: AgentFile, row: TextRecord, forceOf?: ForceOf): ParsedRecord {
  // A shard passes over most rows, and need not split them.
  const split = once(() => rowDocument(row));
  return {
    record: row.record,
    get document() {
      return split();
    },
    place: (detections) => rowCandidates(file, row, split(), detections, forceOf),
  };
}

/** A row is taken out whole, so it gives one candidate: its worst. */
function rowCandidates(
  { path, loadChain }: AgentFile,
  row: TextRecord,
  document: Document,
  detections: Detection[],
  forceOf?: ForceOf,
): Candidate[] {
  const { text, passages } = document;
  const [worst] = detections.filter(({ spared }) => !(spared && row.isUntrusted)).sort(worstFirst);
  const order = !worst && row.isUntrusted ? passages.find((passage) => forceOf!(passage).order) : undefined;
  const live = detections.filter(({ spared }) => !spared);
  const hunted = live.flatMap(({ evidence }) => evidence.filter(({ indicator }) => indicator));
  const evidence = uniqBy([...(worst?.evidence ?? []), ...hunted], ({ explanation }) => explanation);
  const found =
    (worst && (hunted.length > 0 ? { ...worst, evidence } : worst)) ??
    (order && { ...STANDING_ORDER, start: order.start, end: order.end, focus: order.text });
  if (!found) return [];
  const hash = recordHash(row);
  const candidate = candidateOf(
    found,
    { path, record: row.record },
    text.slice(found.start, found.end),
    hash,
    [],
    text,
    payloadAt(document, worst ? live : [found]),
  );
  // An acceptance must end when any of the row's text changes, or it would hide a second payload.
  return [{ ...candidate, identity: hash, loadChain, provenance: row.origin?.(), owner: row.owner }];
}
