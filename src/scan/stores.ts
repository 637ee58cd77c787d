import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { OWNER_ONLY } from "../core/open.js";
import { diskTree, type Tree } from "../discover/tree.js";
import type { AgentFile } from "../discover/types.js";
import { type StoreFormat, storeFormatOf } from "../stores/format.js";
import { withOrigin } from "../stores/origin.js";
import { parsePostgresUrl } from "../stores/postgres/url.js";
import type { Claim } from "../verdict/claim.js";
import type { Case } from "../verdict/findings.js";
import type { Harvest } from "./files.js";
import { isLate, OUT_OF_TIME, type Run } from "./run.js";
import type { StoredClaim } from "./store-scan.js";
import { cannotRead } from "../core/gaps.js";

/** Parts the memory stores from the other files. One that cannot be told goes to `harvest.skipped`. */
export function findStores(
  files: AgentFile[],
  tree: Tree,
  harvest: Harvest,
): { stores: [AgentFile, StoreFormat][]; others: AgentFile[] } {
  const stores: [AgentFile, StoreFormat][] = [];
  const others: AgentFile[] = [];
  for (const file of files) {
    try {
      const format = storeFormatOf(file.path, file.kind, tree === diskTree ? undefined : (path) => tree.read(path));
      if (format) stores.push([file, format]);
      else others.push(file);
    } catch (error) {
      harvest.skipped.push(cannotRead(file.path, error));
    }
  }
  return { stores, others };
}

export async function scanStoreFile(
  file: AgentFile,
  format: StoreFormat,
  tree: Tree,
  run: Run,
  harvest: Harvest,
): Promise<void> {
  let folder: string | undefined;
  try {
    // What git holds has to be a file before a database driver can open it.
    if (tree !== diskTree) folder = mkdtempSync(join(tmpdir(), "memsweep-store-"));
    const location = folder ? join(folder, basename(file.path)) : file.path;
    if (folder) writeFileSync(location, tree.read(file.path), { mode: OWNER_ONLY });
    await scanStore(file, location, format, run, harvest);
  } catch (error) {
    harvest.skipped.push(cannotRead(file.path, error));
  } finally {
    if (folder) rmSync(folder, { recursive: true, force: true });
  }
}

/** Scans PostgreSQL URLs. The paths in the result hold no password. */
export async function scanServers(urls: string[], run: Run): Promise<Harvest> {
  const harvest: Harvest = { scanned: [], skipped: [], notes: [], claims: [] };
  for (const [path, url] of new Map(urls.map((url) => [parsePostgresUrl(url).shown, url]))) {
    await scanStore({ path, agents: [] }, url, { type: "database" }, run, harvest).catch((error) =>
      harvest.skipped.push(cannotRead(path, error)),
    );
  }
  return harvest;
}

export const serverCase = (claim: Claim): Case => ({
  claim,
  provenance: { trust: "unknown", reason: "the store does not say who wrote it" },
  loadChain: [claim.path],
});

/** Moves what a store said of a record into the case's provenance. */
export function withStoreOrigin({ claim: stored, provenance, ...rest }: Case): Case {
  const { origin, ...claim }: StoredClaim = stored;
  return { ...rest, claim, provenance: provenance && withOrigin(provenance, origin) };
}

async function scanStore(
  { path, agents }: Pick<AgentFile, "path" | "agents">,
  location: string,
  format: StoreFormat,
  run: Run,
  harvest: Harvest,
): Promise<void> {
  if (format.type === "unreadable")
    return void harvest.skipped.push({ path, code: "unsupported", reason: format.reason });
  if (isLate(run)) return void harvest.skipped.push({ path, ...OUT_OF_TIME });
  const { StoreScan } = await import("./store-scan.js");
  const scan = new StoreScan(path, run, harvest);
  const sha256 = await (format.type === "json" ? scan.jsonFile(location, format.entry) : scan.database(location));
  harvest.scanned.push({ path, kind: "store", sha256, agents, records: scan.records });
}
