import { createRequire } from "node:module";
import { messageOf } from "./errors.js";
import { GapError } from "./gaps.js";

export const DOES_NOT_LOAD = "does not load on this machine";

/** Loads a dependency with compiled code when it is first needed, so that its failure costs nothing else. */
export function loadNative<Library>(name: string, otherwise: string): Library {
  try {
    return createRequire(import.meta.url)(name) as Library;
  } catch (error) {
    const cause = messageOf(error).trim().split("\n")[0]!.slice(0, 300);
    const remedy = `Reinstall memsweep with its optional dependencies, or ${otherwise}`;
    throw new GapError("unsupported", `${name} ${DOES_NOT_LOAD} (${cause}). ${remedy}`);
  }
}
