import { basename } from "node:path/posix";
import { gunzipSync } from "node:zlib";
import { codeOf, messageOf } from "../../core/errors.js";
import { type GapCause, gapCodeOf, GapError, tooLarge } from "../../core/gaps.js";
import { LIMITS } from "../../core/limits.js";
import { decodeText, encodingGaps } from "../../core/text.js";
import {
  archiveFormatOf,
  binaryCause,
  closedFormatOf,
  hasSource,
  holdsCredentials,
  isCompiled,
  isPdf,
  isText,
  MEDIA,
  PROSE,
  wordsAmong,
} from "../../discover/content.js";
import { holdsWords } from "../../discover/credentials.js";
import { findReferences } from "../../discover/references/find.js";
import type { ListMembers, Member } from "./member.js";
import { isOfficePart, officeText } from "./office.js";

/** For one file on disk, together with every archive inside it. A compressed tar file is one level. */
export const ARCHIVE_LIMITS = { members: 10_000, bytes: 64 * 1024 * 1024, depth: 3 } as const;

/** A member of a nested archive is named `inner.zip!/notes.md`. */
interface ArchiveContent {
  texts: { name: string; text: string }[];
  /** Compiled members with no source beside them. */
  compiled: string[];
  /** Why something was not read. */
  gaps: GapCause[];
}

/** Deflate cannot pack more tightly. */
const BEST_RATIO = 1032;

const LISTERS = {
  zip: async () => (await import("./zip.js")).listZip,
  tar: async () => (await import("./tar.js")).listTar,
} satisfies Record<string, () => Promise<ListMembers>>;

const tooMuch = (): GapError =>
  new GapError("over-limit", `past the limit of ${ARCHIVE_LIMITS.bytes / 2 ** 20} MiB for one archive`);
const tooDeep = (): GapError => new GapError("over-limit", `archives nested more than ${ARCHIVE_LIMITS.depth} deep`);
const tooMany = (): GapError => new GapError("over-limit", `more than ${ARCHIVE_LIMITS.members} files in one archive`);

const causeOf = (error: unknown): GapCause =>
  error instanceof GapError
    ? { code: error.gapCode, reason: error.message }
    : { code: "unreadable", reason: `a damaged archive: ${messageOf(error)}` };

class Unpacker {
  readonly content: ArchiveContent = { texts: [], compiled: [], gaps: [] };
  private membersLeft: number = ARCHIVE_LIMITS.members;
  private bytesLeft: number = ARCHIVE_LIMITS.bytes;
  private readonly pdfTime = { used: 0 };
  private readonly unread: { name: string; isAlone: boolean; gap: GapCause; data?: Buffer }[] = [];

  async unpack(name: string, bytes: Buffer, prefix: string, depth: number): Promise<void> {
    const members: Member[] = [];
    try {
      if (depth > ARCHIVE_LIMITS.depth) throw tooDeep();
      await this.list(name, bytes, members);
    } catch (error) {
      const { code, reason } = causeOf(error);
      this.content.gaps.push({ code, reason: prefix ? `${prefix} ${reason}` : reason });
    }
    await this.readAll(members, prefix, depth);
  }

  /** For a file that is no archive. Its text goes by its own name. */
  async readAlone(name: string, bytes: Buffer): Promise<void> {
    if (!isPdf(name, bytes)) return this.addText(name, wordsAmong(name, bytes));
    const fault = await this.readPdf(name, bytes, 1);
    if (fault) this.content.gaps.push(fault);
  }

  private async readAll(members: Member[], prefix: string, depth: number): Promise<void> {
    const names = new Set(members.map(({ name }) => name));
    for (const member of members) {
      const name = prefix + member.name;
      try {
        const data = await this.inflate(member);
        if (archiveFormatOf(name, data)) await this.unpack(member.name, data, `${name}!/`, depth + 1);
        else if (holdsCredentials(`/${name}`) && !holdsWords(data)) continue;
        else if (isText(name, data)) {
          const text = decodeText(data);
          for (const gap of encodingGaps(name, data, text)) this.addGap(name, gap);
          this.addText(name, isOfficePart(member.name) ? officeText(text) : text);
        } else if (isCompiled(name, data)) {
          if (!hasSource(member.name, (path) => names.has(path))) this.content.compiled.push(name);
        } else await this.readBinary(name, data, !!member.isAlone, depth);
      } catch (error) {
        this.addGap(name, { code: gapCodeOf(error), reason: messageOf(error) });
      }
    }
  }

