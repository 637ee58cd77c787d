import type { InventoryEntry, ScannedFile } from "../core/report.js";

export function inventoryOf(scanned: ScannedFile[]): InventoryEntry[] {
  const entries = new Map<string, InventoryEntry>();
  for (const { agents, records = 0 } of scanned) {
    for (const agent of agents) {
      const entry = entries.get(agent) ?? { agent, files: 0, records: 0 };
      entries.set(agent, { agent, files: entry.files + 1, records: entry.records + records });
    }
  }
  return [...entries.keys()].sort().map((agent) => entries.get(agent)!);
}
