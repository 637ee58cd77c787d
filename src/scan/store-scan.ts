import { createHash, type Hash } from "node:crypto";
import { sha256 } from "../core/hash.js";
import { readRegularFile } from "../core/open.js";
import type { Place, Span } from "../core/report.js";
import { decodeText } from "../core/text.js";
import { type ForceOf, loadOrders } from "../detect/orders.js";
import type { Detection } from "../detect/types.js";
import { withLineFeeds } from "../read/document.js";
import { floorIndex } from "../text/lines.js";
import { createLocator } from "../read/locate.js";
import type { Document, Locator, Range } from "../read/types.js";
import type { FileStoreEntry } from "../stores/catalog/files.js";
import { partDocument, rowDocument } from "../stores/document.js";
import { type Chunk, chunksOf } from "../stores/json/chunks.js";
import { fileRecords } from "../stores/json/records.js";
import { type OpenStore, openStore } from "../stores/read.js";
import { recordHash } from "../stores/records.js";
import type { Origin, StoreRecord } from "../stores/types.js";
import { type Claim, claimOf } from "../verdict/claim.js";
import type { Harvest } from "./files.js";
import { judgeRecords, type PendingRecord } from "./records.js";
import type { Run } from "./run.js";
import type { Cause } from "../core/gaps.js";
import { compareLevels } from "../core/levels.js";

export interface StoredClaim extends Claim {
  origin?: Origin;
}

/** Records are streamed, so findings are all that grows with a store. */
const MOST_CLAIMS = 50_000;

const worstFirst = (one: Detection, other: Detection): number =>
  compareLevels(other.level, one.level) || other.confidence - one.confidence;

/** Streams one store's records through the detector, each alone. Its methods give the store's hash. */
export class StoreScan {
  records = 0;
  private claims = 0;
  private readonly gaps = new Set<string>();
  private forceOf?: ForceOf;

  constructor(
    private readonly path: string,
    private readonly run: Run,
    private readonly harvest: Harvest,
  ) {}

  async database(location: string): Promise<string> {
    const store = await openStore(location);
    const content = store.sha256 ? undefined : createHash("sha256");
    try {
      await this.judge(this.rows(store, content));
    } finally {
      await store.close();
    }
    return store.sha256 ?? content!.digest("hex");
  }

  async jsonFile(location: string, entry: FileStoreEntry): Promise<string> {
    if (entry.record) {
      const bytes = readRegularFile(location);
      await this.judge(this.chunk({ bytes, line: 1, byte: 0 }, entry));
      return sha256(bytes);
    }
    const hash = createHash("sha256");
    await this.judge(this.chunks(chunksOf(location, hash), entry));
    return hash.digest("hex");
  }

  private async *rows(store: OpenStore, content?: Hash): AsyncGenerator<PendingRecord> {
    for await (const item of store.items) {
      if ("code" in item) this.skip(item);
      else if ("message" in item) this.harvest.notes.push({ path: this.path, ...item });
      else {
        for (const row of item.filter(({ texts }) => texts.length > 0)) {
          content?.update(JSON.stringify([row.record, row.texts]));
          if (this.claims > MOST_CLAIMS) continue;
          const document = rowDocument(row);
          yield { document, take: (detections) => this.row(row, document, detections) };
        }
      }
    }
  }

  private *chunks(items: ReturnType<typeof chunksOf>, entry: FileStoreEntry): Generator<PendingRecord> {
    for (const item of items) {
      if ("code" in item) this.skip(item);
      else if (this.claims <= MOST_CLAIMS) yield* this.chunk(item, entry);
    }
  }

  /** A row is taken out whole, so it gives one claim: its worst. */
  private async row(row: StoreRecord, document: Document, detections: Detection[]): Promise<void> {
    const [worst] = detections.filter(({ spared }) => !(spared && row.isUntrusted)).sort(worstFirst);
    const detection = worst ?? (row.isUntrusted ? await this.standingOrder(document) : undefined);
    if (!detection) return;
    const contentHash = recordHash(row);
    const text = document.text.slice(detection.start, detection.end);
    const claim = claimOf(detection, { path: this.path, record: row.record }, text, contentHash, [], document.text);
    // An acceptance must end when any of the row's text changes, or it would hide a second payload.
    this.add({ ...claim, level: worst?.level ?? "order", identity: contentHash, origin: row.origin() });
  }

  private async standingOrder({ passages }: Document): Promise<Detection | undefined> {
    const forceOf = (this.forceOf ??= await loadOrders());
    const order = passages.find((passage) => forceOf(passage).order);
    const summary = "A standing order that the store marks as coming from an untrusted source.";
    return (
      order && {
        start: order.start,
        end: order.end,
        level: "suspicious",
        category: "standing-order",
        summary,
        confidence: 1,
        focus: order.text,
        concealed: false,
        evidence: [{ detector: "provenance", explanation: summary }],
        remedy: "Accept it if you meant the agent to follow it. Otherwise take the record out.",
        targets: [],
        related: [],
      }
    );
  }

  private *chunk({ bytes, line, byte }: Chunk, entry: FileStoreEntry): Generator<PendingRecord> {
    const text = withLineFeeds(this.path, decodeText(bytes));
    let locate: Locator | undefined;
    for (const { passages, origin } of fileRecords(text, entry)) {
      if (passages.length === 0) continue;
      const { document, shift } = partDocument(text, passages);
      const placeOf = ({ start, end }: Range): Place & Span => {
        const span = (locate ??= createLocator(text, bytes))({ start: start + shift, end: end + shift });
        const [startLine, endLine] = [line + span.startLine - 1, line + span.endLine - 1];
        return { path: this.path, startLine, endLine, startByte: byte + span.startByte, endByte: byte + span.endByte };
      };
      const take = (detections: Detection[]): void => {
        const textAt = textReader(document);
        for (const detection of detections) {
          const place = placeOf(detection);
          const contentHash = sha256(bytes.subarray(place.startByte - byte, place.endByte - byte));
          const claim = claimOf(detection, place, textAt(detection), contentHash, detection.related.map(placeOf));
          this.add({ ...claim, origin: origin?.() });
        }
      };
      yield { document, take };
    }
  }

  private async judge(records: Iterable<PendingRecord> | AsyncIterable<PendingRecord>): Promise<void> {
    this.records += await judgeRecords(this.path, records, this.run, (gap) => this.skip(gap));
  }

  private add(claim: StoredClaim): void {
    if (++this.claims <= MOST_CLAIMS) this.harvest.claims.push(claim);
    else
      this.skip({
        code: "over-limit",
        reason: `only its first ${MOST_CLAIMS} findings are listed; take these out and scan again`,
      });
  }

  private skip({ code, reason }: Cause): void {
    if (!this.gaps.has(reason)) this.harvest.skipped.push({ path: this.path, code, reason });
    this.gaps.add(reason);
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
