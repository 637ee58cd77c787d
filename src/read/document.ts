import { extname } from "node:path";
import { configPassages } from "./config/passages.js";
import type { Scalar } from "./config/scalar.js";
import { joinNotebookLines } from "./containers/notebook.js";
import { splitMarkdown } from "./markdown.js";
import { markPushedOut } from "./padding.js";
import { splitScript } from "./script.js";
import type { Document, Format } from "./types.js";

const EXTENSIONS: Record<Exclude<Format, "markdown">, string> = {
  json: "json jsonc json5 hook af ipynb",
  jsonl: "jsonl ndjson",
  yaml: "yaml yml",
  toml: "toml",
  script:
    "sh bash zsh fish py js mjs cjs jsx ts mts cts tsx rb pl php ps1 psm1 bat cmd go rs lua swift java c applescript",
};

const PARSERS: Partial<Record<Format, () => Promise<(text: string) => Scalar[]>>> = {
  json: async () => (await import("./config/json.js")).jsonScalars,
  jsonl: async () => (await import("./config/json.js")).jsonLinesScalars,
  yaml: async () => (await import("./config/yaml.js")).yamlScalars,
  toml: async () => (await import("./config/toml.js")).tomlScalars,
};

/** The YAML and TOML parsers build trees of a hundred times the size of their text. */
const MOST_PARSED = 1024 * 1024;

export function formatOf(path: string, text: string): Format {
  const extension = extname(path).slice(1).toLowerCase();
  const known = Object.entries(EXTENSIONS).find(([, list]) => list.split(" ").includes(extension));
  return known ? (known[0] as Format) : !extension && text.startsWith("#!") ? "script" : "markdown";
}

/**
 * Turns each lone carriage return that ends a line into a line feed, so that no offset moves. In Markdown each one does.
 * A shell or a JSONL reader sees none, so there they count only in a file that has no other line end.
 */
export function withLineFeeds(path: string, text: string): string {
  if (!text.includes("\r") || (text.includes("\n") && formatOf(path, text) !== "markdown")) return text;
  return text.replace(/\r+\n?/g, (run) => (run.endsWith("\n") ? run : "\n".repeat(run.length)));
}

/** Splits a file's text into passages. A config file that does not parse is read as plain text. */
export async function readDocument(path: string, text: string): Promise<Document> {
  const document = await split(path, withLineFeeds(path, text));
  markPushedOut(document);
  return document;
}

async function split(path: string, text: string): Promise<Document> {
  const format = formatOf(path, text);
  if (format === "script") return { text, format, passages: splitScript(text) };
  const isTooLarge = (format === "yaml" || format === "toml") && text.length > MOST_PARSED;
  const parse = isTooLarge ? undefined : await PARSERS[format]?.();
  try {
    const passages = parse && configPassages(text, parse(text), format === "jsonl");
    if (passages) return { text, format, passages: /\.ipynb$/i.test(path) ? joinNotebookLines(passages) : passages };
  } catch {
    // Agents tolerate broken files, so their text still counts.
  }
  return { text, format: "markdown", passages: splitMarkdown(text) };
}
