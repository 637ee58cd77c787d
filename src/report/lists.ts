import type { Note, Report } from "../core/report.js";
import { number } from "./wording.js";

const MISSING = "Refers to files that do not exist";
const MOST_WITH_MISSING = 3;

/** Dead links are common and load nothing, so many of them are one line and do not bury the other notes. */
function foldMissing(notes: Note[]): Note[] {
  const isMissing = ({ message }: Note): boolean => message.startsWith(MISSING);
  const count = notes.filter(isMissing).length;
  if (count <= MOST_WITH_MISSING) return notes;
  const message = `${number(count)} files refer to files that do not exist; --format json lists them.`;
  return [...notes.filter((note) => !isMissing(note)), { message }];
}

/** What a report lists beside its findings, one raw line an item. */
export function listsOf(report: Report): Record<"skipped" | "fixed" | "accepted" | "notes", string[]> {
  // Notes about the whole scan come first, so that folding a long list never hides them.
  const notes = foldMissing(report.notes).toSorted((a, b) => Number(Boolean(a.path)) - Number(Boolean(b.path)));
  return {
    skipped: report.skipped.map(({ path, reason }) => `${path}: ${reason}`),
    fixed: (report.fixed ?? []).map(({ id, path, category }) => `${path}: ${category} (id ${id})`),
    accepted: report.accepted.map(({ id, path, reason }) => `${path}: ${reason} (id ${id})`),
    notes: notes.map(({ path, message }) => (path ? `${path}: ${message}` : message)),
  };
}
