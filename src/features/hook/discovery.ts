// The scan's own discovery, started where Claude Code looks, so that the project is never walked.
import { existsSync } from "node:fs";
import { isAbsolute } from "node:path";
import { decodeText } from "../../core/text.js";
import { classify, markersFor } from "../../discover/classify.js";
import { holdsCredentials } from "../../discover/content.js";
import { type ReferenceFinder, referencesIn } from "../../discover/references/find.js";
import { discoverFrom } from "../../discover/search.js";
import { type EntrySearch, remember } from "./memo.js";

export const hasAgentName = (path: string): boolean => !!classify(path) || markersFor(path).some(existsSync);

const AFTER_AN_AT = /(?<![^\s(])@((?:\\ |\S){1,1024})/g;

/** Guarding a file too many costs only a check, so all that follows an `@` counts, with any characters and in code too. */
const withPossibleImports: ReferenceFinder = (file, bytes, search) => {
  if (search) return referencesIn(file, bytes, search);
  const words = Array.from(decodeText(bytes).matchAll(AFTER_AN_AT), ([, word]) => word!);
  const targets = new Set(
    words.flatMap((word) => [word, word.split(")")[0]!]).map((word) => word.replace(/[.,;:]$/, "")),
  );
  return [
    ...referencesIn(file, bytes),
    ...[...targets].filter(Boolean).map((target) => ({ target, how: "import" as const })),
  ];
};

/** To remember libraries, each write would have to check thousands of files. */
const SEARCH = { references: withPossibleImports, skipsLibraries: true };

/** Every file that links and references lead to from the entry points, whether or not it could be read. */
export const reachedBy = (entry: EntrySearch): string[] =>
  remember(entry, (tree) => {
    const reached = new Set<string>();
    for (let paths = entry.paths; paths.length > 0;) {
      const { files, skipped } = discoverFrom(paths, entry.project, tree, SEARCH);
      // An import from outside the project is a gap to a scan, but Claude Code goes on from there.
      paths = skipped.flatMap(({ path, loadedBy }) =>
        loadedBy && !reached.has(path) && !holdsCredentials(path) ? path : [],
      );
      for (const { path } of [...files, ...skipped]) reached.add(path);
    }
    // A remote address may hold a secret, and no write goes there.
    return [...reached].filter(isAbsolute);
  });
