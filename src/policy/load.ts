import { existsSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { shellQuote } from "../core/escape.js";
import { configFolder, reportPath } from "../core/paths.js";
import type { Note } from "../core/report.js";
import { findWorkTree } from "../git/repository.js";
import { parseVersioned } from "../state/store.js";
import { ControlFiles } from "./control-files.js";
import type { PolicyData } from "./schema.js";

export const PROJECT_FOLDER = ".memsweep";

export const projectPolicyPath = (root: string): string => join(root, PROJECT_FOLDER, "policy.json");

export const userPolicyPath = (): string => resolve(configFolder(), "policy.json");

export interface Policy extends PolicyData {
  /** Absolute. */
  path: string;
  /** Reads a file that the policy names, from the base where that rule applies. `role` says what it is. */
  readFile(name: string, role: string): { path: string; bytes: Buffer };
  /** Where on disk to write a file that the policy names. */
  locate(name: string): string;
}

export async function parsePolicy(bytes: Uint8Array, name: string): Promise<PolicyData> {
  const { policySchema } = await import("./schema.js");
  return parseVersioned(bytes, policySchema, `the policy ${name}`);
}

/** The first of: the named file, the repository's own at the base, the user's. They are never merged. */
export async function loadPolicy(
  { cwd, policy }: { cwd: string; policy?: string },
  files = new ControlFiles(),
): Promise<Policy | undefined> {
  const usual = [...(files.base ? [projectPolicyPath(files.base.repository.root)] : []), userPolicyPath()];
  // A change to the repository's policy matters even while another is in use.
  const present = usual.filter((path) => (policy === undefined || files.base) && files.read(path, "policy"));
  const chosen = policy === undefined ? present[0] : resolve(cwd, policy);
  if (!chosen) return undefined;

  const { path, bytes } = files.require([chosen], "policy");
  const name = reportPath(cwd, path) + (files.inRepository(path) ? ` at ${files.base!.name}` : "");
  const folder = dirname(path);
  // People also write these paths from the top of the project.
  const starts = basename(folder) === PROJECT_FOLDER ? [folder, dirname(folder)] : [folder];
  const places = (named: string): string[] => starts.map((start) => resolve(start, named));
  return {
    ...(await parsePolicy(bytes, name)),
    path,
    readFile: (named, role) => files.require(places(named), role),
    locate: (named) =>
      places(named).find((place) => existsSync(place)) ??
      places(named).find((place) => existsSync(dirname(place))) ??
      resolve(folder, named),
  };
}

/** Whoever can plant a payload can plant a policy or seal beside it, so those are pointed out and left unused. */
export function unusedFileNotes(cwd: string, targets: string[], used: (string | undefined)[]): Note[] {
  const roots = new Set(targets.flatMap((target) => [target, findWorkTree(target) ?? target]));
  return [...roots].flatMap((root) =>
    ["policy", "seal"].flatMap((kind) => {
      const path = join(root, PROJECT_FOLDER, `${kind}.json`);
      if (used.includes(path) || !existsSync(path)) return [];
      const flag = `--${kind} ${shellQuote(reportPath(cwd, path))}`;
      return [{ path, message: `This ${kind} lies in the target and was not used. If you trust it, add ${flag}` }];
    }),
  );
}
