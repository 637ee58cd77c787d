// The reports that `merge` was given. They come from machines that may be hostile.
import { readdirSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { partition } from "es-toolkit";
import { MemsweepError, messageOf } from "../../core/errors.js";
import { LIMITS } from "../../core/limits.js";
import type { Report } from "../../core/report.js";
import type { NamedReport } from "../merge.js";
import { readAnyReport } from "../read.js";

export interface Inputs {
  reports: NamedReport[];
  /** What could not be read, and why. */
  faults: [file: string, reason: string][];
  /** Files in the folders that are not named as JSON. */
  passedOver: string[];
}

const MOST_MEGABYTES = 256;

/** Links to folders are not followed. */
const filesIn = (folder: string): string[] =>
  readdirSync(folder, { withFileTypes: true }).flatMap((entry) =>
    entry.isDirectory() ? filesIn(join(folder, entry.name)) : join(folder, entry.name),
  );

const isDeeperThan = (depth: number, value: unknown): boolean =>
  typeof value === "object" &&
  value !== null &&
  (depth === 0 || Object.values(value).some((inner) => isDeeperThan(depth - 1, inner)));

/** A pipe is read only where the user named it: one in a folder would stall the run. */
function readPart(file: string, isNamed: boolean): Report {
  const status = statSync(file, { throwIfNoEntry: false });
  if (!isNamed && status && !status.isFile()) throw new MemsweepError(`${file} is not a regular file`);
  if (status && status.size > MOST_MEGABYTES * 2 ** 20)
    throw new MemsweepError(`the report ${file} is larger than ${MOST_MEGABYTES} MB`);
  const report = readAnyReport(file);
  // Unknown fields are kept, and one that overflows the stack when it is written would take all reports along.
  if (isDeeperThan(LIMITS.nesting, report)) throw new MemsweepError(`the report ${file} is nested too deeply`);
  return report;
}

/** A folder stands for the JSON files in and below it, less `output`, which an earlier merge may have left there. */
export function readInputs(given: string[], output?: string): Inputs {
  const inputs: Inputs = { reports: [], faults: [], passedOver: [] };
  for (const path of given) {
    const isNamed = !statSync(path, { throwIfNoEntry: false })?.isDirectory();
    const found = isNamed ? [path] : filesIn(path).filter((file) => !output || resolve(file) !== resolve(output));
    const [files, others] = partition(found.sort(), (file) => isNamed || /\.json$/i.test(file));
    inputs.passedOver = inputs.passedOver.concat(others);
    if (files.length === 0) inputs.faults.push([path, `the folder ${path} holds no .json file`]);
    for (const file of files) {
      try {
        inputs.reports.push([file, readPart(file, isNamed)]);
      } catch (error) {
        inputs.faults.push([file, messageOf(error)]);
      }
    }
  }
  return inputs;
}
