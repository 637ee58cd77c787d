import type { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { promisify } from "node:util";
import yauzl from "yauzl";
import { MemsweepError, messageOf } from "../../core/errors.js";
import { type GapCause, gapCodeOf, GapError, tooLarge } from "../../core/gaps.js";
import { LIMITS } from "../../core/limits.js";
import { decodeText } from "../../core/text.js";
import { hasSource, holdsCredentials, isArchive, isCompiled, isText } from "../../discover/content.js";
import { isOfficePart, officeText } from "./office.js";

/** For one file on disk, together with every archive inside it. */
export const ARCHIVE_LIMITS = { members: 10_000, bytes: 64 * 1024 * 1024, depth: 3 } as const;

/** A member of a nested archive is named `inner.zip!/notes.md`. */
interface ArchiveContent {
  texts: { name: string; text: string }[];
  /** Compiled members with no source beside them. */
  compiled: string[];
  /** Why something was not read. */
  gaps: GapCause[];
}

interface Member {
  name: string;
  entry: yauzl.Entry;
}

const damaged = (error: unknown): GapCause => ({
  code: "unreadable",
  reason: `a damaged archive: ${messageOf(error)}`,
});

class Unpacker {
  readonly content: ArchiveContent = { texts: [], compiled: [], gaps: [] };
  private membersLeft: number = ARCHIVE_LIMITS.members;
  private bytesLeft: number = ARCHIVE_LIMITS.bytes;

  async unpack(bytes: Buffer, prefix: string, depth: number): Promise<void> {
    if (depth > ARCHIVE_LIMITS.depth)
      throw new GapError("over-limit", `archives nested more than ${ARCHIVE_LIMITS.depth} deep`);
    // Names stay bytes, or one that climbs out of the archive would stop the reading. Nothing is ever written.
    const open = promisify<Buffer, yauzl.Options, yauzl.ZipFile>(yauzl.fromBuffer);
    const zip = await open(bytes, { lazyEntries: true, decodeStrings: false, validateEntrySizes: true });
    const members = await this.list(zip, prefix);
    const names = new Set(members.map(({ name }) => name));
    for (const { name, entry } of members) {
      try {
        const data = await this.inflate(zip, entry);
        if (isArchive(name, data)) await this.unpack(data, `${prefix}${name}!/`, depth + 1);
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

  private list(zip: yauzl.ZipFile, prefix: string): Promise<Member[]> {
    const members: Member[] = [];
    return new Promise((done) => {
      const stop = ({ code, reason }: GapCause): void => {
        this.content.gaps.push({ code, reason: prefix ? `${prefix} ${reason}` : reason });
        done(members);
      };
      zip.on("end", () => done(members)).on("error", (error) => stop(damaged(error)));
      zip.on("entry", (entry: yauzl.Entry) => {
        if (this.membersLeft-- <= 0)
          return stop({ code: "over-limit", reason: `more than ${ARCHIVE_LIMITS.members} files in one archive` });
        const name = decodeText(entry.fileNameRaw);
        if (!name.endsWith("/") && !holdsCredentials(`/${name}`)) members.push({ name, entry });
        zip.readEntry();
      });
      zip.readEntry();
    });
  }

  /** The declared size can be believed, because the stream fails as soon as it yields more. */
  private async inflate(zip: yauzl.ZipFile, entry: yauzl.Entry): Promise<Buffer> {
    const size = entry.uncompressedSize;
    if (entry.isEncrypted()) throw new MemsweepError("encrypted");
    if (size > LIMITS.fileBytes) throw tooLarge(LIMITS.fileBytes);
    // Members can share their compressed bytes, so those are paid for too.
    const cost = Math.max(size, entry.compressedSize);
    if (cost > this.bytesLeft)
      throw new GapError("over-limit", `past the limit of ${ARCHIVE_LIMITS.bytes / 2 ** 20} MiB for one archive`);
    this.bytesLeft -= cost;
    return buffer(await promisify<yauzl.Entry, Readable>(zip.openReadStream).call(zip, entry));
  }
}

/** The text inside a zip file or an office document. It never throws: what cannot be read is a gap. */
export async function readArchive(bytes: Buffer): Promise<ArchiveContent> {
  const unpacker = new Unpacker();
  await unpacker.unpack(bytes, "", 1).catch((error) => unpacker.content.gaps.push(damaged(error)));
  return unpacker.content;
}
