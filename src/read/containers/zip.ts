import type { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { promisify } from "node:util";
import yauzl from "yauzl";
import { MemsweepError } from "../../core/errors.js";
import { decodeText } from "../../core/text.js";
import type { ListMembers, Member } from "./member.js";

const memberOf = (zip: yauzl.ZipFile, entry: yauzl.Entry): Member => ({
  name: decodeText(entry.fileNameRaw),
  // The declared size can be believed, because the stream fails as soon as it yields more.
  size: entry.uncompressedSize,
  // Members can share their compressed bytes, so those are paid for too.
  cost: Math.max(entry.uncompressedSize, entry.compressedSize),
  async read() {
    if (entry.isEncrypted()) throw new MemsweepError("encrypted");
    return buffer(await promisify<yauzl.Entry, Readable>(zip.openReadStream).call(zip, entry));
  },
});

export const listZip: ListMembers = async (bytes, add) => {
  // Names stay bytes, or one that climbs out of the archive would stop the reading. Nothing is ever written.
  const open = promisify<Buffer, yauzl.Options, yauzl.ZipFile>(yauzl.fromBuffer);
  const zip = await open(bytes, { lazyEntries: true, decodeStrings: false, validateEntrySizes: true });
  await new Promise<void>((done, fail) => {
    zip.on("end", done).on("error", fail);
    zip.on("entry", (entry: yauzl.Entry) => (add(memberOf(zip, entry)) ? zip.readEntry() : done()));
    zip.readEntry();
  });
};
