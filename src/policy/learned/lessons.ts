import { MemsweepError } from "../../core/errors.js";
import { maskSecrets } from "../../core/mask.js";
import type { Lesson } from "../../core/options.js";
import { isInside } from "../../core/paths.js";
import type { Note } from "../../core/report.js";
import { parseVersioned } from "../../state/store.js";
import type { Policy } from "../load.js";
import { isPromoted } from "./entries.js";
import { type LearnedEntry, packSchema } from "./schema.js";

export const lessonOf = ({ id, kind, text }: Lesson): Lesson => ({ id, kind, text: maskSecrets(text) });

/** A project's entry holds only where the whole scan lies in that project. */
export function entriesInForce(entries: LearnedEntry[], targets: string[]): LearnedEntry[] {
  const covers = ({ project }: LearnedEntry): boolean =>
    targets.length > 0 && targets.every((target) => isInside(project, target));
  return entries.filter((entry) => isPromoted(entry) && (entry.scope === "user" || covers(entry)));
}

function packLessons(policy: Policy | undefined): Lesson[] {
  return (policy?.learned?.packs ?? []).flatMap((name) => {
    const { path, bytes } = policy!.readFile(name, "learned pack");
    return parseVersioned(bytes, packSchema, `the learned pack ${path}`).entries.map(lessonOf);
  });
}

export function lessonsFor(entries: LearnedEntry[], policy: Policy | undefined, targets: string[]): Lesson[] {
  const all = [...packLessons(policy), ...entriesInForce(entries, targets).map(lessonOf)];
  return [...new Map(all.map((lesson) => [JSON.stringify(lesson), lesson])).values()];
}

/** Points out the projects that a wider scan reaches, whose own entries it does not use. */
export function unusedEntryNotes(entries: LearnedEntry[], targets: string[]): Note[] {
  const used = new Set(entriesInForce(entries, targets));
  const projects = new Set(
    entries.filter((entry) => isPromoted(entry) && !used.has(entry)).map(({ project }) => project),
  );
  return [...projects]
    .filter((project) => targets.some((target) => isInside(target, project) || isInside(project, target)))
    .map((path) => ({ path, message: "What was learned for this project was not used. Scan it alone to use it." }));
}

/** What a team can share: the promoted entries, without local paths. */
export function packOf(entries: LearnedEntry[]): { version: 1; entries: (Lesson & { reason: string })[] } {
  const promoted = entries.filter(isPromoted);
  if (promoted.length === 0) throw new MemsweepError("no entry is promoted, so there is nothing to export");
  return { version: 1, entries: promoted.map(({ id, kind, text, reason }) => ({ id, kind, text, reason })) };
}
