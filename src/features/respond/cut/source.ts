import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { covers, isBlank, overlaps, type Range, union, wholeLines, without } from "../../../core/ranges.js";
import { decodeText } from "../../../core/text.js";
import { isPdf } from "../../../discover/content.js";
import { parseJson, parseJsonLines } from "../../../read/config/json.js";
import { parseJson5 } from "../../../read/config/json5.js";
import { parseToml } from "../../../read/config/toml.js";
import { type ConfigNode, type ConfigTree, nodesOver, parseTree } from "../../../read/config/tree.js";
import { parseYaml } from "../../../read/config/yaml.js";
import { formatOf, withLineFeeds } from "../../../read/document.js";
import { createLocator } from "../../../read/locate.js";
import { splitMarkdown } from "../../../read/markdown.js";
import type { Locator, Passage } from "../../../read/types.js";
import { FILE_STORES } from "../../../stores/catalog/files.js";
import { unquote, type Unquoted } from "../../../stores/json/unquote.js";
import { strictFrontMatterOf } from "../../../text/front-matter.js";
import { linesOf } from "../../../text/lines.js";
import { configCut, isScheduledPrompt } from "./config.js";
import { markdownCut } from "./markdown.js";
import { standsAlone } from "./script.js";
import { tidy } from "./tidy.js";

type Encoding = "utf-8" | "utf-16le" | "utf-16be";

export function encodeAs(encoding: Encoding, text: string): Buffer {
  const bytes = Buffer.from(text, encoding === "utf-8" ? "utf8" : "utf16le");
  return encoding === "utf-16be" ? bytes.swap16() : bytes;
}

export const lineEndingOf = (text: string): string =>
  text.includes("\r\n") ? "\r\n" : text.includes("\r") && !text.includes("\n") ? "\r" : "\n";

/** A file's content. Every edit only leaves bytes out, which is what keeps its encoding and line endings. */
export class SourceFile {
  readonly text: string;
  readonly outline: ConfigTree | undefined;
  readonly lineEnding: string;
  private readonly locate: Locator;
  private readonly quoted: Unquoted | undefined;
  private passages?: Passage[];

  constructor(
    readonly path: string,
    readonly bytes: Buffer,
  ) {
    const decoded = decodeText(bytes);
    const stored = withLineFeeds(path, decoded);
    this.quoted = /\.af$/i.test(path) ? unquote(stored) : undefined;
    this.text = this.quoted?.text ?? stored;
    this.lineEnding = lineEndingOf(this.quoted?.text ?? decoded);
    this.outline = outlineOf(path, this.text);
    this.locate = createLocator(stored, bytes);
  }

  get whole(): Range {
    return { start: 0, end: this.text.length };
  }

  private get encoding(): Encoding {
    return getBOMEncoding(this.bytes) ?? "utf-8";
  }

  byteAt(offset: number): number {
    const start = this.quoted?.offsets[offset] ?? offset;
    return this.locate({ start, end: start }).startByte;
  }

  /** `text` as this file would store it. */
  encode(text: string): Buffer {
    return encodeAs(this.encoding, this.quoted ? JSON.stringify(text).slice(1, -1) : text);
  }

  storesLike(other: SourceFile): boolean {
    return this.encoding === other.encoding && !this.quoted === !other.quoted;
  }

