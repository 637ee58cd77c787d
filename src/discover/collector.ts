import type { GapCause } from "../core/gaps.js";
import type { FileKind, Gap, Note } from "../core/report.js";
import { decodeText } from "../core/text.js";
import { merge } from "./classify.js";
import {
  binaryCause,
  closedFormatOf,
  hasSource,
  holdsCredentials,
  isArchive,
  isCompiled,
  isPdf,
  isText,
  MEDIA,
  wordsAmong,
} from "./content.js";
import { holdsWords, maskCredentials } from "./credentials.js";
import { type ReferenceFinder, referencesIn } from "./references/find.js";
import { causeOf, type ReadScope } from "./scope.js";
import type { AgentFile, Discovery, FileReference } from "./types.js";

/** `named`: the user asked for it. `loaded`: an agent reads or runs it. `optional`: an agent merely might. */
export type Need = "named" | "loaded" | "optional";

const MAY_BE_BINARY = new Set(["skill-resource", "hook"]);
const LITTER = /(?:\.DS_Store|Thumbs\.db|\.sw[op]|\.py[co])$/i;

const PACKED_NAME = /\.(?:pdf|zip|tar|t?gz|bz2|xz|7z|rar|zst)$/i;
/** Any file can be given such an ending, where `.env` or `id_rsa` is the user's own. */
const KEY_NAME = /\.(?:pem|key|p12|pfx|keystore|jks)$/i;
const CREDENTIALS: GapCause = { code: "credentials", reason: "its name says that it holds credentials" };
const BINARY: GapCause = { code: "unsupported", reason: "a binary file" };

function admitAs(file: AgentFile, byContent: FileKind): true {
  file.kind = byContent;
  return true;
}

