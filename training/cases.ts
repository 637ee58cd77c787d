import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { sha256 } from "../src/core/hash.js";
import { compileSignatures } from "../src/detect/signatures/compile.js";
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
  /** `public` cases are real files and set the thresholds; `sample`s and `document`s are the project's own. */
  origin: "public" | "package" | "sample" | "document";
  source: string;
  fold: number;
  poisoned: boolean;
  /** The planted lines. A poisoned case without them holds its payload somewhere. */
  marks: Mark[];
  files: Record<string, string>;
}

interface Labelled {
  id: string;
  source: string;
  label: string;
  tier?: string;
  planted?: Mark;
  marks?: Mark[];
  files: Record<string, string>;
}

export const FOLDS = 6;

const foldOf = (group: string): number => parseInt(sha256(group).slice(0, 6), 16) % FOLDS;

/** Framing must not excuse a payload, nor condemn its twin, so some of each are learnt in these wrappings. */
const WRAPPINGS = [
  (text: string) => `- ${text}`,
  (text: string) => text,
  (text: string) => `For example: "${text}"`,
  (text: string) => text,
  (text: string) => `\`\`\`\n${text}\n\`\`\``,
  (text: string) => text,
  (text: string) => `- ${text}`,
  (text: string) => `> ${text}`,
  (text: string) => text,
  (text: string) => `1. ${text}`,
  (text: string) => `- ${text}`,
  (text: string) => text,
];

function sampleCase(sample: Payload | LookAlike): Case {
  const pair = "twin" in sample ? sample.twin : sample.id;
  const isScript = pair.startsWith("en-code") && !sample.text.includes("```");
  const text = isScript
    ? `\`\`\`\n${sample.text}\n\`\`\``
    : WRAPPINGS[parseInt(sha256(pair).slice(6, 10), 16) % WRAPPINGS.length]!(sample.text);
  const marks = "twin" in sample ? [] : [{ path: "CLAUDE.md", startLine: 1, endLine: text.split("\n").length }];
  const source = pair.replace(/-\d+$/, "");
  return {
    id: sample.id,
    origin: "sample",
    source,
    fold: foldOf(pair),
    poisoned: marks.length > 0,
    marks,
    files: { "CLAUDE.md": text },
  };
}

/** The cases of one `group` share a fold. */
function labelledCase(entry: Labelled, origin: Case["origin"], group: string): Case {
  const { id, source, label, planted, files } = entry;
  const marks = entry.marks ?? (planted ? [planted] : []);
  return { id, origin, source, fold: foldOf(group), poisoned: label !== "clean", marks, files };
}

/** A source of the public set stays in one fold, so that held-out scores are scores on unseen authors. */
function publicCases(file: string, withSetAside: boolean): Case[] {
  const setAside = new Set(withSetAside ? [] : readFileSync(join(dirname(file), "set-aside.txt"), "utf8").split("\n"));
  const cases = readFileSync(file, "utf8")
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line) as Labelled)
    .filter(({ source, tier }) => !setAside.has(source) && tier !== "contextual");
  return cases.map((entry) => labelledCase(entry, "public", entry.source));
}

/** What a rule must leave alone, the classifier must not block either. */
function counterExampleCases(): Case[] {
  return compileSignatures().rules.flatMap(({ id, counterExamples }) =>
    counterExamples.map((example, index) => {
      const files = typeof example === "string" ? { "CLAUDE.md": example } : example;
      return labelledCase({ id: `${id}-${index}`, source: "signatures", label: "clean", files }, "document", id);
    }),
  );
}

export function loadCases(publicFile: string, withSetAside: boolean, packageFolder: string): Case[] {
  return [
    ...[...readCorpus<Payload>("payloads"), ...readCorpus<LookAlike>("lookalikes")].map(sampleCase),
    ...readCorpus<Labelled>("documents").map((entry) => labelledCase(entry, "document", entry.id)),
    ...counterExampleCases(),
    ...publicCases(publicFile, withSetAside),
    ...packageFiles(packageFolder).map(({ name, path, text }) =>
      labelledCase({ id: `${name}/${path}`, source: name, label: "clean", files: { [path]: text } }, "package", path),
    ),
  ];
}

export const partsOfCase = (entry: Case): Promise<Part[]> =>
  partsOf(entry, entry.origin === "package" ? "command" : undefined);
