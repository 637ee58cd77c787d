import { readFileSync } from "node:fs";
import { packagePath } from "../../core/paths.js";
import type { Signatures } from "./types.js";

export const COMPILED_SIGNATURES = packagePath("dist", "signatures.json");

/** The build compiles the shipped signatures, so only a user's own cost the time of parsing YAML. */
export async function loadSignatures(ownPaths: string[] = []): Promise<Signatures> {
  if (ownPaths.length > 0) return (await import("./compile.js")).compileSignatures(ownPaths);
  return JSON.parse(readFileSync(COMPILED_SIGNATURES, "utf8")) as Signatures;
}
