import type { Candidate } from "../core/candidate.js";
import type { Tree } from "../discover/tree.js";
import type { AgentFile } from "../discover/types.js";

/** Judges files as they stood at the base of a change. */
export type InspectBase = (files: AgentFile[], tree: Tree) => Promise<Candidate[]>;
