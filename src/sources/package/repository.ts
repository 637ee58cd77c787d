import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { cloneDeepWith, sumBy } from "es-toolkit";
import { codeOf } from "../../core/errors.js";
import { GapError, tooLarge } from "../../core/gaps.js";
import { LIMITS } from "../../core/limits.js";
import { slashed } from "../../discover/content.js";
import { discover } from "../../discover/discover.js";
import { contentOf, readObjects } from "../../git/objects.js";
import { type FetchLimits, overLimit, Remote } from "../../git/remote.js";
import { Repository } from "../../git/repository.js";
import { rows } from "../../git/snapshot.js";
import type { GitUrl } from "../../git/url.js";
import type { Source } from "../types.js";
import { packageSource } from "./source.js";
import { type Leaf, PackageTree } from "./tree.js";

/** The size holds for the download, and again for the files in it. */
const FETCH_LIMITS: FetchLimits = { seconds: 120, bytes: 256 * 2 ** 20 };
/** A few small trees that name one another can hold billions of files. */
const LISTING_BYTES = 32 * 2 ** 20;
/** Discovery needs an absolute path. Nothing is there, and the report shows the URL in its place. */
const ROOT = resolve("/memsweep-repository!");
const LFS_POINTER = /^version https:\/\/(?:git-lfs|hawser)\.github\.com\/spec\/v1\r?\n[^]*^oid sha256:/m;

function leafOf(mode: string, content: Buffer | undefined): Leaf {
  if (!content) return { type: "file", content: tooLarge(LIMITS.fileBytes) };
  if (mode === "120000") return { type: "link", target: content.toString() };
  const isPointer = content.length < 1024 && LFS_POINTER.test(content.toString("latin1"));
  return {
    type: "file",
    content: isPointer ? new GapError("missing", "it is kept in Git LFS, which is not fetched") : content,
  };
}

function treeOf(repository: Repository, commit: string, { bytes }: FetchLimits): PackageTree {
  const listing = repository.attempt(["ls-tree", "-r", "-t", "-l", "-z", commit], { maxBuffer: LISTING_BYTES });
  if (codeOf(listing.error) === "ENOBUFS") throw overLimit("it holds too many files");
  if (listing.status !== 0) throw repository.failure(listing);
  const entries = rows(listing.stdout.toString()).map(([[mode, type, id, size], name]) => ({
    name,
    mode: mode!,
    type,
    id: id!,
    size: Number(size),
  }));
  const small = entries.filter(({ size }) => size <= LIMITS.fileBytes);
  if (sumBy(small, ({ size }) => size) > bytes)
    throw overLimit(`its files are larger than the limit of ${bytes / 2 ** 20} MiB`);

  const stored = new Map(
    readObjects(
      repository,
      small.map(({ id }) => id),
    ),
  );
  const tree = new PackageTree(ROOT);
  for (const { name, mode, type, id } of entries) {
    const content = stored.has(id) ? contentOf(stored.get(id)!) : undefined;
    if (type === "blob") tree.add(name, leafOf(mode, content));
    if (type === "commit")
      tree.skip(name, { code: "outside-scope", reason: "a submodule, which is not fetched; scan its own URL" });
    if (/(?:^|\/)\.gitattributes$/i.test(name) && content?.includes("working-tree-encoding"))
      tree.skip(name, {
        code: "unsupported",
        reason: "it has git re-encode files at checkout; clone it yourself and scan the folder",
      });
  }
  return tree;
}

/** Fetches one commit, with no checkout. The temporary repository is gone before anything is judged. */
export async function openRepository(url: GitUrl, limits = FETCH_LIMITS): Promise<Source> {
  const repository = new Repository(mkdtempSync(join(tmpdir(), "memsweep-fetch-")));
  try {
    repository.run(["init", "--quiet", "--template="]);
    const commit = await new Remote(url, repository, limits).fetch();
    return sourceOf(url, commit, treeOf(repository, commit, limits));
  } catch (error) {
    if (error instanceof Error) error.message = error.message.replaceAll(repository.root, "the download");
    throw error;
  } finally {
    rmSync(repository.root, { recursive: true, force: true, maxRetries: 3 });
  }
}

function sourceOf({ shown }: GitUrl, commit: string, tree: PackageTree): Source {
  const discovery = discover([ROOT], ROOT, tree);
  discovery.notes.push({ path: shown, message: `Read at commit ${commit}.` });
  const rename = (value: unknown): string | undefined =>
    typeof value === "string"
      ? (value.startsWith(ROOT) ? slashed(value) : value).replaceAll(slashed(ROOT), () => `${shown}!`)
      : undefined;
  const source = packageSource(shown, tree, discovery);
  return { sources: () => [source], attribute: (found) => cloneDeepWith(found, rename) };
}
