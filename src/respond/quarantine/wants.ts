import { MemsweepError } from "../../core/errors.js";
import { isInside } from "../../core/paths.js";
import type { Finding } from "../../core/report.js";
import type { Range } from "../../read/types.js";
import type { Context } from "../change/steps.js";
import { statusOf } from "../disk.js";
import type { Entry } from "../vault/state.js";
import type { Claims } from "./claims.js";
import { ScannedFile } from "./scanned-file.js";

/** One thing that has to go for a finding to be dead. */
export type Want =
  | { kind: "cut"; path: string; file: ScannedFile; cuts: Range[] }
  | { kind: "move"; path: string; why: string }
  | { kind: "row"; path: string; record: string; advice?: string };

export interface Wants {
  path: string;
  scanned: string;
  /** The payload as an agent reads it. */
  text: string;
  wants: Want[];
  /** The entry that holds some of the finding already, or all of it if there are no wants. */
  held?: Entry;
}

export const SCRIPT_REASON = "the rest of the script depends on those lines";

/** Works out what must go from files, and checks that they are still what the scan saw. */
export class FileWants {
  private readonly files = new Map<string, ScannedFile>();

  constructor(
    private readonly claims: Claims,
    private readonly context: Context,
    private readonly allowAppended: boolean,
  ) {}

  async of(finding: Finding): Promise<Wants> {
    const { path, hash: scanned } = this.claims.file(finding.path);
    const result: Wants = { path, scanned, text: "", wants: [] };
    const places = [finding, ...finding.related.filter((place) => place.record === undefined)];
    for (const place of places) {
      const { path } = this.claims.file(place.path);
      const held = this.holder(finding, scanned, path);
      if (held) result.held ??= held;
      else if (place.startByte === undefined && place !== finding)
        result.wants.push(this.move(path, "it belongs to the finding"));
      else {
        const file = this.open(path);
        const cuts = file.source.cutFor(file.rangeOf(place, place === finding ? finding.contentHash : undefined));
        const why = file.source.isScript ? SCRIPT_REASON : "it cannot be taken apart";
        result.wants.push(cuts ? { kind: "cut", path, file, cuts } : this.move(path, why));
        if (place === finding) result.text = await file.textOf(place);
      }
    }
    if (finding.wholeSkill !== undefined) {
      const left = this.claims.skill(finding).filter((path) => statusOf(path));
      result.wants.push(...left.map((path) => this.move(path, "the skill is malicious as a whole")));
    }
    return result;
  }

  private open(path: string): ScannedFile {
    if (!this.files.has(path)) {
      this.files.set(path, new ScannedFile(path, this.claims.hashOf(path), this.context.vault, this.allowAppended));
    }
    return this.files.get(path)!;
  }

  private move(path: string, why: string): Want {
    for (const file of this.claims.changedUnder(path)) {
      try {
        this.open(file);
      } catch (error) {
        throw file === path ? error : new MemsweepError(`${file} changed since the scan; scan again`);
      }
    }
    return { kind: "move", path, why };
  }

  /** The entry under which an earlier run took this place, unless the scanned content has come back since. */
  private holder(finding: Finding, scanned: string, path: string): Entry | undefined {
    const exists = statusOf(path) !== undefined;
    const entries = this.context.vault.state.entries.filter((entry) =>
      exists
        ? entry.finding === finding.id && entry.scanned === scanned && entry.parts.some((part) => part.path === path)
        : entry.parts.some((part) => part.kind === "move" && isInside(part.path, path)),
    );
    if (entries.length === 0 || (exists && this.claims.isAsScanned(path))) return undefined;
    return entries.findLast((entry) => entry.finding === finding.id) ?? entries.at(-1);
  }
}
