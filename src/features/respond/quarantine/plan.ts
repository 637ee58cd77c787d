import { dirname } from "node:path";
import { groupBy } from "../../../core/collections.js";
import { sha256 } from "../../../core/hash.js";
import type { Finding, Report } from "../../../core/report.js";
import { fingerprint } from "../../../detect/fingerprints.js";
import type { Context } from "../change/steps.js";
import { readTree } from "../change/tree.js";
import { causeOf } from "../disk.js";
import type { Outcome } from "../outcome.js";
import type { Entry } from "../vault/state.js";
import { Claims } from "./claims.js";
import { detailsOf } from "./describe.js";
import { Manual, rowWants } from "./rows.js";
import { FileWants, SCRIPT_REASON, type Want, type Wants, wholeFile } from "./wants.js";

export interface Item extends Pick<Wants, "wants" | "staying"> {
  finding: Finding;
  outcome: Outcome;
  /** The vault entry to be, without its parts. */
  entry?: Entry;
}

/** Decides what goes for each finding. It changes nothing. */
export async function planQuarantine(
  report: Report,
  findings: Finding[],
  context: Context,
  allowAppended: boolean,
): Promise<Item[]> {
  const claims = new Claims(report, context.vault.folder);
  const files = new FileWants(claims, context, allowAppended);
  const taken = new Set(context.vault.state.entries.map(({ id }) => id));
  const items: Item[] = [];
  for (const finding of findings) {
    const outcome: Outcome = { id: finding.id, path: finding.path, status: "nothing", details: [] };
    const item: Item = { finding, outcome, wants: [] };
    items.push(item);
    if (finding.gone) {
      outcome.details = ["the text is no longer in the file"];
      continue;
    }
    try {
      const isRow = finding.record !== undefined && finding.startByte === undefined;
      const { path, scanned, text, wants, held, staying } = await (isRow
        ? rowWants(finding, claims, context)
        : files.of(finding));
      if (held && wants.length === 0) {
        outcome.details = [`already in the vault, as ${held.id}`];
        continue;
      }
      const id = held?.finding === finding.id ? held.id : freeId(finding.id, taken);
      taken.add(id);
      const { category, summary } = finding;
      const fingerprints = [fingerprint(text) ?? []].flat();
      const date = new Date().toISOString();
      item.entry = { id, finding: finding.id, path, scanned, date, category, summary, fingerprints, parts: [] };
      Object.assign(item, { wants, staying });
      Object.assign(outcome, { id, status: "planned" });
    } catch (error) {
      refuse(item, causeOf(error));
      if (error instanceof Manual) outcome.command = error.command;
    }
  }
  keepFilesSound(items);
  foldIntoMoves(items);
  if (await addCallers(items, files)) {
    keepFilesSound(items);
    foldIntoMoves(items);
  }
  const moves = wantsByPath(items, "move");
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
async function addCallers(items: Item[], files: FileWants): Promise<boolean> {
  let count = 0;
  for (const item of items) {
    for (const { path } of item.wants.filter(({ kind }) => kind === "move")) {
      const callers = await files.callersOf(path);
      item.wants.push(...callers);
      count += callers.length;
    }
  }
  return count > 0;
}

export function refuse(item: Item, reason: string): void {
  item.wants = [];
  Object.assign(item.outcome, { id: item.finding.id, status: "refused", details: [reason] });
}

/** The wants of one kind, by path. */
export function wantsByPath<K extends Want["kind"]>(items: Item[], kind: K): Map<string, [Item, Want & { kind: K }][]> {
  const pairs = items.flatMap((item) =>
    item.wants.flatMap((want): [Item, Want & { kind: K }][] =>
      want.kind === kind ? [[item, want as Want & { kind: K }]] : [],
    ),
  );
  return groupBy(pairs, ([, want]) => want.path);
}

/** Cuts that are each sound may not be so together. */
function keepFilesSound(items: Item[]): void {
  for (const group of wantsByPath(items, "cut").values()) {
    const { source, earlierCuts } = group[0]![1].file;
    if (source.survives([...earlierCuts, ...group.flatMap(([, want]) => want.cuts)])) continue;
    let accepted = earlierCuts;
    for (const [item, want] of group) {
      if (source.isScript)
        item.wants = item.wants.map((one) => (one === want ? wholeFile(want.file, SCRIPT_REASON) : one));
      else if (source.survives([...accepted, ...want.cuts])) accepted = [...accepted, ...want.cuts];
      else refuse(item, "the file would no longer parse without it; edit it by hand");
    }
  }
}

/** Whatever lies inside something that moves goes with it. */
function foldIntoMoves(items: Item[]): void {
  for (const [path, group] of wantsByPath(items, "move")) {
    try {
      const tree = readTree(path, sha256);
      for (const [, want] of group) want.tree = tree;
    } catch (error) {
      for (const [item] of group) refuse(item, causeOf(error));
    }
  }
  const moves = wantsByPath(items, "move");
  const outermost = (path: string): Want | undefined =>
    (dirname(path) === path ? undefined : outermost(dirname(path))) ?? moves.get(path)?.[0]![1];
  for (const item of items) item.wants = [...new Set(item.wants.map((want) => outermost(want.path) ?? want))];
}
