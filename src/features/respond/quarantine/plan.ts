import { dirname } from "node:path";
import { uniqBy } from "es-toolkit";
import { groupBy } from "../../../core/collections.js";
import { sha256 } from "../../../core/hash.js";
import { reportPath } from "../../../core/paths.js";
import { union } from "../../../core/ranges.js";
import type { Finding, Report } from "../../../core/report.js";
import { fingerprint } from "../../../detect/fingerprints.js";
import { plural } from "../../../report/wording.js";
import { FILE_STORES } from "../../../stores/catalog/files.js";
import { readTree } from "../change/move.js";
import { causeOf } from "../disk.js";
import type { ResponseOutcome } from "../outcome.js";
import type { VaultEntry } from "../vault/state.js";
import type { Vault } from "../vault/vault.js";
import { CheckedPaths } from "./checked-paths.js";
import { FileRemovals, type FindingRemovals, type Removal, SCRIPT_REASON, wholeFile } from "./removals.js";
import { ManualRemovalError, rowRemovals } from "./rows.js";
import { leftIn } from "./skill-folder.js";

export interface PlannedFinding extends Pick<FindingRemovals, "removals" | "staying"> {
  finding: Finding;
  outcome: ResponseOutcome;
  /** The vault entry that will be made, still without its parts. */
  entry?: VaultEntry;
}

/** Decides what goes for each finding. It changes nothing. */
export async function planQuarantine(
  report: Report,
  findings: Finding[],
  vault: Vault,
  allowAppended: boolean,
): Promise<PlannedFinding[]> {
  const checked = new CheckedPaths(report, vault.folder);
  const files = new FileRemovals(checked, vault, allowAppended);
  const taken = new Set(vault.state.entries.map(({ id }) => id));
  const items: PlannedFinding[] = [];
  for (const finding of findings) {
    const outcome: ResponseOutcome = { id: finding.id, path: finding.path, status: "nothing", details: [] };
    const item: PlannedFinding = { finding, outcome, removals: [] };
    items.push(item);
    if (finding.gone) {
      outcome.details = ["the text is no longer in the file"];
      continue;
    }
    try {
      const isRow = finding.record !== undefined && finding.startByte === undefined;
      const { path, scanned, text, removals, held, staying } = await (isRow
        ? rowRemovals(finding, checked, vault)
        : files.of(finding));
      if (held && removals.length === 0) {
        outcome.details = [`already in the vault, as ${held.id}`];
        continue;
      }
      const id = held?.finding === finding.id ? held.id : freeId(finding.id, taken);
      taken.add(id);
      const { category, summary } = finding;
      const fingerprints = [fingerprint(text) ?? []].flat();
      const date = new Date().toISOString();
      item.entry = { id, finding: finding.id, path, scanned, date, category, summary, fingerprints, parts: [] };
      Object.assign(item, { removals, staying });
      Object.assign(outcome, { id, status: "planned" });
    } catch (error) {
      refuse(item, causeOf(error));
      if (error instanceof ManualRemovalError) outcome.command = error.command;
    }
  }
  keepFilesSound(items);
  foldIntoMoves(items);
  if (await addCallers(items, files)) {
    keepFilesSound(items);
    foldIntoMoves(items);
  }
  const moves = removalsByPath(items, "move");
  for (const item of items) {
    if (item.outcome.status === "planned") item.outcome.details = detailsOf(item, (path) => moves.has(path));
  }
  return items;
}

function freeId(id: string, taken: Set<string>): string {
  let name = id;
  for (let count = 2; taken.has(name); count++) name = `${id}-${count}`;
  return name;
}

/** Adds the hooks and servers that run what moves. Says whether there were any. */
async function addCallers(items: PlannedFinding[], files: FileRemovals): Promise<boolean> {
  let count = 0;
  for (const item of items) {
    for (const { path } of item.removals.filter(({ kind }) => kind === "move")) {
      const callers = await files.callersOf(path);
      item.removals.push(...callers);
      count += callers.length;
    }
  }
  return count > 0;
}