  offsetAt(byte: number): number {
    let [low, high] = [0, this.text.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.byteAt(middle) < byte) low = middle + 1;
      else high = middle;
    }
    // Never point into the middle of a surrogate pair.
    return /[\udc00-\udfff]/.test(this.text[low] ?? "") ? low + 1 : low;
  }

  linesOf(range: Range): string {
    const { startLine, endLine } = this.locate(this.quoted ? { start: 0, end: 0 } : range);
    return startLine === endLine ? `line ${startLine}` : `lines ${startLine}-${endLine}`;
  }

  /** The config node that a cut takes, if it takes just one. */
  nodeAt(cut: Range): ConfigNode | undefined {
    return nodesOver(this.outline?.roots ?? [], cut).find(({ start, end }) => start === cut.start && end === cut.end);
  }

  /** What must go for `range` to go, or nothing if that is the whole file. Prose goes by line, unless `isExact`. */
  cutFor(range: Range, isExact = false): Range[] | undefined {
    const { path, text, outline } = this;
    // An archive, a PDF or compiled code has no lines, so its finding covers all of it.
    if (range.start === 0 && range.end === text.length && (text.includes("\0") || isPdf(path, this.bytes)))
      return undefined;
    if (this.isScript) {
      const lines = wholeLines(text, range);
      return standsAlone(text, lines) ? [lines] : undefined;
    }
    const isMarkdown = formatOf(path, text) === "markdown";
    if (isMarkdown && isScheduledPrompt(path, outline)) return undefined;
    const structured = outline && overlaps(outline, range) ? configCut(path, text, outline, range) : [];
    if (!structured) return undefined;
    const start = structured.length > 0 ? Math.max(range.start, wholeLines(text, past(outline!)).end) : range.start;
    if (start >= range.end) {
      const root = outline?.syntax === "json" ? outline.nodes[0] : undefined;
      return root && structured.some((cut) => covers(cut, root)) ? undefined : structured;
    }
    if (isExact) return union([...structured, { start, end: range.end }]);
    this.passages ??= isMarkdown ? splitMarkdown(text) : [];
    return union([...structured, ...markdownCut(text, this.passages, { start, end: range.end })]);
  }

  /** The cuts, with the commas and blank lines that go with them. */
  hiddenBy(cuts: Range[]): Range[] {
    return tidy(this.text, this.outline, cuts);
  }

  /** The file's bytes once these cuts are made. */
  afterCuts(cuts: Range[]): Buffer {
    return this.without(this.hiddenBy(cuts));
  }

  slice({ start, end }: Range): Buffer {
    return this.bytes.subarray(this.byteAt(start), this.byteAt(end));
  }

  without(hidden: Range[]): Buffer {
    return this.framed(without(this.whole, hidden).map((range) => this.slice(range)));
  }

  /** Adds what lies around the text: a byte order mark, or the quotes of a file that is encoded twice. */
  framed(pieces: Buffer[]): Buffer {
    const [head, tail] = [this.byteAt(0), this.byteAt(this.text.length)];
    return Buffer.concat([this.bytes.subarray(0, head), ...pieces, this.bytes.subarray(tail)]);
  }

  get isScript(): boolean {
    return formatOf(this.path, this.text) === "script";
  }

  isEmptiedBy(cuts: Range[]): boolean {
    return without(this.whole, union(cuts)).every(({ start, end }) => isBlank(this.text.slice(start, end)));
  }

  /** Whether the file still parses, or the script still works, after all these cuts. */
  survives(cuts: Range[]): boolean {
    if (this.isEmptiedBy(cuts)) return true;
    if (this.isScript) {
      let code = this.text;
      for (const cut of union(cuts).toReversed()) {
        if (!standsAlone(code, cut)) return false;
        code = code.slice(0, cut.start) + code.slice(cut.end);
      }
      return true;
    }
    if (!this.outline) return true;
    const { text, outline } = new SourceFile(this.path, this.afterCuts(cuts));
    if (this.outline.syntax === "jsonl") return brokenLines(text) <= brokenLines(this.text);
    return this.outline.syntax === "json" ? outline?.syntax === "json" : outline !== undefined;
  }
}

/** The first character after an outline: the line that closes front matter. */
const past = ({ end }: Range): Range => ({ start: end, end: end + 1 });

const PARSERS = { json: parseJson, jsonl: parseJsonLines, json5: parseJson5, yaml: parseYaml, toml: parseToml };

/** The tree of a config file or of front matter. Nothing, for a file that has neither or does not parse. */
function outlineOf(path: string, text: string): ConfigTree | undefined {
  const attempt = (syntax: ConfigTree["syntax"], part = text) => parseTree(syntax, PARSERS[syntax], part);
  const format = formatOf(path, text);
  if (format === "script") return undefined;
  // The MCP memory server writes JSONL under any name that it is given.
  if (FILE_STORES.some(({ start, record }) => !record && start?.test(text))) return attempt("jsonl");
  if (format === "json") return attempt("json") ?? (/^\{.*\}\s*\n\{/.test(text) ? attempt("jsonl") : attempt("json5"));
  if (format !== "markdown") return attempt(format);
  const frontMatter = strictFrontMatterOf(text);
  return frontMatter ? attempt("yaml", frontMatter) : undefined;
}

/** How many lines of JSONL do not parse. */
const brokenLines = (text: string): number =>
  [...linesOf(text)].filter((line) => !parseTree("json", parseJson, line.text)).length;
