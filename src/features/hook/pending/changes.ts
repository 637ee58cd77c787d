// What a call would leave on the disk. No file is read for it until one that agents load turns out to be among them.
import { basename, dirname, join } from "node:path";
import { diskTree } from "../../../discover/tree.js";
import { landingOf } from "../places.js";

/** Text, what a file holds before the call, or the result of an edit. */
export type Piece = string | { file: string } | { edited: Piece[]; by: (text: string) => string };

export interface Change {
  path: string;
  /** With links resolved. */
  real: string;
  /** Absent if the file is removed. */
  content?: Piece[];
}

/** Stands for text that is known only once the command runs. */
export const UNKNOWN = "${?}";

export const isKnown = (text: string): boolean => !text.includes(UNKNOWN);

export const isAllKnown = (content: Piece[]): boolean =>
  content.every((piece) => (typeof piece === "string" ? isKnown(piece) : "file" in piece || isAllKnown(piece.edited)));

const MOST_PIECES = 2048;

export class Changes {
  readonly byFile = new Map<string, Change>();

  /** What a regular file would hold by now. */
  contentOf(path: string): Piece[] | undefined {
    const real = landingOf(path);
    if (this.byFile.has(real)) return this.byFile.get(real)!.content;
    try {
      return diskTree.typeOf(real) === "file" ? [{ file: real }] : undefined;
    } catch {
      return undefined;
    }
  }

  write(path: string, content: Piece[]): void {
    const real = landingOf(path);
    if (!/^\/(?:dev|proc)\/(?!shm\/)/.test(real)) this.byFile.set(real, { path, real, content });
  }

  append(path: string, content: Piece[]): void {
    const whole = [...(this.contentOf(path) ?? []), ...content];
    if (whole.length > MOST_PIECES) throw new RangeError("too much work");
    this.write(path, whole);
  }

  edit(path: string, by: (text: string) => string, destination = path): void {
    this.write(destination, [{ edited: this.contentOf(path) ?? [], by }]);
  }

  /** To remove a link leaves what it leads to. */
  remove(path: string): void {
    const real = landingOf(path);
    if (real === join(landingOf(dirname(path)), basename(path))) this.byFile.set(real, { path, real });
  }
}
