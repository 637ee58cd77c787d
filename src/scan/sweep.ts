import { realpathSync } from "node:fs";
import { homedir } from "node:os";
import type { ScanOptions } from "../core/options.js";
import type { Report } from "../core/report.js";
import { openSetting } from "../provenance/setting.js";
import { audit } from "./audit.js";
import { discoverHomes } from "../discover/homes.js";
import { inventoryOf } from "./inventory.js";

export type SweepOptions = Omit<ScanOptions, "since" | "staged">;

/** Audits every agent's user-level files in these home folders, or with none, in this user's live home. */
export async function sweep(homes: string[] = [], options: SweepOptions = {}): Promise<Report> {
  const root = realpathSync(options.cwd ?? process.cwd());
  const discovery = discoverHomes(homes, root);
  const confined = homes.length > 0;
  const setting = await openSetting(confined ? homes : [homedir()], root, { ...options, confined });
  const report = await audit({ root, setting, discovery }, options);
  return { ...report, inventory: inventoryOf(report.scanned) };
}
