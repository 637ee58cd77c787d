// Which members of an archive are links. A fault in the archive is reported when its members are listed.
import { promisify } from "node:util";
import { Parser } from "tar/parse";
import yauzl from "yauzl";

/** A zip file keeps the target as the member's content. */
export type Link = { target?: string; isHard?: boolean };

const S_IFMT = 0o170000;
const S_IFLNK = 0o120000;

/** By the member's place in the archive, for the first `count` members. */
export async function linksInZip(bytes: Buffer, count: number): Promise<(Link | undefined)[]> {
  const open = promisify<Buffer, yauzl.Options, yauzl.ZipFile>(yauzl.fromBuffer);
  const zip = await open(bytes, { lazyEntries: true, decodeStrings: false });
  const links: (Link | undefined)[] = [];
  await new Promise((done) => {
    zip.on("end", done).on("error", done);
    zip.on("entry", ({ externalFileAttributes }: yauzl.Entry) => {
      const isLink = ((externalFileAttributes >>> 16) & S_IFMT) === S_IFLNK;
      if (links.push(isLink ? {} : undefined) < count) zip.readEntry();
      else done(undefined);
    });
    zip.readEntry();
  });
  return links;
}

export function linksInTar(bytes: Buffer): (Link | undefined)[] {
  const links: (Link | undefined)[] = [];
  new Parser({
    zstd: false,
    onReadEntry(entry) {
      links.push(entry.type.endsWith("Link") ? { target: entry.linkpath, isHard: entry.type === "Link" } : undefined);
      entry.resume();
    },
  }).end(bytes);
  return links;
}
