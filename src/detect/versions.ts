import { readFileSync, statSync } from "node:fs";
import { sha256 } from "../core/hash.js";
import { packagePath } from "../core/paths.js";
import type { Tool } from "../core/report.js";
import { DATA_DIGEST } from "./digest.js";

export type Versions = Required<Pick<Tool, "rules" | "weights">>;

const LENGTH = 12;

/** By content alone, so that it is the same wherever a machine keeps the files. */
const hashOf = (files: string[]): string =>
  sha256(String(files.map((file) => sha256(readFileSync(file))).sort())).slice(0, LENGTH);

async function ruleFilesAt(path: string): Promise<string[]> {
  if (!statSync(path).isDirectory()) return [path];
  const { globby } = await import("globby");
  return globby("**/*.{yaml,yml}", { cwd: path, dot: true, caseSensitiveMatch: false, absolute: true });
}

/** Every run pays for this, so small files stand for the large: the build's digest, and what each refit rewrites. */
export async function versionsOf(ownRules: string[] = []): Promise<Versions> {
  const own = await Promise.all(ownRules.map(ruleFilesAt));
  return { rules: hashOf([DATA_DIGEST, ...own.flat()]), weights: hashOf([packagePath("weights", "model.json")]) };
}
