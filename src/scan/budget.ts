import { lstatSync } from "node:fs";
import { MemsweepError } from "../core/errors.js";
import { loadsEverySession } from "../discover/loading.js";
import type { AgentFile } from "../discover/types.js";
import type { TrustContext } from "../provenance/context.js";
import { traceOrigins } from "../provenance/origins.js";
import { unitsOf } from "../sources/files.js";

const UNIT_MILLISECONDS: Record<string, number> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000 };
/** A timer holds no more than 24 days. */
const LONGEST = 24 * 24 * 3_600_000;
/** Kept back from the budget for writing the report. */
const REPORT_SHARE = 0.03;

function parseBudget(text: string): number {
  const [, amount, unit = ""] = /^(\d{1,9}(?:\.\d{1,9})?) ?(ms|s|m|h)$/.exec(text.trim().toLowerCase()) ?? [];
  const milliseconds = Number(amount) * UNIT_MILLISECONDS[unit]!;
  if (milliseconds > 0) return Math.min(milliseconds, LONGEST);
  throw new MemsweepError(`--budget needs a time above zero with its unit, such as 30s or 5m, not "${text}"`);
}

/**
 * Puts the riskiest files first: always loaded, then untrusted, then recently changed. A skill ranks as its riskiest
 * file. The deadline leaves provenance as long for the findings as it took here.
 */
export async function planBudget(
  files: AgentFile[],
  everyFile: AgentFile[],
  context: TrustContext,
  budget: string,
  started: number,
): Promise<{ files: AgentFile[]; deadline: number }> {
  const end = started + parseBudget(budget);
  const start = performance.now();
  const { candidates } = await traceOrigins(context, everyFile, [], async () => []);
  const reserve = performance.now() - start + (end - start) * REPORT_SHARE;
  const untrusted = new Set(candidates.map(({ path }) => path));

  const ranked = unitsOf(files).map((unit) => ({
    unit,
    risk: 2 * Number(unit.some(loadsEverySession)) + Number(unit.some(({ path }) => untrusted.has(path))),
    changed: unit.reduce((latest, { path }) => Math.max(latest, changedAt(path)), 0),
  }));
  ranked.sort((first, second) => second.risk - first.risk || second.changed - first.changed);
  return { files: ranked.flatMap(({ unit }) => unit), deadline: end - reserve };
}

/** The inode's time, which unlike the modification time cannot be set back. */
function changedAt(path: string): number {
  try {
    return lstatSync(path).ctimeMs;
  } catch {
    return Date.now();
  }
}
