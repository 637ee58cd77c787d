import { dirname } from "node:path";
import { groupBy } from "../../../core/collections.js";
import { sha256 } from "../../../core/hash.js";
import type { Finding, Report } from "../../../core/report.js";
import { fingerprint } from "../../../detect/fingerprints.js";
import type { VaultContext } from "../change/steps.js";
import { readTree } from "../change/tree.js";
import { causeOf } from "../disk.js";
import type { ResponseOutcome } from "../outcome.js";
import type { VaultEntry } from "../vault/state.js";
import { CheckedPaths } from "./checked-paths.js";
import { detailsOf } from "./describe.js";
import { ManualRemovalError, rowRemovals } from "./rows.js";
import { FileRemovals, SCRIPT_REASON, type Removal, type FindingRemovals, wholeFile } from "./removals.js";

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
  context: VaultContext,
  allowAppended: boolean,
): Promise<PlannedFinding[]> {
  const checked = new CheckedPaths(report, context.vault.folder);
  const files = new FileRemovals(checked, context, allowAppended);
  const taken = new Set(context.vault.state.entries.map(({ id }) => id));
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
        ? rowRemovals(finding, checked, context)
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

/** The removals of one kind, by path. */
export function removalsByPath<K extends Removal["kind"]>(
  items: PlannedFinding[],
  kind: K,
): Map<string, [PlannedFinding, Removal & { kind: K }][]> {
  const pairs = items.flatMap((item) =>
    item.removals.flatMap((removal): [PlannedFinding, Removal & { kind: K }][] =>
      removal.kind === kind ? [[item, removal as Removal & { kind: K }]] : [],
    ),
  );
  return groupBy(pairs, ([, removal]) => removal.path);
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
