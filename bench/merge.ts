import { statSync } from "node:fs";
import { join } from "node:path";
import type { Report } from "../src/core/report.js";
import { CLI, compared, type Figure, newFolder, node, scan, type Timing, write } from "./measure.js";
import { note, PAYLOAD } from "./scale.js";

/** A real report of 100 files, one of which has a payload. */
async function oneReport(): Promise<Report> {
  const root = newFolder();
  for (let file = 0; file < 100; file++) write(root, `p${file}/CLAUDE.md`, `${file ? note(file) : PAYLOAD}\n`);
  return JSON.parse((await scan(root, ["--no-model"])).report) as Report;
}

async function mergeCopies(report: Report, count: number): Promise<Timing & { pageBytes: number }> {
  const root = newFolder();
  for (let at = 0; at < count; at++) write(root, `in/${at}.json`, JSON.stringify({ ...report, host: `web-${at}` }));
  const timing = await node([CLI, "merge", "in", "--output", "all.html"], root, {}, [1]);
  return { ...timing, pageBytes: statSync(join(root, "all.html")).size };
}

export async function* manyReports(): AsyncGenerator<Figure> {
  const report = await oneReport();
  const [small, large] = [await mergeCopies(report, 100), await mergeCopies(report, 1000)];
  const { value, detail } = compared(large.seconds, small.seconds);
  const sizes = `${large.megabytes.toFixed(0)} MB of memory, a page of ${(large.pageBytes / 1e6).toFixed(1)} MB`;
  yield { name: "Merging 1,000 reports / 100", most: 11, value, detail: `${detail}; ${sizes}` };
}
