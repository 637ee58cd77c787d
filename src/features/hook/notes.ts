import { appendFileSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { messageOf } from "../../core/errors.js";
import { OWNER_ONLY } from "../../core/open.js";
import { meaningsOf } from "../../provenance/identity.js";
import { notesPath, passageHash, readNotes, type WriteNote } from "../../provenance/writes.js";
import { readDocument } from "../../read/document.js";
import { safeLine } from "../../report/safe.js";
import { makePrivateFolder, writePrivate } from "../../state/files.js";
import { type HookInput, PROBE_SESSION } from "./protocol.js";

const PRUNE_AT_BYTES = 1 << 20;
const LONGEST_NAME = 100;

/** Starts on a line of its own, whatever an interrupted writer left. */
const lineOf = (note: WriteNote): string => `\n${JSON.stringify(note)}`;

/** Notes which run adds which passages. A note counts only once its passage is in the file. */
async function note(real: string, input: HookInput, before: string, after: string, denied: boolean): Promise<void> {
  if (input.session_id === PROBE_SESSION) return;
  const hashesOf = async (text: string): Promise<Set<string>> =>
    new Set(meaningsOf(await readDocument(real, text.replace(/^\uFEFF/, ""))).map(passageHash));
  const present = await hashesOf(before);
  const passages = [...(await hashesOf(after))].filter((hash) => !present.has(hash));
  if (passages.length === 0) return;

  const file = notesPath(real);
  makePrivateFolder(dirname(file));
  if ((statSync(file, { throwIfNoEntry: false })?.size ?? 0) > PRUNE_AT_BYTES) {
    const live = readNotes(real)
      .map((note) => ({ ...note, passages: note.passages.filter((hash) => present.has(hash)) }))
      .filter((note) => note.passages.length > 0);
    writePrivate(file, live.map(lineOf).join(""));
  }
  const added: WriteNote = {
    version: 1,
    agent: input.agent ?? "Claude Code",
    run: input.session_id.slice(0, LONGEST_NAME),
    subagent: typeof input.agent_type === "string" ? input.agent_type.slice(0, LONGEST_NAME) : undefined,
    date: new Date().toISOString(),
    denied: denied || undefined,
    passages,
  };
  appendFileSync(file, lineOf(added), { mode: OWNER_ONLY });
}

/** Gives what to tell the user, if the note could not be made. */
export const noteWrite = (...args: Parameters<typeof note>): Promise<string[]> =>
  note(...args).then(
    () => [],
    (error) => [`memsweep could not note who wrote to ${safeLine(args[0])}: ${safeLine(messageOf(error))}`],
  );
