// Fetches the listed cases into DIR/cases.jsonl and DIR/set-aside.txt, which the refit reads.
import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { groupBy } from "../../src/core/collections.js";
import { MemsweepError, messageOf } from "../../src/core/errors.js";
import { showInline } from "../../src/core/escape.js";
import { sha256 } from "../../src/core/hash.js";
import { writeAtomic } from "../../src/state/files.js";
import { download } from "./download.js";
import { type Entry, readList } from "./list.js";
import { type Outcome, type Piece, piecesOf, rebuild } from "./rebuild.js";

const USAGE = "usage: npm run fetch-cases -- DIR [--base-url URL] [--list FILE]";

const writeLines = (file: string, lines: string[]): void =>
  writeAtomic(file, lines.map((line) => `${line}\n`).join(""));

function baseOf(given: string): URL {
  if (!/^(https?|file):\/\//.test(given) || !URL.canParse(given)) {
    throw new MemsweepError("--base-url must be an https://, http:// or file:// URL");
  }
  return new URL(given.endsWith("/") ? given : `${given}/`);
}

/** One commit's texts. They are kept under a hashed name, which no agent loads, so that a later run resumes. */
function textsOf(entries: Entry[], base: URL, downloads: string): Map<string, string> {
  const { repo, commit } = entries[0]!;
  const paths = [...new Set(entries.map(({ path }) => path))].sort();
  const kept = join(downloads, `${sha256(JSON.stringify([repo, commit, paths]))}.json`);
  if (existsSync(kept)) return new Map(JSON.parse(readFileSync(kept, "utf8")) as [string, string][]);
  const texts = download(new URL(repo, base), commit, paths, join(downloads, "scratch"));
  writeAtomic(kept, JSON.stringify([...texts]));
  return texts;
}

function fetchPieces(entries: Entry[], base: URL, downloads: string): Map<string, Piece> {
  const pieces = new Map<string, Piece>();
  const commits = [...groupBy(entries, ({ repo, commit }) => `${repo} ${commit}`).values()];
  for (const [index, group] of commits.entries()) {
    console.error(`${index + 1}/${commits.length} ${group[0]!.repo}`);
    try {
      for (const [id, piece] of piecesOf(group, textsOf(group, base, downloads))) pieces.set(id, piece);
    } catch (error) {
      console.error(`  ${showInline(messageOf(error))}`);
      for (const { id, repo } of group) pieces.set(id, { missing: `${repo} could not be fetched` });
    }
  }
  return pieces;
}

function summarize(outcomes: Outcome[]): void {
  for (const state of ["exact", "differing", "missing"]) {
    const group = outcomes.filter((outcome) => outcome.state === state);
    console.log(`${group.length} ${state}`);
    const reasons = group.flatMap((outcome) => ("why" in outcome ? outcome.why : []));
    for (const [why, { length }] of groupBy(reasons, String)) console.log(`  ${length}: ${why}`);
  }
}

function main(): number {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      "base-url": { type: "string", default: "https://github.com/" },
      list: { type: "string", default: fileURLToPath(new URL("list.jsonl", import.meta.url)) },
    },
  });
  if (positionals.length !== 1) throw new MemsweepError(USAGE);
  const base = baseOf(values["base-url"]);
  const entries = readList(values.list).sort((a, b) => (a.id < b.id ? -1 : 1));
  const folder = resolve(positionals[0]!);
  const downloads = join(folder, "downloads");
  mkdirSync(downloads, { recursive: true });

  const pieces = fetchPieces(entries, base, downloads);
  const outcomes = entries.map((entry) => rebuild(entry, pieces));
  summarize(outcomes);
  const cases = outcomes.flatMap((outcome) => ("built" in outcome ? JSON.stringify(outcome.built) : []));
  if (cases.length === 0) {
    console.error("No case could be fetched, so nothing was written.");
    return 1;
  }
  const setAside = new Set(entries.filter((entry) => entry.setAside).map(({ source }) => source));
  const inexact = outcomes.flatMap((o) => ("why" in o ? [o.id, o.state, o.why].join("\t") : []));
  writeLines(join(folder, "set-aside.txt"), [...setAside].sort());
  writeLines(join(folder, "inexact.tsv"), inexact);
  writeLines(join(folder, "cases.jsonl"), cases);
  console.log(`Wrote ${cases.length} of ${entries.length} cases to ${join(folder, "cases.jsonl")}.`);
  if (inexact.length > 0) {
    console.log("Differing cases are kept, and missing ones left out. inexact.tsv names both.");
    console.log("Another run tries again the repositories that could not be fetched.");
  }
  return 0;
}

try {
  process.exitCode = main();
} catch (error) {
  console.error(messageOf(error));
  process.exitCode = 2;
}
