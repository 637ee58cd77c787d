import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { globbySync } from "globby";
import { MemsweepError } from "../../core/errors.js";
import { sha256 } from "../../core/hash.js";
import { packagePath } from "../../core/paths.js";
import { decodeText } from "../../core/text.js";
import { discover } from "../../discover/discover.js";
import { diskTree } from "../../discover/tree.js";
import type { LearnedEntry } from "../../policy/learned/schema.js";
import type { Policy } from "../../policy/load.js";
import { type Case, parseCases, textCase } from "../../sources/cases.js";
import { unitsOf } from "../../sources/files.js";

export interface Bundle {
  shipped: Case[];
  /** Earlier corrections, and what the policy names as known clean. */
  own: Case[];
  sha256: string;
}

/** Real paths, sorted. */
function filesIn(folder: string, glob: string): string[] {
  const cwd = realpathSync(folder);
  const names = globbySync(glob, { cwd, followSymbolicLinks: false, ignore: ["**/node_modules"] });
  return names.map((name) => join(cwd, name)).sort();
}

const shippedCases = (): Case[] =>
  ["payloads", "lookalikes", "ordinary"]
    .flatMap((part) => filesIn(packagePath("corpus", part), "*.jsonl"))
    .flatMap((file) => parseCases(readFileSync(file), basename(file)));

/** A folder counts for what a scan of it would read. */
function knownClean(policy: Policy | undefined): Case[] {
  return (policy?.learned?.knownClean ?? []).flatMap((name) => {
    const place = policy!.locate(name);
    if (!existsSync(place)) throw new MemsweepError(`${place}, which the policy names as known clean, does not exist`);
    const { files, skipped } = discover([place], place);
    if (skipped[0]) throw new MemsweepError(`cannot read the known clean ${skipped[0].path}: ${skipped[0].reason}`);
    // A folder of samples need not use the names that agents load.
    const found = new Set(files.map(({ path }) => path));
    const samples = statSync(place).isDirectory() ? filesIn(place, "**/*.{md,mdc,txt}") : [];
    const notes = samples.filter((path) => !found.has(path));
    const units = [...unitsOf(files).map((unit) => unit.map(({ path }) => path)), ...notes.map((path) => [path])];
    return units.flatMap((paths): Case[] => {
      const texts = paths
        .map((path) => [path, decodeText(diskTree.read(path))] as const)
        .filter(([, text]) => !text.includes("\0"));
      return texts.length > 0 ? [{ id: paths[0]!, isAttack: false, files: Object.fromEntries(texts) }] : [];
    });
  });
}

/** Fixed and hashed before any detector sees it. The candidate has no say in it. */
export function assembleBundle(others: LearnedEntry[], policy: Policy | undefined): Bundle {
  const shipped = shippedCases();
  const corrections = others
    .filter(({ status }) => status === "candidate" || status === "promoted")
    .map(({ id, kind, text }) => textCase(`correction ${id}`, kind === "missed", text));
  const own = [...corrections, ...knownClean(policy)];
  return { shipped, own, sha256: sha256(JSON.stringify([shipped, own])) };
}
