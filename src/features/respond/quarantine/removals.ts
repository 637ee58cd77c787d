import { dirname, resolve } from "node:path";
import { getOrSet } from "../../../core/collections.js";
import { MemsweepError } from "../../../core/errors.js";
import { isSameFile } from "../../../core/open.js";
import { isInside } from "../../../core/paths.js";
import type { Range } from "../../../core/ranges.js";
import type { Finding, Place, Span } from "../../../core/report.js";
import { decodeText } from "../../../core/text.js";
import { HOME, VARIABLE } from "../../../discover/references/locate.js";
import { commandReferences } from "../../../discover/references/settings.js";
import { readDocument } from "../../../read/document.js";
import { statusOf } from "../../../state/files.js";
import { orElse, readBytes } from "../disk.js";
import type { TreeItem, VaultEntry } from "../vault/state.js";
import type { Vault } from "../vault/vault.js";
import type { CheckedPaths } from "./checked-paths.js";
import { ReportedFile } from "./reported-file.js";
import { causeToStay } from "./skill-folder.js";

/** One thing that must be removed for a finding's payload to be gone. */
export type Removal =
  /** With `why`, the cut is the whole file. */
  | { kind: "cut"; path: string; file: ReportedFile; cuts: Range[]; why?: string }
  /** The plan fills in `tree`. */
  | { kind: "move"; path: string; why: string; tree?: TreeItem[] }
  | { kind: "row"; path: string; record: string; advice?: string };

export interface FindingRemovals {
  path: string;
  scanned: string;
  /** The payload as an agent reads it. */
  text: string;
  removals: Removal[];
  /** The entry that holds some of the finding already, or all of it if nothing is left to remove. */
  held?: VaultEntry;
  /** The folder of a skill that is malicious as a whole, where it cannot move. */
  staying?: { folder: string; cause: string };
}

export const SCRIPT_REASON = "the rest of the script depends on those lines";

const size = ({ startByte, endByte }: Span): number => endByte - startByte;

/** Moving one name of a hard-linked file would leave the payload under the others, so such a file is emptied. */
export function wholeFile(file: ReportedFile, why: string): Removal {
  const { path, whole } = file.source;
  return file.links > 1 ? { kind: "cut", path, file, cuts: [whole], why } : { kind: "move", path, why };
}

/** Works out what must go from files, and checks that they are still what the scan saw. */
export class FileRemovals {
  private readonly files = new Map<string, ReportedFile>();
  private readonly causesToStay = new Map<string, string>();
  private callers?: Caller[];

  constructor(
    private readonly checked: CheckedPaths,
    private readonly vault: Vault,
    private readonly allowAppended: boolean,
  ) {}

  async of(finding: Finding): Promise<FindingRemovals> {
    const { path, hash: scanned } = this.checked.file(finding.path);
    const result: FindingRemovals = { path, scanned, text: "", removals: [] };
    if (finding.startByte === undefined) throw new MemsweepError("it names no passage that could be taken out");
    const places = [finding, ...finding.related.filter((place) => place.record === undefined)];
    for (const place of places) {
      const { path } = this.checked.file(place.path);
      const held = this.holder(finding, scanned, path);
      if (held) result.held ??= held;
      else if (place.startByte === undefined)
        result.removals.push(wholeFile(this.open(path), "it belongs to the finding"));
      else {
        const file = this.open(path);
        result.removals.push(this.removalAt(file, place, finding));
        // Only the payload is fingerprinted, so that innocent sentences beside it never count as a reinfection.
        const longest = place.cut?.reduce((one, other) => (size(other) > size(one) ? other : one));
        if (place === finding) result.text = await file.textOf(longest ?? place);
      }
    }
    const skill = finding.wholeSkill === undefined ? undefined : this.checked.skill(finding);
    if (skill && statusOf(skill.manifest)) {
      const { folder } = skill;
      const cause = getOrSet(this.causesToStay, folder, () => causeToStay(skill) ?? "");
      if (cause) result.staying = { folder, cause };
      else result.removals.push(this.move(folder, "the skill is malicious as a whole"));
    }
    return result;
  }

