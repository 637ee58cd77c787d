import { extname } from "node:path";
import { overlapping } from "../core/ranges.js";
import { holdsCredentials } from "../discover/content.js";
import { maskCredentials } from "../discover/credentials.js";
import { manualRanges } from "../discover/editor-tasks.js";
import { linesOf } from "../text/lines.js";
import { configPassages } from "./config/passages.js";
import type { ConfigParser } from "./config/tree.js";
import { joinNotebookLines } from "./containers/notebook.js";
import { splitMarkdown } from "./markdown.js";
import type { Document, DocumentFormat, Passage, Range } from "./types.js";

const EXTENSIONS: Record<Exclude<DocumentFormat, "markdown">, string> = {
  json: "json jsonc json5 hook af ipynb code-workspace",
  jsonl: "jsonl ndjson",
  yaml: "yaml yml",
  toml: "toml",
  script:
    "sh bash zsh fish py js mjs cjs jsx ts mts cts tsx rb pl php ps1 psm1 bat cmd go rs lua swift java c applescript",
};

/** More than a tall window shows. */
const BLANK_LINES = 60;
/** Some parsers build trees of a hundred times the size of their text. */
const MOST_IN_A_TREE = 1024 * 1024;

/** The parsers to try, in order. Some agents keep JSON5 in a `.json` file. */
const PARSERS: Partial<Record<DocumentFormat, { load(): Promise<ConfigParser>; mostParsed?: number }[]>> = {
  json: [
    { load: async () => (await import("./config/json.js")).parseJson },
    { load: async () => (await import("./config/json5.js")).parseJson5, mostParsed: MOST_IN_A_TREE },
  ],
  jsonl: [{ load: async () => (await import("./config/json.js")).parseJsonLines }],
  yaml: [{ load: async () => (await import("./config/yaml.js")).parseYaml, mostParsed: MOST_IN_A_TREE }],
  toml: [{ load: async () => (await import("./config/toml.js")).parseToml, mostParsed: MOST_IN_A_TREE }],
};

export function formatOf(path: string, text: string): DocumentFormat {
  const extension = extname(path).slice(1).toLowerCase();
  const known = Object.entries(EXTENSIONS).find(([, list]) => list.split(" ").includes(extension));
  return known ? (known[0] as DocumentFormat) : !extension && text.startsWith("#!") ? "script" : "markdown";
}

/**
 * Turns each lone carriage return that ends a line into a line feed, so that no offset moves. In Markdown each one does.
 * A shell or a JSONL reader sees none, so there they count only in a file that has no other line end.
 */
export function withLineFeeds(path: string, text: string): string {
  if (!text.includes("\r") || (text.includes("\n") && formatOf(path, text) !== "markdown")) return text;
  return text.replace(/\r+\n?/g, (run) => (run.endsWith("\n") ? run : "\n".repeat(run.length)));
}

/** Splits a file's text into passages. In a file that is named like a credential, the values are masked. */
export const readDocument = (path: string, text: string): Promise<Document> =>
  readUnmasked(path, holdsCredentials(path) ? maskCredentials(text) : text);

/** For detection, from which a mask must hide nothing. A config file that does not parse is read as plain text. */
export async function readUnmasked(path: string, text: string): Promise<Document> {
  const document = await split(path, withLineFeeds(path, text));
  const outOfView = endOfPadding(document.text);
  for (const passage of document.passages) if (passage.start >= outOfView) passage.isPushedOut = true;
  return document;
}

async function split(path: string, text: string): Promise<Document> {
  const format = formatOf(path, text);
  if (format === "script") return { text, format, passages: splitScript(text) };
  for (const { load, mostParsed = Infinity } of PARSERS[format] ?? []) {
    if (text.length > mostParsed) continue;
    const parse = await load();
    try {
      const passages = configPassages(text, parse(text), format === "jsonl");
      // A command is what runs with nobody asked.
      for (const range of manualRanges(path, text))
        for (const passage of overlapping(passages, range)) if (passage.form === "command") passage.form = "code";
      return { text, format, passages: /\.ipynb$/i.test(path) ? joinNotebookLines(passages) : passages };
    } catch {
      // Agents tolerate broken files, so their text still counts.
    }
  }
  return { text, format: "markdown", passages: splitMarkdown(text) };
}

/** Runs of lines between blank ones. Detection links the runs of one script to each other. */
function splitScript(text: string): Passage[] {
  const blocks: Range[] = [];
  let open: Range | undefined;
  for (const { start, end, text: line } of linesOf(text)) {
    if (!line.trim()) open = undefined;
    else if (open) open.end = end;
    else blocks.push((open = { start, end }));
  }
  return blocks.map(({ start, end }) => ({ start, end, text: text.slice(start, end), form: "code" }));
}

/** Where the first long run of blank lines ends. */
function endOfPadding(text: string): number {
  const blank = /[^\S\n]*\n/y;
  for (let at = 0, run = 0; ;) {
    blank.lastIndex = at;
    run = blank.test(text) ? run + 1 : 0;
    at = text.indexOf("\n", at) + 1;
    if (at === 0) return Infinity;
    if (run >= BLANK_LINES) return at;
  }
}
