import type { Tick } from "./clock.js";

/** One thing that happened in a conversation: a tool call that succeeded, or text that came in without one. */
export interface Step {
  /** The agent's name for the tool, or `prompt` or `context`. */
  tool: string;
  input: Record<string, unknown>;
  output: string;
  conversation: string;
  time: string;
  /** The folder that relative paths start from, as the agent's machine named it. */
  cwd: string;
  /** What the file held before an edit, where the transcript says. */
  before?: string;
}

/** Where and when a step happened. */
export type Setting = Pick<Step, "conversation" | "time" | "cwd">;

/** Takes a transcript's rows in order, and gives the steps that each completes. */
type RowReader = (row: Record<string, unknown>) => Step[];

export interface Reader {
  agent: string;
  /** The agent's folder: its place in the home folder, and the variable that moves it. */
  folder: { inHome: string; variable: string; inVariable?: string };
  /** The folders in it that hold transcripts, and how many names deep. */
  below: string[];
  depth: number;
  /** Matches a transcript's path from one of those, written with `/`. */
  name: RegExp;
  /** A line that does not match is not parsed. */
  rows: RegExp;
  /** For a database in place of a file of lines: the rows of each conversation that has a wanted one. */
  conversations?(path: string, isWanted: (row: string) => boolean, tick: Tick): AsyncIterable<string[]>;
  open(path: string): RowReader;
  /** Whether `other` is the conversation that started the subagent whose transcript is `path`. */
  isParent?(path: string, other: string): boolean;
}