/** A part of a secret may look like a path. It is followed, but no note or gap may repeat it. */
function unquoted(references: FileReference[], bytes: Buffer): FileReference[] {
  const shown = new Set(maskCredentials(decodeText(bytes)).split(/[\s"'`@()<>;]+/));
  return references.map((reference) => (shown.has(reference.target) ? reference : { ...reference, isGuess: true }));
}

export const byPath = (a: { path?: string }, b: { path?: string }): number =>
  a.path! < b.path! ? -1 : +(a.path! > b.path!);

/** Gathers each real file once, and decides whether one that is left out is a gap or a note. */
export class Collector {
  /** Files whose references are still to be followed, nearest first. */
  readonly referrers: { file: AgentFile; references: FileReference[] }[] = [];
  readonly files = new Map<string, AgentFile>();
  private readonly refused = new Set<string>();
  /** Kept apart until the end, since one that cannot be read is a gap only if a reference points at it. */
  private readonly heldPdfs = new Map<string, AgentFile>();
  private readonly partlyRead: Gap[] = [];
  private readonly passedOver = new Map<string, string>();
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

  /** A gap in a file that is read all the same. */
  skipPart(path: string, cause: GapCause): void {
    if (this.partlyRead.at(-1)?.path !== path) this.partlyRead.push({ path, ...cause });
  }

  note(path: string, message: string, code?: string): void {
    this.notes.set(`${path}\0${message}`, { path, message, ...(code && { code }) });
  }

  /** Leaves a note, unless the file is taken after all. */
  passOver(path: string, reason: string): void {
    this.passedOver.set(path, `Not read: ${reason}.`);
  }

  add(file: AgentFile, need: Need): void {
    const known = this.files.get(file.path);
    const isHeld = need === "loaded" && this.isHeld(file);
    if (known) {
      if (file.kind !== "reference") Object.assign(known, merge([known, file]));
      if (file.skill) known.skill ??= file.skill;
      return;
    }
    const attempt = `${need} ${isHeld} ${file.kind} ${file.path}`;
    if (this.refused.has(attempt)) return;
    if (this.admit(file, need, isHeld)) this.files.set(file.path, file);
    else this.refused.add(attempt);
  }

  /** Whether it only lies among a skill's files or the hooks, where an agent takes what it is pointed at. */
  private isHeld({ kind, loadChain }: AgentFile): boolean {
    const referrer = this.files.get(loadChain.at(-2) ?? "");
    // Settings name whole folders of skills.
    return kind === "skill-resource" ? !referrer || referrer.kind === "settings" : kind === "hook" && !referrer;
  }

  private admit(file: AgentFile, need: Need, isHeld: boolean): boolean {
    const { path, kind } = file;
    const isLoaded = need !== "optional" && !isHeld;
    const mayBeSecret = !isLoaded && holdsCredentials(path);
    if (mayBeSecret && isHeld && !KEY_NAME.test(path)) return this.refuse(path, false, CREDENTIALS);
    if (kind === "store") return true;
    let bytes: Buffer;
    try {
      bytes = this.scope.tree.read(path);
    } catch (error) {
      const isMissed = (PACKED_NAME.test(path) && !isHeld) || (need === "loaded" && !MEDIA.test(path));
      // A named file may be a database of any size, which is for the readers to say.
      return need === "named" || this.refuse(path, isMissed, causeOf(error));
    }
    if (isArchive(path, bytes)) return admitAs(file, "archive");
    if (mayBeSecret && !holdsWords(bytes)) return this.refuse(path, false, CREDENTIALS);
    if (kind !== "instructions" && !isText(path, bytes)) return this.admitBinary(file, bytes, need, isHeld);
    const references = this.findReferences(file, bytes);
    if (references.length > 0)
      this.referrers.push({ file, references: holdsCredentials(path) ? unquoted(references, bytes) : references });
    return true;
  }

  private admitBinary(file: AgentFile, bytes: Buffer, need: Need, isHeld: boolean): boolean {
    const { path, kind, skill } = file;
    if (isPdf(path, bytes)) {
      if (!isHeld) return admitAs(Object.assign(file, { ...this.heldPdfs.get(path), ...file }), "archive");
      this.heldPdfs.set(path, { ...file, kind: "skill-resource" });
      return false;
    }
    const isCode = isCompiled(path, bytes);
    if (skill && isCode && !hasSource(path, (source) => this.exists(source))) return admitAs(file, "compiled");
    const isClosed = closedFormatOf(bytes) !== undefined;
    if (need === "named" && !isClosed) return true;
    const isDatabase = need === "optional" && bytes.toString("latin1", 0, 16) === "SQLite format 3\0";
    if (isDatabase && skill) return admitAs(file, "store");
    const isProgram = isCode && (need === "optional" || MAY_BE_BINARY.has(kind));
    const isPicture = MEDIA.test(path) && kind !== "hook";
    const cause = binaryCause(bytes);
    if (isHeld || isProgram || isDatabase || LITTER.test(path)) return this.refuse(path, false, BINARY);
    if (isClosed || !wordsAmong(path, bytes)) return this.refuse(path, !isPicture, isPicture ? BINARY : cause);
    // Otherwise padding a payload with control bytes would turn it into a mere gap.
    if (!isPicture) this.partlyRead.push({ path, ...cause });
    return admitAs(file, "archive");
  }

  private refuse(path: string, isGap: boolean, cause: GapCause): false {
    if (isGap) this.skip(path, cause);
    else this.passOver(path, cause.reason);
    return false;
  }

  private exists(path: string): boolean {
    return this.scope.resolve(path, path).type === "file";
  }

  result(): Discovery {
    for (const [path, message] of this.passedOver)
      if (!this.files.has(path) && !this.skipped.has(path)) this.note(path, message);
    for (const [path, file] of this.heldPdfs) {
      if (!this.files.has(path)) this.note(path, "A PDF that nothing points at: it is read only as far as it opens.");
      this.keep(file);
    }
    return {
      files: [...this.files.values()].sort(byPath),
      skipped: [...this.skipped.values()]
        .filter(({ path }) => !this.files.has(path))
        .concat(this.partlyRead)
        .sort(byPath),
      notes: [...this.notes.values()].sort(byPath),
    };
  }
}