  /** The hooks and servers that run something at or under a path. One in a file that has changed is left alone. */
  async callersOf(moved: string): Promise<Removal[]> {
    const callersOrNone = (name: string): Promise<Caller[]> => callersIn(name, this.checked).catch(() => []);
    this.callers ??= (await Promise.all(this.checked.settings.map(callersOrNone))).flat();
    const removalOf = (caller: Caller): Removal[] => {
      const file = this.open(caller.path);
      const cuts = file.source.cutFor(file.rangeNow(caller));
      return [cuts ? { kind: "cut", path: file.source.path, file, cuts } : wholeFile(file, "it runs what moves")];
    };
    return this.callers
      .filter(({ runs }) => runs.some((path) => isInside(moved, path)))
      .flatMap((caller) => orElse([], () => removalOf(caller)));
  }

  private removalAt(file: ReportedFile, place: Place, finding: Finding): Removal {
    const { source } = file;
    const range = file.rangeOf(place, place === finding ? finding.contentHash : undefined);
    const parts = place.cut?.map((span) => source.cutFor(file.rangeOf(span), true)) ?? [source.cutFor(range)];
    if (!parts.every((part) => part !== undefined))
      return wholeFile(file, source.isScript ? SCRIPT_REASON : "it is one job, or cannot be taken apart");
    const cuts = parts.flat();
    return finding.wholeSkill !== undefined && source.isEmptiedBy(cuts)
      ? wholeFile(file, "it holds nothing else")
      : { kind: "cut", path: source.path, file, cuts };
  }

  /** Hard links are one file, so all get the name that the vault or this run saw first. */
  private nameOf(path: string): string {
    const status = statusOf(path);
    if (!status || status.nlink < 2) return path;
    const known = [...this.vault.state.originals.map((original) => original.path), ...this.files.keys()];
    return known.find((name) => [statusOf(name)].some((other) => other && isSameFile(other, status))) ?? path;
  }

  private open(path: string): ReportedFile {
    const name = this.nameOf(path);
    const { checked, vault, allowAppended } = this;
    return getOrSet(this.files, name, () => new ReportedFile(name, checked.hashOf(path), vault, allowAppended));
  }

  private move(path: string, why: string): Removal {
    for (const file of this.checked.changedUnder(path)) {
      try {
        this.open(file);
      } catch {
        throw new MemsweepError(`${file} changed since the scan; scan again`);
      }
    }
    return { kind: "move", path, why };
  }

  /** The entry under which an earlier run took this place, unless the scanned content has come back since. */
  private holder(finding: Finding, scanned: string, path: string): VaultEntry | undefined {
    const name = this.nameOf(path);
    const exists = statusOf(path) !== undefined;
    const entries = this.vault.state.entries.filter((entry) =>
      exists
        ? entry.finding === finding.id && entry.scanned === scanned && entry.parts.some((part) => part.path === name)
        : entry.parts.some((part) => part.kind === "move" && isInside(part.path, path)),
    );
    if (entries.length === 0 || (exists && this.checked.isAsScanned(path))) return undefined;
    return entries.findLast((entry) => entry.finding === finding.id) ?? entries.at(-1);
  }
}

/**
 * A command in a settings file, and the files that it runs. A hook or server whose script has moved would still start,
 * and fail. A failing guard hook can block every tool.
 */
interface Caller extends Range {
  path: string;
  runs: string[];
}

/** A path starts from the settings' own folder, or from the project, home or plugin that lies just above it. */
function located(target: string, settings: string): string[] {
  const relative = target.replace(HOME, ".").replace(VARIABLE, "");
  const places = [".", "..", "../.."].map((up) => resolve(dirname(settings), up, relative));
  return places.filter((place) => statusOf(dirname(place))?.isDirectory() && statusOf(place)).slice(0, 1);
}

async function callersIn(name: string, checked: CheckedPaths): Promise<Caller[]> {
  const { path } = checked.file(name);
  const { passages } = await readDocument(path, decodeText(readBytes(path)));
  return passages
    .filter(({ form }) => form === "command")
    .map(({ start, end, text }) => {
      const targets = commandReferences(text).filter(({ how }) => how === "run");
      return { path, start, end, runs: targets.flatMap(({ target }) => located(target, path)) };
    });
}
