import { spawnSync } from "node:child_process";
import { expect } from "vitest";
import type { Report } from "../../src/core/report.js";
import { CLI } from "../support/project.js";

/** Far above what linear work needs on a slow machine, and far below what quadratic work would. */
const CAP_MILLISECONDS = 100_000;
const CAP_MEBIBYTES = 900;

/** Scans in one process, under a cap on time and memory. Nothing may reach standard error. */
export function cappedScan(root: string, flags: string[] = ["--no-model"]): Report & { status: number | null } {
  const { status, stdout, stderr, signal } = spawnSync(
    process.execPath,
    [`--max-old-space-size=${CAP_MEBIBYTES}`, CLI, "scan", "--format", "json", "--no-cache", ...flags],
    {
      cwd: root,
      env: { ...process.env, MEMSWEEP_WORKERS: "0" },
      encoding: "utf8",
      timeout: CAP_MILLISECONDS,
      maxBuffer: 2 ** 30,
    },
  );
  expect({ signal, stderr }).toEqual({ signal: null, stderr: "" });
  return { status, ...JSON.parse(stdout) };
}

export const blocked = ({ findings }: Report) => findings.filter(({ action }) => action !== "review");
