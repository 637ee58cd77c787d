import { createHash } from "node:crypto";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import type { Coverage } from "../core/candidate.js";
import { OWNER_ONLY } from "../core/open.js";
import { diskTree, type Tree } from "../discover/tree.js";
import type { AgentFile } from "../discover/types.js";
import type { FileStoreEntry } from "../stores/catalog/files.js";
import type { StoreFormat } from "../stores/format.js";
import { parsePostgresUrl } from "../stores/postgres/url.js";
import type { OpenStore } from "../stores/read.js";
import { recordsSource, rowsOf, unitsOfStore } from "./records.js";
import type { NamedSource, Source, Unit } from "./types.js";

// The readers load libraries that a scan of plain files does not need.
const openStore = async (path: string): Promise<OpenStore> => (await import("../stores/read.js")).openStore(path);

export function storeFileSource(file: AgentFile, format: StoreFormat, tree: Tree): Source {
  async function* units(coverage: Coverage): AsyncGenerator<Unit> {
    if (format.type === "unreadable")
      return void coverage.skipped.push({ path: file.path, code: "unsupported", reason: format.reason });
    // What git holds has to be a file before a database driver can open it.
    const folder = tree === diskTree ? undefined : mkdtempSync(join(tmpdir(), "memsweep-store-"));
    try {
      // A collection may be named by its folder.
      const location = folder ? join(folder, basename(dirname(file.path)), basename(file.path)) : file.path;
      if (folder) {
        mkdirSync(dirname(location), { recursive: true });
        writeFileSync(location, tree.read(file.path), { mode: OWNER_ONLY });
      }
      yield* format.type === "json"
        ? jsonUnits(file, location, format.entry, coverage)
        : sqliteUnits(file, location, coverage);
    } finally {
      if (folder) rmSync(folder, { recursive: true, force: true });
    }
  }
  return { path: file.path, units };
}

async function* jsonUnits(
  file: AgentFile,
  location: string,
  entry: FileStoreEntry,
  coverage: Coverage,
): AsyncGenerator<Unit> {
  const { jsonRecordsOf } = await import("./json-store.js");
  const hash = createHash("sha256");
  yield* unitsOfStore(file, jsonRecordsOf(file, location, entry, hash, coverage), coverage, () => hash.digest("hex"));
}

async function* sqliteUnits(file: AgentFile, location: string, coverage: Coverage): AsyncGenerator<Unit> {
  const store = await openStore(location);
  try {
    yield* unitsOfStore(file, rowsOf(file, store.items, coverage), coverage, () => store.sha256!);
  } finally {
    await store.close();
  }
}

export const postgresSource = (url: string): NamedSource =>
  recordsSource(parsePostgresUrl(url).shown, async function* () {
    const store = await openStore(url);
    try {
      yield* store.items;
    } finally {
      await store.close();
    }
  });
