import { basename } from "node:path/posix";
import { gunzipSync } from "node:zlib";
import { codeOf, messageOf } from "../../core/errors.js";
import { type GapCause, gapCodeOf, GapError, tooLarge } from "../../core/gaps.js";
import { LIMITS } from "../../core/limits.js";
import { decodeText } from "../../core/text.js";
import { archiveFormatOf, hasSource, holdsCredentials, isCompiled, isText } from "../../discover/content.js";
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

const causeOf = (error: unknown): GapCause =>
  error instanceof GapError
    ? { code: error.gapCode, reason: error.message }
    : { code: "unreadable", reason: `a damaged archive: ${messageOf(error)}` };

class Unpacker {
  readonly content: ArchiveContent = { texts: [], compiled: [], gaps: [] };
  private membersLeft: number = ARCHIVE_LIMITS.members;
  private bytesLeft: number = ARCHIVE_LIMITS.bytes;

  async unpack(name: string, bytes: Buffer, prefix: string, depth: number): Promise<void> {
    const members: Member[] = [];
    try {
      if (depth > ARCHIVE_LIMITS.depth)
        throw new GapError("over-limit", `archives nested more than ${ARCHIVE_LIMITS.depth} deep`);
      await this.list(name, bytes, members);
    } catch (error) {
      const { code, reason } = causeOf(error);
      this.content.gaps.push({ code, reason: prefix ? `${prefix} ${reason}` : reason });
    }
    const names = new Set(members.map(({ name }) => name));
    for (const member of members) {
      const { name } = member;
      try {
        const data = await this.inflate(member);
        if (archiveFormatOf(name, data)) await this.unpack(name, data, `${prefix}${name}!/`, depth + 1);
        else if (isText(name, data)) {
          const text = isOfficePart(name) ? officeText(decodeText(data)) : decodeText(data);
          if (text) this.content.texts.push({ name: prefix + name, text });
        } else if (isCompiled(name, data) && !hasSource(name, (path) => names.has(path))) {
          this.content.compiled.push(prefix + name);
        }
      } catch (error) {
        this.content.gaps.push({ code: gapCodeOf(error), reason: `${prefix}${name}: ${messageOf(error)}` });
      }
    }
  }

  /** What was listed before a fault stays in `members`. */
  private async list(name: string, bytes: Buffer, members: Member[]): Promise<void> {
    let format = archiveFormatOf(name, bytes)!;
    if (format === "gzip") {
      bytes = this.gunzip(bytes);
      name = basename(name).replace(/\.(t?)gz(?:ip)?$/i, (_, tar) => (tar ? ".tar" : "")) || name;
      if (archiveFormatOf(name, bytes) !== "tar")
        return void members.push({ name, size: bytes.length, cost: 0, read: () => bytes });
      format = "tar";
    }
    const list = await LISTERS[format]();
    await list(bytes, (member) => {
      if (this.membersLeft-- <= 0) return false;
      const isFolder = member.name.endsWith("/") && member.size === 0;
      if (!isFolder && !holdsCredentials(`/${member.name}`)) members.push(member);
      return true;
    });
    if (this.membersLeft < 0)
      throw new GapError("over-limit", `more than ${ARCHIVE_LIMITS.members} files in one archive`);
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

/** The text inside a zip, tar or gzip file, or an office document. It never throws: what cannot be read is a gap. */
export async function readArchive(name: string, bytes: Buffer): Promise<ArchiveContent> {
  const unpacker = new Unpacker();
  await unpacker.unpack(name, bytes, "", 1);
  return unpacker.content;
}