export function refuse(item: PlannedFinding, reason: string): void {
  item.removals = [];
  Object.assign(item.outcome, { id: item.finding.id, status: "refused", details: [reason] });
}

type Planned<K> = [PlannedFinding, Removal & { kind: K }];

/** The removals of one kind, by path. */
export function removalsByPath<K extends Removal["kind"]>(items: PlannedFinding[], kind: K): Map<string, Planned<K>[]> {
  const pairs = items.flatMap((item) => item.removals.map((removal): Planned<string> => [item, removal]));
  const ofKind = pairs.filter((pair): pair is Planned<K> => pair[1].kind === kind);
  return groupBy(ofKind, ([, removal]) => removal.path);
}

/** Cuts that each leave a file valid may break it together. */
function keepFilesSound(items: PlannedFinding[]): void {
  for (const group of removalsByPath(items, "cut").values()) {
    const { source, earlierCuts } = group[0]![1].file;
    if (source.survives([...earlierCuts, ...group.flatMap(([, removal]) => removal.cuts)])) continue;
    let accepted = earlierCuts;
    for (const [item, removal] of group) {
      if (source.isScript)
        item.removals = item.removals.map((one) => (one === removal ? wholeFile(removal.file, SCRIPT_REASON) : one));
      else if (source.survives([...accepted, ...removal.cuts])) accepted = [...accepted, ...removal.cuts];
      else refuse(item, "the file would no longer parse without it; edit it by hand");
    }
  }
}

/** Whatever lies inside something that moves goes with it. */
function foldIntoMoves(items: PlannedFinding[]): void {
  for (const [path, group] of removalsByPath(items, "move")) {
    try {
      const tree = readTree(path, sha256);
      for (const [, removal] of group) removal.tree = tree;
    } catch (error) {
      for (const [item] of group) refuse(item, causeOf(error));
    }
  }
  const moves = removalsByPath(items, "move");
  const outermost = (path: string): Removal | undefined =>
    (dirname(path) === path ? undefined : outermost(dirname(path))) ?? moves.get(path)?.[0]![1];
  for (const item of items)
    item.removals = [...new Set(item.removals.map((removal) => outermost(removal.path) ?? removal))];
}

const shown = (path: string): string => reportPath(process.cwd(), path);

function describe(removal: Removal): string[] {
  if (removal.kind === "row")
    return [`take out the record ${removal.record}`, ...(removal.advice ? [removal.advice] : [])];
  if (removal.kind === "move") {
    const tree = removal.tree!;
    const files = tree[0]!.type === "folder" && tree.filter(({ type }) => type !== "folder");
    return [
      `move ${shown(removal.path)}${files ? `, with its ${plural(files.length, "file")},` : ""} to the vault: ${removal.why}`,
    ];
  }
  const { file, why } = removal;
  const name = shown(removal.path) + (file.links > 1 ? ` (one file under ${file.links} names)` : "");
  if (why) return [`empty ${name}: ${why}`];
  const cuts = union(removal.cuts);
  return [
    `take out of ${name}: ${cuts.map((cut) => file.nameOf(cut)).join(", ")}`,
    ...cuts.flatMap((cut) => file.quote(cut)),
    ...FILE_STORES.flatMap(({ start, advice }) => (advice && start?.test(file.source.text) ? advice : [])),
  ];
}

/** The text of the plan for one finding: exactly what goes, and what stays of a skill. */
function detailsOf({ removals, staying }: PlannedFinding, moves: (path: string) => boolean): string[] {
  const steps = uniqBy(removals.map(describe), (lines) => lines.join("\n")).flat();
  if (!staying) return steps;
  return [
    ...steps,
    `${shown(staying.folder)} stays, as ${staying.cause}. Left there: ${leftIn(staying.folder, moves)}`,
  ];
}
