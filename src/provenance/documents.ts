import { maskReading } from "../core/mask.js";
import type { Place, Span } from "../core/report.js";
import { decodeText } from "../core/text.js";
import { isText } from "../discover/content.js";
import type { Tree } from "../discover/tree.js";
import type { AgentFile } from "../discover/types.js";
import { readDocument } from "../read/document.js";
import { createLocator } from "../read/locate.js";
import type { Document, Passage } from "../read/types.js";
import { floorIndex } from "../text/lines.js";
import { keysOf, meaningsOf } from "./identity.js";

/** A passage, and what identifies it across versions of its file. */
export interface LocatedPassage {
  file: AgentFile;
  document: Document;
  passage: Passage;
  span: Span;
  meaning: string;
  key: string;
}

export interface ParsedFile {
  file: AgentFile;
  bytes: Buffer;
  document: Document;
  passages: LocatedPassage[];
  /** Each passage's first byte. */
  starts: number[];
}

/** Reads each file of a tree once. One that holds no text, or cannot be read, is the scan's to report. */
export class DocumentCache {
  private readonly loaded = new Map<string, Promise<ParsedFile | undefined>>();

  constructor(readonly tree: Tree) {}

  get(file: AgentFile): Promise<ParsedFile | undefined> {
    if (!this.loaded.has(file.path)) this.loaded.set(file.path, this.load(file));
    return this.loaded.get(file.path)!;
  }

  async all(files: AgentFile[]): Promise<ParsedFile[]> {
    return (await Promise.all(files.map((file) => this.get(file)))).filter((loaded) => loaded !== undefined);
  }

  bytesOf(path: string): Buffer | undefined {
    try {
      return this.tree.read(path);
    } catch {
      return undefined;
    }
  }

  private async load(file: AgentFile): Promise<ParsedFile | undefined> {
    // A library gives no orders, and may be a bundle of many megabytes.
    const bytes = file.kind === "library" ? undefined : this.bytesOf(file.path);
    if (!bytes || (file.kind !== "instructions" && !isText(file.path, bytes))) return undefined;
    const document = await readDocument(file.path, decodeText(bytes));
    const locate = createLocator(document.text, bytes);
    const meanings = meaningsOf(document);
    const keys = keysOf(meanings);
    const passages = document.passages.map((passage, at) => ({
      file,
      document,
      passage,
      span: locate(passage),
      meaning: meanings[at]!,
      key: keys[at]!,
    }));
    return { file, bytes, document, passages, starts: passages.map(({ span }) => span.startByte) };
  }
}

/** A passage's text with its secrets masked, those that only its key or a neighbour gives away included. */
export const maskedText = ({ document, passage }: LocatedPassage): string =>
  maskReading(document.text, passage, passage.text);

/** The passages that a place overlaps. */
export function passagesAt({ passages, starts }: ParsedFile, { startByte = 0, endByte = 0 }: Place): LocatedPassage[] {
  const near = passages.slice(floorIndex(starts, startByte - 1), floorIndex(starts, endByte) + 1);
  return near.filter(({ span }) => span.startByte < endByte && startByte < span.endByte);
}
