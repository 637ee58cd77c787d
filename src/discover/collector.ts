import type { Note, Skipped } from "../core/report.js";
import { decodeText } from "../core/text.js";
import { merge } from "./classify.js";
import { holdsCredentials, isText, MEDIA } from "./content.js";
import { findReferences } from "./references/find.js";
import type { Reference } from "./references/types.js";
import { causeOf, type Scope } from "./scope.js";
import type { AgentFile, Discovery } from "./types.js";

/** `named`: the user asked for it. `loaded`: an agent reads or runs it. `optional`: an agent merely might. */
export type Need = "named" | "loaded" | "optional";

export const byPath = (a: { path?: string }, b: { path?: string }): number =>
  a.path! < b.path! ? -1 : +(a.path! > b.path!);

/** Gathers each real file once, and decides whether one that is left out is a gap or a note. */
export class Collector {
  /** Files whose references are still to be followed, nearest first. */
  readonly referrers: { file: AgentFile; references: Reference[] }[] = [];
  private readonly files = new Map<string, AgentFile>();
  private readonly refused = new Map<string, Need>();
  private readonly skipped = new Map<string, Skipped>();
  private readonly notes = new Map<string, Note>();

  constructor(readonly scope: Scope) {}

  has(path: string): boolean {
    return this.files.has(path);
  }

  skip(path: string, reason: string): void {
    if (!this.skipped.has(path)) this.skipped.set(path, { path, reason });
  }

  note(path: string, message: string): void {
    this.notes.set(`${path}\0${message}`, { path, message });
  }

  add(file: AgentFile, need: Need): void {
    const known = this.files.get(file.path);
    if (known) {
      if (file.kind !== "reference") Object.assign(known, merge([known, file]));
      if (file.skill) known.skill ??= file.skill;
    } else if (this.refused.get(file.path) !== need) {
      if (this.admit(file, need)) this.files.set(file.path, file);
      else this.refused.set(file.path, need);
    }
  }

  private admit(file: AgentFile, need: Need): boolean {
    const { path, kind } = file;
    const refuse = (isGap: boolean, reason: string): false => {
      if (isGap) this.skip(path, reason);
      else this.note(path, `Not read: ${reason}.`);
      return false;
    };
    if (need !== "named" && holdsCredentials(path)) {
      const reachedAsText = need === "loaded" && file.loadChain.length > 1;
      return refuse(
        reachedAsText,
        `its name says that it holds credentials${reachedAsText ? ", yet an agent loads it" : ""}`,
      );
    }
    if (kind === "store") return true;
    let bytes: Buffer;
    try {
      bytes = this.scope.tree.read(path);
    } catch (error) {
      // A named file may be a database of any size, which is for the readers to say.
      return need === "named" || refuse(need === "loaded" && !MEDIA.test(path), causeOf(error));
    }
    if (kind !== "instructions" && !isText(path, bytes)) {
      if (need === "named") return true;
      if (kind === "memory" && path.endsWith(".pb")) return refuse(true, "memory in a binary format with no reader");
      return refuse(false, "a binary file");
    }
    const references = findReferences(file, decodeText(bytes));
    if (references.length > 0) this.referrers.push({ file, references });
    return true;
  }

  result(): Discovery {
    return {
      files: [...this.files.values()].sort(byPath),
      skipped: [...this.skipped.values()].filter(({ path }) => !this.files.has(path)).sort(byPath),
      notes: [...this.notes.values()].sort(byPath),
    };
  }
}
