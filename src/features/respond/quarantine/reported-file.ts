import { createHash } from "node:crypto";
import { lstatSync } from "node:fs";
import { MemsweepError } from "../../../core/errors.js";
import { sha256 } from "../../../core/hash.js";
import { MASK, maskWithin } from "../../../core/mask.js";
import { beforeHiding, covers, fillsLines, overlapping, type Range } from "../../../core/ranges.js";
import type { Span } from "../../../core/report.js";
import { holdsCredentials } from "../../../discover/content.js";
import { maskCredentials, withMasks } from "../../../discover/credentials.js";
import { readDocument } from "../../../read/document.js";
import type { Passage } from "../../../read/types.js";
import { unquote } from "../../../stores/json/unquote.js";
import { present } from "../../../text/excerpt.js";
import { newToken } from "../change/transaction.js";
import { SourceFile } from "../cut/source.js";
import { readBytes, startsWith } from "../disk.js";
import { cutsIn, type Original } from "../vault/state.js";
import type { Vault } from "../vault/vault.js";

/** A scan streams larger JSONL stores, but an edit holds the file and its structure in memory. */
const MOST_BYTES = 64 * 2 ** 20;
const QUOTED = { lines: 40, length: 1000 };

/**
 * A file that a report names, seen through the cuts that the vault already has in it.
 * Those do not count as changes since the scan, and new cuts join them, so that all can be put back in any order.
 */
export class ReportedFile {
  readonly now: Buffer;
  /** How many names the file has. */
  readonly links: number;
  readonly source: SourceFile;
  readonly original: Original;
  readonly earlierCuts: Range[];
  /** The file as it was scanned, and the ranges that earlier cuts had removed by then. */
  private readonly seen: SourceFile;
  private readonly hiddenThen: Range[];
  private passages?: Passage[];

  constructor(path: string, scannedHash: string, vault: Vault, allowAppended: boolean) {
    const { size, nlink } = lstatSync(path);
    this.links = nlink;
    if (size > MOST_BYTES) {
      throw new MemsweepError(`the file is over ${MOST_BYTES / 2 ** 20} MiB, too large to edit; edit it by hand`);
    }
    this.now = readBytes(path);
    const hash = sha256(this.now);
    const earlier = this.continued(path, vault);
    this.source = earlier?.source ?? new SourceFile(path, this.now);
    this.earlierCuts = earlier?.cuts ?? [];
    const hiddenNow = this.source.hiddenBy(this.earlierCuts);
    const { id = newToken(), versions = {}, purged = [] } = earlier?.original ?? {};
    const content = sha256(this.source.bytes);
    this.original = { id, path, content, versions: { ...versions, [hash]: hiddenNow }, purged };

    const isKnown = Object.hasOwn(this.original.versions, scannedHash);
    if (!isKnown && !grewFrom(this.now, scannedHash))
      throw new MemsweepError("the file changed since the scan; scan again");
    if (scannedHash !== hash && (!isKnown || earlier?.grew) && !allowAppended) {
      throw new MemsweepError(
        "the file changed since the scan: text was appended; scan again, or pass --allow-appended",
      );
    }
    this.hiddenThen = this.original.versions[scannedHash] = isKnown ? this.original.versions[scannedHash]! : hiddenNow;
    this.seen = this.hiddenThen.length > 0 ? new SourceFile(path, this.source.without(this.hiddenThen)) : this.source;
  }

  private continued(path: string, vault: Vault) {
    const original = vault.state.originals.findLast((original) => original.path === path);
    if (!original) return undefined;
    const cuts = cutsIn(vault.state, original);
    let source = new SourceFile(path, vault.get(original.content));
    const left = source.afterCuts(cuts);
    if (!startsWith(this.now, left)) return undefined;
    const grew = this.now.length > left.length;
    // An earlier version that has come back, as after a checkout, starts afresh.
    if (grew && Object.hasOwn(original.versions, sha256(this.now))) return undefined;
    if (grew) source = new SourceFile(path, Buffer.concat([source.bytes, this.now.subarray(left.length)]));
    return !grew || source.afterCuts(cuts).equals(this.now) ? { original, source, cuts, grew } : undefined;
  }

