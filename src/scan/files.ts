import { cannotRead } from "../core/gaps.js";
import { sha256 } from "../core/hash.js";
import { LIMITS } from "../core/limits.js";
import type { DetectOptions } from "../core/options.js";
import type { Note, ScannedFile, Gap } from "../core/report.js";
import type { Detector } from "../detect/detector.js";
import type { Tree } from "../discover/tree.js";
import type { AgentFile } from "../discover/types.js";
import type { Claim } from "../verdict/claim.js";
import { type FilesJob, withPaths } from "./jobs.js";
import { isLate, OUT_OF_TIME, type Run, runJobs } from "./run.js";
import { findStores, scanStoreFile } from "./stores.js";

/** What reading and detection gave. Its paths are absolute. */
export interface Harvest {
  scanned: ScannedFile[];
  skipped: Gap[];
  notes: Note[];
  claims: Claim[];
}

const SKILL_TOO_LARGE = `its skill is larger than the limit of ${LIMITS.skillBytes / 2 ** 20} MiB`;

/** A skill's files are judged together, and every other file alone. */
export function unitsOf(files: AgentFile[]): AgentFile[][] {
  const units = new Map<string, AgentFile[]>();
  for (const file of files) {
    const key = file.skill ?? file.path;
    if (!units.has(key)) units.set(key, []);
    units.get(key)!.push(file);
  }
  return [...units.values()];
}

/** Takes the files in the order given, but stores last, since one of them can outlast any budget. */
export async function scanFiles(
  files: AgentFile[],
  tree: Tree,
  detector: Detector,
  { onProgress, ...pace }: Omit<Run, "detector"> & Pick<DetectOptions, "onProgress"> = {},
): Promise<Harvest> {
  const run = { detector, ...pace };
  const harvest: Harvest = { scanned: [], skipped: [], notes: [], claims: [] };
  const progress = (): void => {
    const done = Math.min(harvest.scanned.length + harvest.skipped.length, files.length);
    onProgress?.({ stage: "scan", done, total: files.length });
  };
  const { stores, others } = findStores(files, tree, harvest);

  for await (const [job, outcome] of runJobs(readUnits(others, tree, run, harvest.skipped), run)) {
    if ("gap" in outcome) {
      for (const { file } of job.contents) harvest.skipped.push({ path: file.path, ...outcome.gap });
    } else {
      withPaths(outcome.result, job).forEach(({ claims, gaps }, index) => {
        const { file, bytes } = job.contents[index]!;
        const { path, kind, agents } = file;
        harvest.scanned.push({ path, kind, sha256: sha256(bytes), agents });
        for (const claim of claims) harvest.claims.push(claim);
        for (const gap of gaps) harvest.skipped.push({ path, ...gap });
      });
    }
    progress();
  }
  for (const [file, format] of stores) {
    await scanStoreFile(file, format, tree, run, harvest);
    progress();
  }
  // How far reading runs ahead of judging depends on the machine, and the report must not.
  harvest.skipped.sort((first, second) => Number(first.path > second.path) - Number(first.path < second.path));
  return harvest;
}

function* readUnits(files: AgentFile[], tree: Tree, run: Run, skipped: Gap[]): Generator<FilesJob> {
  for (const unit of unitsOf(files)) {
    const job: FilesJob = { contents: [] };
    let room = LIMITS.skillBytes;
    for (const file of unit) {
      if (isLate(run)) {
        // A part of a skill would be judged differently from the whole.
        const left = [...job.contents.splice(0).map((content) => content.file), file];
        for (const { path } of left) skipped.push({ path, ...OUT_OF_TIME });
        continue;
      }
      try {
        const bytes = tree.read(file.path);
        if (bytes.length > room) skipped.push({ path: file.path, code: "over-limit", reason: SKILL_TOO_LARGE });
        else {
          room -= bytes.length;
          job.contents.push({ file, bytes });
        }
      } catch (error) {
        skipped.push(cannotRead(file.path, error));
      }
    }
    if (job.contents.length > 0) yield job;
  }
}
