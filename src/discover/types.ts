import type { FileKind, Gap, Note } from "../core/report.js";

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

export interface FileReference {
  /** As written. */
  target: string;
  /** One of several readings of the text, so its absence is worth no note. */
  isGuess?: true;
  how:
    | "import" // loaded along with the file
    | "run" // run by the agent's host
    | "mention" // read or run if the model so chooses
    | "documents" // a mentioned folder, which stands for the prose directly in it
    | "filename" // a further name for instruction files, at any depth
    | "store"
    | "memory-folder"
    | "skills-folder"
    | "workspace";
}