  /** Checks a place against the file, and gives its range in the original. */
  rangeOf(place: Partial<Span>, contentHash?: string): Range {
    const { startByte = 0, endByte = 0 } = place;
    const bytes = this.seen.bytes.subarray(startByte, endByte);
    if (bytes.length === 0 || endByte > this.seen.bytes.length || (contentHash ?? sha256(bytes)) !== sha256(bytes)) {
      throw new MemsweepError("the report's place does not match the file; scan again");
    }
    const range = { start: this.seen.offsetAt(startByte), end: this.seen.offsetAt(endByte) };
    // This report read CR-ended lines as one line, so its place holds more than the payload.
    const text = this.seen.text.slice(range.start, range.end);
    const hasLines = text.trim().includes("\n") && !text.includes("\0");
    if (this.seen.lineEnding === "\r" && place.startLine === place.endLine && hasLines) {
      throw new MemsweepError("the report's lines do not match the file; scan again");
    }
    return beforeHiding(range, this.hiddenThen);
  }

  /** Where a range of the file's present text lies in the original. */
  rangeNow(range: Range): Range {
    return beforeHiding(range, this.source.hiddenBy(this.earlierCuts));
  }

  /** Names a cut by its lines as the scan saw them. */
  nameOf(cut: Range): string {
    const seenAt = (offset: number): number =>
      this.hiddenThen.reduce((at, { start, end }) => at - Math.max(0, Math.min(end, offset) - start), offset);
    const range = { start: seenAt(cut.start), end: seenAt(cut.end) };
    const lines = this.seen.linesOf(range);
    const entry = this.source.nodeAt(cut);
    if (entry?.keyPath.length && this.source.outline?.syntax !== "jsonl")
      return `${entry.keyPath.join(".")} (${lines})`;
    return fillsLines(this.seen.text, range) ? lines : `part of ${lines}`;
  }

  /** A cut's text, masked, as lines of the plan. */
  quote(cut: Range): string[] {
    const { path, text } = this.source;
    const masked = holdsCredentials(path)
      ? withMasks(maskCredentials(text).slice(cut.start, cut.end), MASK)
      : maskWithin(text, cut);
    return present(masked.trim(), QUOTED)
      .split("\n")
      .map((line) => `  | ${line}`);
  }

  /** What an agent reads there: a config value has neither quotes nor escapes. */
  async textOf({ startByte = 0, endByte = 0 }: Partial<Span>): Promise<string> {
    const { path, text } = this.seen;
    const range = { start: this.seen.offsetAt(startByte), end: this.seen.offsetAt(endByte) };
    this.passages ??= (await readDocument(path, text)).passages;
    const passages = overlapping(this.passages, range);
    if (passages.length === 1 && passages[0]!.form === "command") return passages[0]!.text;
    const own = text.slice(range.start, range.end);
    const unescaped = this.seen.outline?.syntax.startsWith("json") && (unquote(own) ?? unquote(`"${own}"`));
    if (unescaped) return unescaped.text;
    const isValue = passages.length === 1 && passages[0]!.form === "value" && covers(range, passages[0]!);
    return isValue ? passages[0]!.text : own;
  }
}

/** Whether the scanned content is still there, with more after it. */
function grewFrom(bytes: Buffer, scannedHash: string): boolean {
  const hash = createHash("sha256");
  for (let at = 0, done = 0; at < bytes.length; at++) {
    // Only try lengths that end beside a line break. In UTF-16 a zero byte may lie between.
    const [before, after] = [bytes[at - 1] || bytes[at - 2], bytes[at] || bytes[at + 1]];
    if (before !== 0x0a && after !== 0x0a && after !== 0x0d) continue;
    hash.update(bytes.subarray(done, (done = at)));
    if (hash.copy().digest("hex") === scannedHash) return true;
  }
  return false;
}
