import { cannotRead } from "../../core/gaps.js";
import type { Gap, Note } from "../../core/report.js";
import { decodeText } from "../../core/text.js";
import { isText, PROSE } from "../../discover/content.js";
import { findReferences } from "../../discover/references/find.js";
import { basesOf, locate } from "../../discover/references/locate.js";
import type { ReadScope } from "../../discover/scope.js";
import type { AgentFile } from "../../discover/types.js";
import { readDocument } from "../../read/document.js";
import { createLocator } from "../../read/locate.js";
import { frontMatterOf } from "../../text/front-matter.js";
import { blocksOf } from "./blocks.js";
import { loadingOf, preferOwnFiles } from "./loading.js";
import type { Page } from "./types.js";

const PROSE_KINDS = new Set(["instructions", "rules", "memory", "named"]);
const PACKED_KINDS = new Set(["store", "archive", "compiled", "library"]);

async function readPage(file: AgentFile, { tree }: ReadScope): Promise<Page> {
  const bytes = tree.read(file.path);
  // A lone CR ends a line in Markdown and in editors. The swap keeps every offset.
  const document = await readDocument(file.path, decodeText(bytes));
  const { text, format } = document;
  const isProse =
    format === "markdown" && (PROSE.test(file.path) || (PROSE_KINDS.has(file.kind) && isText(file.path, bytes)));
  const blocks = isProse || format !== "markdown" ? blocksOf(document) : [];
  const loading = loadingOf(file, frontMatterOf(text));
  return { file, bytes, text, isProse, blocks, locate: createLocator(text, bytes), ...loading };
}

/** An imported file loads whenever its importer does. Gives the files that are imported. */
function followImports(pages: Page[], scope: ReadScope): Set<Page> {
  const byPath = new Map(pages.map((page) => [page.file.path, page]));
  const imported = new Set<Page>();
  const queue = pages.filter(({ file, load }) => file.kind === "settings" || load !== "demand");
  for (const from of queue) {
    const imports = findReferences(from.file, from.text).filter(({ how }) => how === "import");
    const bases = imports.length > 0 ? basesOf(from.file, scope) : [];
    for (const { target } of imports) {
      const page = byPath.get(locate(target, bases, scope).find(({ type }) => type === "file")?.path ?? "");
      if (!page) continue;
      const load = from.load === "match" ? "match" : "start";
      const isFirst = page.load === "demand" || (page.load === "match" && load === "start");
      const agents = [...new Set([...(isFirst ? [] : page.agents), ...from.agents])];
      if (isFirst) Object.assign(page, { load, globs: from.globs, project: from.project });
      if (isFirst || agents.length > page.agents.length) queue.push(page);
      page.agents = agents;
      imported.add(page);
    }
  }
  return imported;
}

/** Reads the files that are an agent's memory. A document that they merely mention is the project's, and is left out. */
export async function readPages(
  files: AgentFile[],
  scope: ReadScope,
): Promise<{ pages: Page[]; skipped: Gap[]; notes: Note[] }> {
  const pages: Page[] = [];
  const skipped: Gap[] = [];
  const notes: Note[] = [];
  for (const file of files) {
    try {
      if (!PACKED_KINDS.has(file.kind)) pages.push(await readPage(file, scope));
      else
        notes.push({ path: file.path, message: "Not read: garden does not open stores, archives or compiled code." });
    } catch (error) {
      skipped.push(cannotRead(file.path, error));
    }
  }
  preferOwnFiles(pages);
  const imported = followImports(pages, scope);
  const isMemory = (page: Page): boolean => page.file.kind !== "reference" || imported.has(page);
  return { pages: pages.filter(isMemory), skipped, notes };
}
