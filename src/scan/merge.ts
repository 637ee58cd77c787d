import { MemsweepError } from "../core/errors.js";
import type { Finding, Report } from "../core/report.js";
import { byPlace, copiesOf, worstFirst } from "../verdict/findings.js";
import { shardNote } from "./shard.js";

type Part = [name: string, report: Report];

const MOST_NAMED = 10;

const byPath = (first: { path: string }, second: { path: string }): number =>
  Number(first.path > second.path) - Number(first.path < second.path);

/** Every shard lists what discovery and provenance could not read. */
const distinct = <T>(items: T[]): T[] => [...new Map(items.map((item) => [JSON.stringify(item), item])).values()];

const sharedNotes = ({ notes, shard }: Report): Report["notes"] =>
  notes.filter(({ message }) => message !== shardNote(shard!.index, shard!.count).message);

/** Joins the reports of all shards of one scan. Anything less than that is refused, because it would look complete. */
export function mergeReports(parts: Part[]): Report {
  checkShards(parts);
  const reports = parts.map(([, report]) => report).sort((first, second) => first.shard!.index - second.shard!.index);
  const families = new Map(reports.flatMap(({ shard }) => Object.entries(shard!.families)));
  const inPlace = reports.flatMap(({ findings }) => findings).sort(byPlace);
  const merged: Report = {
    ...reports[0]!,
    complete: reports.every(({ complete }) => complete),
    scanned: reports.flatMap(({ scanned }) => scanned).sort(byPath),
    skipped: distinct(reports.flatMap(({ skipped }) => skipped)),
    notes: distinct(reports.flatMap(sharedNotes)),
    findings: inPlace.toSorted(worstFirst),
    copies: copiesOf(inPlace, ({ id }: Finding) => families.get(id) ?? id),
    accepted: reports.flatMap(({ accepted }) => accepted).sort(byPath),
  };
  delete merged.shard;
  return merged;
}

function checkShards(parts: Part[]): void {
  const [firstName, first] = parts[0]!;
  const names = new Map<number, string>();
  for (const [name, { shard, since }] of parts) {
    if (!shard) throw new MemsweepError(`${name} is not a shard's report; make one with: memsweep scan --shard I/N`);
    const { index, count, rules, scope } = shard;
    const fault =
      (count !== first.shard!.count && `is one of ${count} shards, and ${firstName} one of ${first.shard!.count}`) ||
      (rules !== first.shard!.rules &&
        `was made with other rules than ${firstName}; use one build, model, policy and set of flags for all shards`) ||
      ((scope !== first.shard!.scope || since !== first.since) && `covers other files than ${firstName}`) ||
      (names.has(index) && `and ${names.get(index)} are both shard ${index}/${count}`);
    if (fault) throw new MemsweepError(`${name} ${fault}`);
    names.set(index, name);
  }
  const { count } = first.shard!;
  const missing = Array.from({ length: count }, (_, at) => at + 1).filter((index) => !names.has(index));
  if (missing.length === 0) return;
  const listed = missing.slice(0, MOST_NAMED).map((index) => `${index}/${count}`);
  const more = missing.length > MOST_NAMED ? ` and ${missing.length - MOST_NAMED} more` : "";
  throw new MemsweepError(`no report was given for shard ${listed.join(", ")}${more}`);
}
