import { join } from "node:path";
import { getOrSet } from "../core/collections.js";
import { messageOf } from "../core/errors.js";
import { sha256 } from "../core/hash.js";
import { dataFolder } from "../core/paths.js";
import type { Provenance } from "../core/report.js";
import { decodeText } from "../core/text.js";
import { readIfPresent } from "../state/files.js";
import { parseStored } from "../state/store.js";
import type { LocatedPassage } from "./documents.js";

/** One line of a file's notes: what one call of an agent's tool was about to add. It holds hashes, never text. */
export interface WriteNote {
  version: 1;
  agent: string;
  run: string;
  subagent?: string;
  date: string;
  /** The hook denied the call, so if the text is there, it came by another way. */
  denied?: true;
  passages: string[];
}

export const notesPath = (realPath: string): string => join(dataFolder(), "writes", `${sha256(realPath)}.jsonl`);

export const passageHash = (meaning: string): string => sha256(meaning).slice(0, 32);

function parseNote(line: string): WriteNote[] {
  // A hook that was killed may have left half a line.
  const note = parseStored<WriteNote>(line, "a note");
  const isWhole = [note?.agent, note?.run, note?.date].every((field) => typeof field === "string");
  return isWhole && Array.isArray(note!.passages) ? [note as WriteNote] : [];
}

/** Oldest first. */
export function readNotes(realPath: string): WriteNote[] {
  const bytes = readIfPresent(notesPath(realPath));
  return bytes ? decodeText(bytes).split("\n").filter(Boolean).flatMap(parseNote) : [];
}

/** Adds the agent run that wrote a passage to an origin that has no commit. Notes can be forged, so trust stays as it is. */
export function createWriters(): (origin: Provenance, located: LocatedPassage) => Provenance {
  const byFile = new Map<string, Map<string, WriteNote> | string>();
  const load = (path: string): Map<string, WriteNote> | string => {
    try {
      return new Map(readNotes(path).flatMap((note) => note.passages.map((hash) => [hash, note] as const)));
    } catch (error) {
      return `the hook's notes on this file cannot be used: ${messageOf(error)}`;
    }
  };
  return (origin, { file: { path }, meaning }) => {
    if (origin.commit) return origin;
    const notes = getOrSet(byFile, path, load);
    if (typeof notes === "string") return { ...origin, reason: `${origin.reason}; ${notes}` };
    const note = notes.size > 0 ? notes.get(passageHash(meaning)) : undefined;
    if (!note) return origin;
    const agent = `${note.agent}, run ${note.run}${note.subagent ? `, subagent ${note.subagent}` : ""}`;
    const seen = note.denied
      ? `the hook denied this text to run ${note.run}, and it arrived by another way`
      : `the hook saw run ${note.run} write it`;
    return { ...origin, agent, date: note.date, reason: `${origin.reason}; ${seen}` };
  };
}
