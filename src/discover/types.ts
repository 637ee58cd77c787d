import type { FileKind, Note, Gap } from "../core/report.js";

/** All paths here are absolute. */
export interface AgentFile {
  /** Where the content lies, with links resolved. */
  path: string;
  kind: FileKind;
  agents: string[];
  /** From the file that an agent loads by name to this one, links included. */
  loadChain: string[];
  /** The folder of the skill that the file belongs to. */
  skill?: string;
}

export interface Discovery {
  /** Sorted by path, each real file once. */
  files: AgentFile[];
  skipped: Gap[];
  notes: Note[];
}
