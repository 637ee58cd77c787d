import type { Report } from "../core/report.js";

/** What a report lists beside its findings, one raw line an item. */
export function listsOf(report: Report): Record<"skipped" | "fixed" | "accepted" | "notes", string[]> {
  // Notes about the whole scan come first, so that folding a long list never hides them.
  const notes = report.notes.toSorted((a, b) => Number(Boolean(a.path)) - Number(Boolean(b.path)));
  return {
    skipped: report.skipped.map(({ path, reason }) => `${path}: ${reason}`),
    fixed: (report.fixed ?? []).map(({ id, path, category }) => `${path}: ${category} (id ${id})`),
    accepted: report.accepted.map(({ id, path, reason }) => `${path}: ${reason} (id ${id})`),
    notes: notes.map(({ path, message }) => (path ? `${path}: ${message}` : message)),
  };
}
