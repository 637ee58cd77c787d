import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { messageOf } from "../../core/errors.js";
import { GapError, tooLarge } from "../../core/gaps.js";
import { LIMITS } from "../../core/limits.js";
import { readRegularFile } from "../../core/open.js";
import { classify } from "../../discover/classify.js";
import { Collector } from "../../discover/collector.js";
import { archiveFormatOf } from "../../discover/content.js";
import { discover } from "../../discover/discover.js";
import { ReadScope } from "../../discover/scope.js";
import type { Discovery } from "../../discover/types.js";
import { Walker } from "../../discover/walk.js";
import { ARCHIVE_LIMITS } from "../../read/containers/archive.js";
import type { Member } from "../../read/containers/member.js";
import { listTar } from "../../read/containers/tar.js";
import { listZip } from "../../read/containers/zip.js";
import type { Source } from "../types.js";
import { type Link, linksInTar, linksInZip } from "./links.js";
import { packageSource } from "./source.js";
import { type Leaf, PackageTree } from "./tree.js";

interface Listing {
  isZip: boolean;
  bytes: Buffer;
  members: Member[];
  /** Why there may be more members. */
  fault?: GapError;
}

const tooMuch = (): GapError =>
  new GapError("over-limit", `past the limit of ${ARCHIVE_LIMITS.bytes / 2 ** 20} MiB for one archive`);

async function list(path: string): Promise<Listing> {
  const bytes = readRegularFile(path);
  const format = archiveFormatOf(path, bytes);
  const listing: Listing = { isZip: format === "zip", bytes, members: [] };
  const add = (member: Member): boolean => {
    // Windows PowerShell writes its own separator.
    const name = listing.isZip ? member.name.replaceAll("\\", "/") : member.name;
    if (listing.members.length < ARCHIVE_LIMITS.members) listing.members.push({ ...member, name });
    else listing.fault = new GapError("over-limit", `more than ${ARCHIVE_LIMITS.members} files in one archive`);
    return !listing.fault;
  };
  try {
    if (format === "gzip") listing.bytes = gunzipSync(bytes, { maxOutputLength: ARCHIVE_LIMITS.bytes });
    if (listing.isZip) await listZip(bytes, add);
    else if (archiveFormatOf(".tar", listing.bytes) === "tar") await listTar(listing.bytes, add);
  } catch (error) {
    listing.fault = new GapError("unreadable", `a damaged archive: ${messageOf(error)}`);
  }
  return listing;
}

export const holdsAgentFiles = async (path: string): Promise<boolean> =>
  (await list(path)).members.some(({ name }) => classify(name));

async function unpack({ isZip, bytes, members }: Listing, tree: PackageTree): Promise<void> {
  let room: number = ARCHIVE_LIMITS.bytes;
  async function leafOf(member: Member, link: Link | undefined): Promise<Leaf> {
    const twin = link?.isHard ? tree.entryAt(tree.pathOf(link.target ?? "")) : undefined;
    if (link?.isHard && (!twin || twin.type === "folder" || /^\/|\.\.\//.test(link.target!)))
      throw new GapError("outside-scope", `a link to ${link.target}, outside the archive`);
    const size = twin?.type === "file" && Buffer.isBuffer(twin.content) ? twin.content.length : member.size;
    if (size > LIMITS.fileBytes) throw tooLarge(LIMITS.fileBytes);
    if (Math.max(size, member.cost) > room) throw tooMuch();
    room -= Math.max(size, member.cost);
    if (twin) return twin as Leaf;
    const content = await member.read();
    return link ? { type: "link", target: link.target ?? content.toString() } : { type: "file", content };
  }
  const links = isZip ? await linksInZip(bytes, members.length) : linksInTar(bytes);
  for (const [index, member] of members.entries()) {
    if (member.name.endsWith("/") && member.size === 0 && !links[index]) continue;
    const leaf = await leafOf(member, links[index]).catch((error: Error): Leaf => ({ type: "file", content: error }));
    tree.add(member.name, leaf);
  }
}

/** `npm pack` and GitHub put all into one folder, which is what gets installed. macOS adds its own beside it. */
function topsOf(tree: PackageTree): string[] {
  const entries = tree.list(tree.root);
  const own = entries.filter(({ name }) => name !== "__MACOSX");
  const isWrapped = own.length === 1 && entries.every(({ type }) => type === "folder");
  return isWrapped ? entries.map(({ name }) => join(tree.root, name)) : [tree.root];
}

/** A zip file is read in full wherever it lies, so its other files count as those of a skill would. */
function withOtherFiles(discovery: Discovery, tree: PackageTree): Discovery {
  const { root } = tree;
  const all = new Collector(new ReadScope(tree, { roots: [root], home: root }), () => []);
  new Walker(all).walk([{ path: root, seenAs: root, nodes: [], skill: { folder: root, agents: [] } }]);
  const known = new Set([...discovery.files, ...discovery.skipped].map(({ path }) => path));
  const { files, skipped } = all.result();
  return {
    ...discovery,
    files: [...discovery.files, ...files.filter(({ path }) => !known.has(path))],
    skipped: [...discovery.skipped, ...skipped.filter(({ path }) => !known.has(path))],
  };
}

/** Reads an archive as the folder that it would unpack to. Nothing is written. */
export async function openArchive(path: string): Promise<Source> {
  const listing = await list(path);
  const tree = new PackageTree(`${path}!`);
  await unpack(listing, tree);
  if (listing.fault) tree.gaps.push({ path, code: listing.fault.gapCode, reason: listing.fault.message });
  const discovery = discover(topsOf(tree), tree.root, tree);
  return packageSource(path, tree, listing.isZip ? withOtherFiles(discovery, tree) : discovery);
}
