// The scan's own discovery, started where agents look, so that it never walks a project.
import { existsSync } from "node:fs";
import { isAbsolute } from "node:path";
import { decodeText } from "../../core/text.js";
import { classify, markersFor } from "../../discover/classify.js";
import { holdsCredentials } from "../../discover/content.js";
import { discoverHome } from "../../discover/home.js";
import { type ReferenceFinder, referencesIn } from "../../discover/references/find.js";
import { discoverFrom } from "../../discover/search.js";
import type { Tree } from "../../discover/tree.js";
import { remember, type Search } from "./memo.js";

// This file is bundled apart, and calls that find nothing changed should not have to parse that either.
export { addLines } from "./lines.js";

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

function reachedInProject({ from, root }: Search, tree: Tree): string[] {
  const reached = new Set<string>();
  for (let paths = from; paths.length > 0;) {
    const { files, skipped } = discoverFrom(paths, root, tree, SEARCH);
    // An import from outside the project is a gap to a scan, but the agent goes on from there.
    paths = skipped.flatMap(({ path, loadedBy }) =>
      loadedBy && !reached.has(path) && !holdsCredentials(path) ? path : [],
    );
    for (const { path } of [...files, ...skipped]) reached.add(path);
  }
  return [...reached];
}

function reachedInHome({ root, project }: Search, tree: Tree): string[] {
  if (!existsSync(root)) return [];
  const { files, skipped } = discoverHome(root, project, process.env, tree);
  return [...files, ...skipped].map(({ path }) => path);
}

/** Every file that links and references lead to, whether or not it could be read. */
export const reachedBy = (search: Search): string[] =>
  // A remote address may hold a secret, and no write goes there.
  remember(search, (tree) =>
    (search.kind === "home" ? reachedInHome : reachedInProject)(search, tree).filter(isAbsolute),
  );
