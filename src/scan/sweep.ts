import { realpathSync } from "node:fs";
import { homedir } from "node:os";
import type { ScanOptions } from "../core/options.js";
import type { InventoryEntry, Report, ScannedFile } from "../core/report.js";
import { discoverHomes } from "../discover/home.js";
import { openTrustContext } from "../provenance/context.js";
import { audit } from "./audit.js";

export type SweepOptions = Omit<ScanOptions, "since" | "staged">;

/** Audits every agent's user-level files in these home folders, or with none, in this user's live home. */
export async function sweep(homes: string[] = [], options: SweepOptions = {}): Promise<Report> {
  const root = realpathSync(options.cwd ?? process.cwd());
  const confined = homes.length > 0;
  const context = await openTrustContext(confined ? homes : [homedir()], root, { ...options, confined });
  const discovery = discoverHomes(homes, root, context.exclusions?.leavesOut);
  const report = await audit({ root, context, discovery }, options);
  return { ...(context.exclusions?.addTo(report) ?? report), inventory: inventoryOf(report.scanned) };
}

function inventoryOf(scanned: ScannedFile[]): InventoryEntry[] {
  const entries = new Map<string, InventoryEntry>();
  for (const { agents, records = 0 } of scanned) {
    for (const agent of agents) {
      const entry = entries.get(agent) ?? { agent, files: 0, records: 0 };
      entries.set(agent, { agent, files: entry.files + 1, records: entry.records + records });
    }
  }
  return [...entries.keys()].sort().map((agent) => entries.get(agent)!);
}
