// What `--output` must never replace: what the run read, an agent's files and stores, and memsweep's own records.
import { existsSync, realpathSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { MemsweepError } from "../core/errors.js";
import { isSameFile, onRead } from "../core/open.js";
import { configFolder, dataFolder, isInside } from "../core/paths.js";
import type { Report } from "../core/report.js";
import { classify } from "../discover/classify.js";
import { storeFormatOf } from "../stores/format.js";

const WAS_READ = "the scan read it";
const OWN_RECORDS = ["seal.json", "hooks.json", "vault", "learned", "schedule", "outbox", "writes"];
const DATABASE_LOG = /-(?:wal|shm|journal)$/;

const refusal = (file: string, cause: string): MemsweepError =>
  new MemsweepError(`will not replace ${file}: ${cause}; name another file`);

const isAt = (path: string, real: string): boolean => existsSync(path) && isInside(realpathSync(path), real);

/** Whether git itself keeps this file. A report that a script saves in `.git` may be replaced. */
const isGitFile = (real: string): boolean =>
  /[\\/]\.git(?:[\\/]|$)/.test(real) && !/\.(?:json|sarif|md|html|txt)$/i.test(real);

function causeToKeep(real: string, inputs: string[]): string | undefined {
  const database = real.replace(DATABASE_LOG, "");
  if (existsSync(database) && statSync(database).size > 0 && storeFormatOf(database, "named")) return "it is a store";
  if (isGitFile(real)) return "it is one of git's own files";
  if (classify(real)) return "an agent loads it";
  if (inputs.some((input) => isAt(input, real))) return WAS_READ;
  const own = [join(configFolder(), "policy.json"), ...OWN_RECORDS.map((name) => join(dataFolder(), name))];
  return own.some((path) => isAt(path, real)) ? "memsweep keeps its own records there" : undefined;
}

/**
 * Call it before the work, to refuse at once what a file's name and header tell, and call its result before writing.
 * `inputs` are files or folders that the work reads by other means than `readRegularFile`.
 */
export function guardOutput(file: string, inputs: string[] = []): (report?: Report) => void {
  const status = statSync(file, { throwIfNoEntry: false });
  if (!status?.isFile()) return () => {};
  const cause = causeToKeep(realpathSync(file), inputs);
  if (cause) throw refusal(file, cause);

  let wasRead = false;
  onRead((read) => (wasRead ||= isSameFile(read, status)));
  return (report) => {
    // Stores are streamed, a merge reads nothing itself, and a gap is a file that the scan should have read.
    const paths = report ? [...report.scanned, ...report.skipped].map(({ path }) => resolve(report.root, path)) : [];
    if (wasRead || paths.some((path) => existsSync(path) && isSameFile(statSync(path), status)))
      throw refusal(file, WAS_READ);
  };
}
