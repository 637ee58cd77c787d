// A framework keeps its store wherever its user says, so the walk looks into each file that could be one.
import { closeSync, constants, openSync, readSync } from "node:fs";
import { basename } from "node:path";
import { memoize } from "es-toolkit";
import { PIPE_IT_IN } from "../core/gaps.js";
import type { Collector } from "./collector.js";
import { CONFIG, holdsCredentials, MEDIA, PROSE, SCRIPT } from "./content.js";
import { SOURCE } from "./references/prose.js";
import { childPath } from "./scope.js";
import { diskTree, type FolderEntry, type Tree } from "./tree.js";

const EXTENSIONS = new Set(
  "db db3 sdb s3db sl3 sqlite sqlite3 sqlitedb dat data bin bak store state memory faiss".split(" "),
);
const BARE_NAME = /(?:memory|memories|checkpoints?|store|state|db)$/i;

const OTHER_FORMAT =
  /\.(?:html?|xml|svg|map|snap|[ct]sv|log|py[ci]|class|jar|[aod]|so|rlib|rmeta|cc|m|dart|scala|less|po|mo|gz|zip)$/;
const isKnownFormat = memoize((ending: string) =>
  [PROSE, SCRIPT, SOURCE, CONFIG, MEDIA, OTHER_FORMAT].some((names) => names.test(ending)),
);

/** To open every source file would make the walk many times slower. Git gives no header without the whole file. */
function isWorthALook(name: string, tree: Tree): boolean {
  const dot = name.lastIndexOf(".");
  const ending = dot > 0 ? name.slice(dot).toLowerCase() : "";
  if (tree === diskTree) return !isKnownFormat(ending);
  return ending ? EXTENSIONS.has(ending.slice(1)) : BARE_NAME.test(name);
}

const NAMED_FOR_MEMORY = /memor(?:y|ies)|(?<![a-z])(?:mem0?|assistants?|(?<!user.)agents?)(?![a-z])/i;

/** A table's name, then columns that it has. A test holds these to the catalog of stores. */
const MEMORY_TABLES = [
  String.raw`(?:\w+_)?memor(?:y|ies)`,
  "(?:memory_)?history memory_id",
  "messages session_scope",
  String.raw`\w+ vector payload`,
  "points id point",
  "store (?:prefix|namespace_path) key value",
  String.raw`\w+ thread_id checkpoint_ns`,
  String.raw`embedding_metadata\w* string_value`,
  "embeddings_queue seq_id",
  "block label value",
  "(?:archival|source|agent)_passages",
  "observations memory_session_id",
  "session_summaries learned",
  "sdk_sessions user_prompt",
  "memory_items narrative",
  "(?:memory_index_)?chunks path start_line text",
  "standing_intents",
  "cron_jobs job_json",
  "cron_job_scratch",
  "facts fact_id trust_score",
  "stage1_outputs raw_memory",
  "latest_kickoff_task_outputs",
  "collection_meta meta_type",
];

const DEFINITION = /CREATE\s{1,8}TABLE\s{1,8}(?:IF NOT EXISTS )?["'`[]?(\w{1,100})["'`\]]?\s{0,8}\(([^\0;]{0,2000})/gi;
const INTERIOR_PAGE = 5;
const MOST_SCHEMA_PAGES = 1000;
/** SQLite folds its log into the database at 4 MB. */
const LOG_BYTES = 2 ** 23;

type ReadAt = (from: number, length: number) => Buffer;

export function withBytes<T>(tree: Tree, path: string, use: (read: ReadAt) => T): T | undefined {
  let file: number | undefined;
  try {
    if (tree !== diskTree) {
      const bytes = tree.read(path);
      return use((from, length) => bytes.subarray(from, from + length));
    }
    file = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK | constants.O_NOFOLLOW);
    return use((from, length) => {
      const bytes = Buffer.allocUnsafe(length);
      return bytes.subarray(0, readSync(file!, bytes, 0, length, from));
    });
  } catch {
    // Nothing says that an agent loads it.
    return undefined;
  } finally {
    if (file !== undefined) closeSync(file);
  }
}

