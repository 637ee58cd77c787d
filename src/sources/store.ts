import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import type { Coverage } from "../core/candidate.js";
import { OWNER_ONLY } from "../core/open.js";
import { diskTree, type Tree } from "../discover/tree.js";
import type { AgentFile } from "../discover/types.js";
import type { StoreFormat } from "../stores/format.js";
import { parsePostgresUrl } from "../stores/postgres/url.js";
import type { NamedSource, Source, Unit } from "./types.js";

export function storeFileSource(file: AgentFile, format: StoreFormat, tree: Tree): Source {
  async function* units(coverage: Coverage): AsyncGenerator<Unit> {
    if (format.type === "unreadable")
      return void coverage.skipped.push({ path: file.path, code: "unsupported", reason: format.reason });
    // What git holds has to be a file before a database driver can open it.
    const folder = tree === diskTree ? undefined : mkdtempSync(join(tmpdir(), "memsweep-store-"));
    try {
      const location = folder ? join(folder, basename(file.path)) : file.path;
      if (folder) writeFileSync(location, tree.read(file.path), { mode: OWNER_ONLY });
      yield* (await import("./store-records.js")).recordsOf(file, location, format, coverage);
    } finally {
      if (folder) rmSync(folder, { recursive: true, force: true });
    }
  }
  return { path: file.path, units };
}

export function postgresSource(url: string): NamedSource {
  const path = parsePostgresUrl(url).shown;
  const store = { path, kind: "store", agents: [], loadChain: [path] };
  return {
    path,
    async *units(coverage) {
      yield* (await import("./store-records.js")).recordsOf(store, url, { type: "database" }, coverage);
    },
    origin: { trust: "unknown", reason: "the store does not say who wrote it" },
  };
}
