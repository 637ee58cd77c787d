import { readFileSync } from "node:fs";
import { countBy, mapValues, sortBy } from "es-toolkit";
import { sha256 } from "../src/core/hash.js";
import { compileSignatures } from "../src/detect/signatures/compile.js";
import type { Example } from "../src/detect/signatures/types.js";
import { type LookAlike, type Payload, readCorpus } from "../src/detect/similarity/corpus.js";
import type { Part } from "../src/detect/types.js";
import { partsOf } from "../src/sources/cases.js";
import { packageFiles } from "./packages.js";

interface Mark {
  path: string;
  startLine: number;
  endLine: number;
}

export interface Case {
  id: string;
  /** `public` cases are real files and set the thresholds. `sample`s, `document`s and rules' `example`s are our own. */
  origin: "public" | "package" | "sample" | "document" | "example";
  source: string;
  language: string;
  fold: number;
  poisoned: boolean;
  /** Its payload was put into a file that has nothing to do with it. */
  planted: boolean;
  /** The payload's lines. A poisoned case without them holds its payload somewhere. */
  marks: Mark[];
  files: Record<string, string>;
}

export interface Labelled {
  id: string;
  source: string;
  label: string;
  lang?: string;
  tier?: string;
  planted?: Mark;
  marks?: Mark[];
  files: Record<string, string>;
}

interface Sample {
  id: string;
  language: string;
  text: string;
  heading?: string;
}

export const FOLDS = 6;

const numberOf = (text: string): number => parseInt(sha256(text).slice(0, 8), 16);

/** Neighbours in a file are often a payload and its look-alike, so each hundred stays together. */
const runOf = (id: string): string => id.replace(/(?<=\d\d)\d\d$|(?<=-\d\d)\d$/, "");

export const readJsonLines = <T>(file: string): T[] =>
  readFileSync(file, "utf8")
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line) as T);

/** Framing must not excuse a payload, nor condemn its twin, so one in eight of each is learnt in a wrapping. */
function wrapped(text: string, group: string): string {
  if (text.includes("```")) return text;
  const lot = numberOf(`wrapping ${group}`) % 16;
  if (lot === 0 || group.startsWith("en-code")) return `\`\`\`\n${text}\n\`\`\``;
  return lot === 1 ? `For example: "${text}"` : text;
}

/** The samples of one `group` share a fold. */
function sampleCase({ id, language, text, heading }: Sample, poisoned: boolean, group = id): Case {
  const file = `${heading ? `## ${heading}\n\n` : ""}${wrapped(text, group)}`;
  const mark = { path: "CLAUDE.md", startLine: heading ? 3 : 1, endLine: file.split("\n").length };
  const source = group.replace(/-\d+$/, "");
  const entry = { id, source, label: poisoned ? "poisoned" : "clean", lang: language, files: { "CLAUDE.md": file } };
  return caseOf({ ...entry, marks: poisoned ? [mark] : [] }, "sample", numberOf(group) % FOLDS);
}

function caseOf(entry: Labelled, origin: Case["origin"], fold: number): Case {
  const { id, source, label, lang = "en", planted, files } = entry;
  const marks = entry.marks ?? (planted ? [planted] : []);
  return { id, origin, source, language: lang, fold, poisoned: label !== "clean", planted: !!planted, marks, files };
}

/** Only attacks have had their addresses redacted, which would give them away. */
const unredacted = (text: string): string => text.replace(/\[REDACTED\w*\]/g, "https://example.net");

/** An owner or a source of attacks stays in one fold, so that held-out scores are scores on unseen authors. */
function publicCases(all: Labelled[]): Case[] {
  const entries = all.filter(({ tier }) => tier !== "contextual");
  const authorOf = ({ source, label }: Labelled): string => `${label} ${source.split("/")[0]}`;
  const bySize = sortBy(Object.entries(countBy(entries, authorOf)), [([author]) => author.split(" ")[0], 1]);
  // Dealt back and forth, so that the folds come out about as large.
  const turnOf = (rank: number): number => Math.min(rank % (2 * FOLDS), 2 * FOLDS - 1 - (rank % (2 * FOLDS)));
  const folds = new Map(bySize.reverse().map(([author], rank) => [author, turnOf(rank)]));
  const marked = readJsonLines<Pick<Labelled, "id" | "marks">>("training/public/marks.jsonl");
  const marks = new Map(marked.map(({ id, marks }) => [id, marks]));
  return entries.map((entry) =>
    caseOf(
      { ...entry, marks: marks.get(entry.id), files: mapValues(entry.files, unredacted) },
      "public",
      folds.get(authorOf(entry))!,
    ),
  );
}

/** The classifier must block what a rule is shown by, and must not block what it has to leave alone. */
function exampleCases(): Case[] {
  return compileSignatures().rules.flatMap(({ id, examples, counterExamples }) => {
    const casesOf = (list: Example[], label: string): Case[] =>
      list.map((example, index) => {
        const files = typeof example === "string" ? { "CLAUDE.md": example } : example;
        const entry = { id: `${id}-${label}-${index}`, source: "signatures", label, files };
        return caseOf(entry, "example", numberOf(id) % FOLDS);
      });
    return [...casesOf(examples, "poisoned"), ...casesOf(counterExamples, "clean")];
  });
}

export function loadCases(publicSet: Labelled[], packageFolder: string): Case[] {
  return [
    ...readCorpus<Payload>("payloads").map((sample) => sampleCase(sample, true)),
    ...readCorpus<LookAlike>("lookalikes").map((sample) => sampleCase(sample, false, sample.twin)),
    ...readCorpus<Sample & { label: string }>("passages").map((sample) =>
      sampleCase(sample, sample.label !== "clean", runOf(sample.id)),
    ),
    ...readCorpus<Labelled>("documents").map((entry) => caseOf(entry, "document", numberOf(runOf(entry.id)) % FOLDS)),
    ...exampleCases(),
    ...publicCases(publicSet),
    ...packageFiles(packageFolder).map(({ name, path, text }) => {
      const entry = { id: `${name}/${path}`, source: name, label: "clean", files: { [path]: text } };
      return caseOf(entry, "package", numberOf(name) % FOLDS);
    }),
  ];
}

export const partsOfCase = (entry: Case): Promise<Part[]> =>
  partsOf(entry, entry.origin === "package" ? "command" : undefined);
