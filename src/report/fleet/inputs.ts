// The reports that `merge` was given. They come from machines that may be hostile.
import { readdirSync, type Stats, statSync } from "node:fs";
import { join } from "node:path";
import { attempt, partition } from "es-toolkit";
import { MemsweepError, messageOf } from "../../core/errors.js";
import { LIMITS } from "../../core/limits.js";
import { isSameFile } from "../../core/open.js";
import type { Report } from "../../core/report.js";
import type { NamedReport } from "../merge.js";
import { readAnyReport } from "../read.js";

export interface Inputs {
  reports: NamedReport[];
  /** What could not be read, and why. */
  faults: [file: string, reason: string][];
  /** Files in the folders that are not named as JSON. */
  passedOver: string[];
  /** The file that the output would replace, if it holds a single scan's report. */
  atOutput?: string;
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

/** Nothing for a path that leads nowhere, such as a loop of links. Reading it gives the reason. */
const statusOf = (path: string): Stats | undefined => attempt(() => statSync(path))[1] ?? undefined;

function isSingleReport(file: string): boolean {
  const [, report] = attempt(() => readPart(file, false));
  return report !== null && !report.machines;
}

/** A folder stands for the JSON files in and below it, less `output`, which an earlier merge may have left there. */
export function readInputs(given: string[], output?: string): Inputs {
  const inputs: Inputs = { reports: [], faults: [], passedOver: [] };
  const target = output === undefined ? undefined : statusOf(output);
  const isOutput = (file: string): boolean => {
    const status = target && statusOf(file);
    return status !== undefined && isSameFile(status, target!);
  };
  for (const path of given) {
    const isNamed = !statusOf(path)?.isDirectory();
    const [atOutput, rest] = partition(isNamed ? [path] : filesIn(path), isOutput);
    inputs.atOutput ??= atOutput.find(isSingleReport);
    const [files, others] = isNamed ? [[path], []] : partition(rest.sort(), (file) => /\.json$/i.test(file));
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
