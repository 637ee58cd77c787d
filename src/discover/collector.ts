import type { GapCause } from "../core/gaps.js";
import type { FileKind, Gap, Note } from "../core/report.js";
import { merge } from "./classify.js";
import { hasSource, holdsCredentials, isArchive, isCompiled, isText, MEDIA } from "./content.js";
import { type ReferenceFinder, referencesIn } from "./references/find.js";
import { causeOf, type ReadScope } from "./scope.js";
import type { AgentFile, Discovery, FileReference } from "./types.js";

/** `named`: the user asked for it. `loaded`: an agent reads or runs it. `optional`: an agent merely might. */
export type Need = "named" | "loaded" | "optional";

const MAY_BE_BINARY = new Set(["skill-resource", "hook"]);
const LITTER = /(?:\.DS_Store|Thumbs\.db|\.sw[op]|\.py[co])$/i;

export const byPath = (a: { path?: string }, b: { path?: string }): number =>
  a.path! < b.path! ? -1 : +(a.path! > b.path!);

/** Gathers each real file once, and decides whether one that is left out is a gap or a note. */
export class Collector {
  /** Files whose references are still to be followed, nearest first. */
  readonly referrers: { file: AgentFile; references: FileReference[] }[] = [];
  readonly files = new Map<string, AgentFile>();
  private readonly refused = new Map<string, Need>();
  private readonly skipped = new Map<string, Gap>();
  private readonly notes = new Map<string, Note>();

  constructor(
    readonly scope: ReadScope,
    readonly findReferences: ReferenceFinder = referencesIn,
  ) {}

  has(path: string): boolean {
    return this.files.has(path);
  }

  /** Takes a file as the kind that the caller has found it to be, and follows nothing in it. */
  keep(file: AgentFile): void {
    if (!this.files.has(file.path)) this.files.set(file.path, file);
  }

  skip(path: string, cause: Omit<Gap, "path">): void {
    if (!this.skipped.has(path)) this.skipped.set(path, { path, ...cause });
  }

  note(path: string, message: string, code?: string): void {
    this.notes.set(`${path}\0${message}`, { path, message, ...(code && { code }) });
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
    const refuse = (isGap: boolean, cause: GapCause): false => {
      if (isGap) this.skip(path, cause);
      else this.note(path, `Not read: ${cause.reason}.`);
      return false;
    };
    const admitAs = (byContent: FileKind): true => {
      file.kind = byContent;
      return true;
    };
    if (need !== "named" && holdsCredentials(path)) {
      const reachedAsText = need === "loaded" && file.loadChain.length > 1;
      return refuse(reachedAsText, {
        code: "credentials",
        reason: `its name says that it holds credentials${reachedAsText ? ", yet an agent loads it" : ""}`,
      });
    }
    if (kind === "store") return true;
    let bytes: Buffer;
    try {
      bytes = this.scope.tree.read(path);
    } catch (error) {
      // A named file may be a database of any size, which is for the readers to say.
      return need === "named" || refuse(need === "loaded" && !MEDIA.test(path), causeOf(error));
    }
    if (isArchive(path, bytes)) return admitAs("archive");
    if (kind !== "instructions" && !isText(path, bytes)) {
      if (file.skill && isCompiled(path, bytes) && !hasSource(path, (source) => this.exists(source))) {
        return admitAs("compiled");
      }
      if (need === "named") return true;
      // Otherwise padding a rule with control bytes would turn it into a mere note.
      const isReadAsText = need === "loaded" && !MAY_BE_BINARY.has(kind) && !MEDIA.test(path) && !LITTER.test(path);
      const reason = isReadAsText ? "an agent loads it, but it is binary" : "a binary file";
      return refuse(isReadAsText, { code: "unsupported", reason });
    }
    const references = this.findReferences(file, bytes);
    if (references.length > 0) this.referrers.push({ file, references });
    return true;
  }

  private exists(path: string): boolean {
    return this.scope.resolve(path, path).type === "file";
  }

  result(): Discovery {
    return {
      files: [...this.files.values()].sort(byPath),
      skipped: [...this.skipped.values()].filter(({ path }) => !this.files.has(path)).sort(byPath),
      notes: [...this.notes.values()].sort(byPath),
    };
  }
}
