import type { FileKind, Gap, Note } from "../core/report.js";
import type { Language } from "../syntax/tree.js";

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
  /** In a file of tasks, such as a Makefile, the lines of those that nothing was seen to run. */
  idleLines?: number[];
}

export interface Discovery {
  /** Sorted by path, each real file once. */
  files: AgentFile[];
  skipped: Gap[];
  notes: Note[];
}

/** The ways in which code leads to more code. */
export type CodeLink =
  | "run" // a script or program, by its path
  | "module" // what JavaScript imports
  | "python-module"
  | "program" // a command that a package installs
  | "package-script"
  | "make-target"
  | "just-recipe"
  | "search-path" // a further folder to find modules in
  | "unresolved"; // a script whose name is worked out only when the command runs

export interface FileReference {
  /** As written. In code, `${name}` stands for a value that is not known. */
  target: string;
  /** One of several readings of the text, so its absence is worth no note. */
  isGuess?: true;
  how:
    | CodeLink
    | "import" // loaded along with the file
    | "mention" // read or run if the model so chooses
    | "documents" // a folder or glob, which stands for the prose in it
    | "everything" // a folder, which stands for all in it but source code
    | "name" // a word that may be a folder's name, or a document's without its extension
    | "filename" // a further name for instruction files, at any depth
    | "settings"
    | "plugin"
    | "store"
    | "memory-folder"
    | "skills-folder"
    | "workspace";
  /** The model is told to run it, where otherwise the agent's host does. */
  isAsked?: true;
  /** A package script that is run in every package below. */
  inWorkspaces?: true;
  /** The folders that the command may have changed to, likeliest first. */
  cwds?: string[];
  /** What the program that runs it takes it for, whatever its name. */
  language?: Language;
}