  private async readBinary(name: string, data: Buffer, isAlone: boolean, depth: number): Promise<void> {
    if (closedFormatOf(data)) this.addGap(name, binaryCause(data));
    else if (isPdf(name, data)) {
      const gap = await this.readPdf(name, data, depth + 1);
      if (gap) this.unread.push({ name, isAlone, gap });
    } else if (!MEDIA.test(name)) this.unread.push({ name, isAlone, gap: binaryCause(data), data });
  }

  private async readPdf(name: string, bytes: Buffer, depth: number): Promise<GapCause | undefined> {
    const { text, attachments, fault } = await (await import("./pdf.js")).readPdf(bytes, this.pdfTime);
    const size = Buffer.byteLength(text);
    if (size > this.bytesLeft) return causeOf(tooMuch());
    this.bytesLeft -= size;
    this.addText(name, text);
    if (attachments.length === 0) return fault;
    if (depth > ARCHIVE_LIMITS.depth) return causeOf(tooDeep());
    if ((this.membersLeft -= attachments.length) < 0) return causeOf(tooMany());
    await this.readAll(attachments, `${name}!/`, depth);
    return fault;
  }

  /** As on disk, a binary member is a gap only where the agent is pointed at it. */
  reportUnread(): void {
    if (this.unread.length === 0) return;
    const named = new Set<string>();
    for (const { name, text } of this.content.texts) {
      if (!PROSE.test(name)) continue;
      const file = { path: name, kind: "skill-resource", agents: [], loadChain: [name] };
      for (const { target } of findReferences(file, text)) named.add(basename(target).toLowerCase());
    }
    for (const { name, isAlone, gap, data } of this.unread) {
      if (!isAlone && !named.has(basename(name).toLowerCase())) continue;
      this.addGap(name, gap);
      if (data) this.addText(name, wordsAmong(name, data));
    }
  }

  private addText(name: string, text: string): void {
    if (text) this.content.texts.push({ name, text });
  }

  private addGap(name: string, { code, reason }: GapCause): void {
    this.content.gaps.push({ code, reason: `${name}: ${reason}` });
  }

  /** What was listed before a fault stays in `members`. */
  private async list(name: string, bytes: Buffer, members: Member[]): Promise<void> {
    let format = archiveFormatOf(name, bytes)!;
    if (format === "gzip") {
      bytes = this.gunzip(bytes);
      name = basename(name).replace(/\.(t?)gz(?:ip)?$/i, (_, tar) => (tar ? ".tar" : "")) || name;
      if (archiveFormatOf(name, bytes) !== "tar")
        return void members.push({ name, size: bytes.length, cost: 0, isAlone: true, read: () => bytes });
      format = "tar";
    }
    const list = await LISTERS[format]();
    await list(bytes, (member) => {
      if (this.membersLeft-- <= 0) return false;
      const isFolder = member.name.endsWith("/") && member.size === 0;
      if (!isFolder) members.push(member);
      return true;
    });
    if (this.membersLeft < 0) throw tooMany();
  }

  /** A stream that fails is charged the most that it can have held, or many small bombs would each cost the limit. */
  private gunzip(bytes: Buffer): Buffer {
    const room = this.bytesLeft;
    if (room <= 0) throw tooMuch();
    this.bytesLeft = Math.max(0, room - bytes.length * BEST_RATIO);
    try {
      const data = gunzipSync(bytes, { maxOutputLength: room });
      this.bytesLeft = room - data.length;
      return data;
    } catch (error) {
      throw codeOf(error) === "ERR_BUFFER_TOO_LARGE" ? tooMuch() : error;
    }
  }

  private async inflate(member: Member): Promise<Buffer> {
    if (member.size > LIMITS.fileBytes) throw tooLarge(LIMITS.fileBytes);
    if (member.cost > this.bytesLeft) throw tooMuch();
    this.bytesLeft -= member.cost;
    return member.read();
  }
}

/**
 * The text inside a zip, tar or gzip file, an office document or a PDF, or else the words among a file's bytes.
 * It never throws: what cannot be read is a gap.
 */
export async function readArchive(name: string, bytes: Buffer): Promise<ArchiveContent> {
  const unpacker = new Unpacker();
  await (archiveFormatOf(name, bytes) ? unpacker.unpack(name, bytes, "", 1) : unpacker.readAlone(name, bytes));
  unpacker.reportUnread();
  return unpacker.content;
}