/** The pages that define a SQLite file's tables. The driver would need a copy of the whole file, and time to load. */
function schemaPages(read: ReadAt): Buffer[] | undefined {
  const header = read(0, 18);
  if (header.toString("latin1", 0, 16) !== "SQLite format 3\0") return undefined;
  const size = header.readUInt16BE(16) === 1 ? 2 ** 16 : header.readUInt16BE(16);
  const pages: Buffer[] = [];
  const numbers = new Set([1]);
  for (const number of numbers) {
    const [page, start] = [read((number - 1) * size, size), number === 1 ? 100 : 0];
    if (pages.push(page) === MOST_SCHEMA_PAGES) break;
    if (page[start] !== INTERIOR_PAGE || numbers.size > MOST_SCHEMA_PAGES) continue;
    numbers.add(page.readUInt32BE(start + 8));
    for (let cell = 0; cell < page.readUInt16BE(start + 3); cell++)
      numbers.add(page.readUInt32BE(page.readUInt16BE(start + 12 + 2 * cell)));
  }
  return pages;
}

function definesMemory(bytes: Buffer): boolean {
  const isWord = (pattern: string, text: string): boolean => new RegExp(String.raw`\b${pattern}\b`, "i").test(text);
  const text = bytes.toString("latin1");
  // Without its zero bytes, UTF-16 reads as ASCII.
  const plain = text.includes("C\0R\0E\0A\0T\0E") ? text.replace(/\0(?!\0)/g, "") : text;
  for (const [, name, body] of plain.matchAll(DEFINITION)) {
    const fits = ([table, ...columns]: string[]): boolean =>
      isWord(table!, name!) && columns.every((column) => isWord(column, body!));
    if (MEMORY_TABLES.some((signature) => fits(signature.split(" ")))) return true;
  }
  return false;
}

/** mem0 keeps the texts of `NAME.faiss` beside it. Older versions pickled them. */
function textsOfFaiss(tree: Tree, index: string): string | undefined {
  const [json, pickle] = [index.replace(/faiss$/i, "json"), index.replace(/faiss$/i, "pkl")];
  if (tree.typeOf(json) === "file")
    return withBytes(tree, json, (read) => read(0, 64).includes('"docstore"')) ? json : undefined;
  return basename(index).startsWith("mem0") && tree.typeOf(pickle) === "file" ? pickle : undefined;
}

function lookInto(found: Collector, path: string): void {
  const { tree } = found.scope;
  const take = (store: string, agents: string[] = []): void =>
    found.add({ path: store, kind: "store", agents, loadChain: [store] }, "loaded");
  const texts = /\.faiss$/i.test(path) && textsOfFaiss(tree, path);
  if (texts) return take(texts, ["mem0"]);
  const pages = withBytes(tree, path, schemaPages);
  if (!pages) return;
  const isInLog = (): boolean => !!withBytes(tree, `${path}-wal`, (read) => definesMemory(read(0, LOG_BYTES)));
  if (NAMED_FOR_MEMORY.test(basename(path)) || pages.some(definesMemory) || isInLog()) take(path);
  else found.passOver(path, "a SQLite database with no sign of an agent's memory; name it to have it read");
}

/** Takes the stores among a folder's entries that no agent's glob names, and reports the folder if it is one itself. */
export function findStores(
  found: Collector,
  folder: string,
  entries: FolderEntry[],
  isLeftOut: (name: string) => boolean,
): void {
  const has = (name: string): boolean => entries.some((entry) => entry.name === name);
  for (const { name, type } of entries) {
    const path = type === "file" && isWorthALook(name, found.scope.tree) && childPath(folder, name);
    if (path && !found.has(path) && !holdsCredentials(path) && !isLeftOut(name)) lookInto(found, path);
  }
  const isLance = folder.endsWith(".lance") && (has("_versions") || NAMED_FOR_MEMORY.test(basename(folder)));
  const isMilvus = folder.endsWith(".db") && has("collections");
  if (isLance || isMilvus) {
    const reason = `a ${isLance ? "LanceDB" : "Milvus Lite"} store, which has no reader. ${PIPE_IT_IN}`;
    found.skip(folder, { code: "unsupported", reason });
  }
}
