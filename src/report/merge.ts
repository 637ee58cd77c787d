import { minBy, sumBy, uniq, uniqBy } from "es-toolkit";
import { groupBy } from "../core/collections.js";
import type { JudgeSummary, Note, Report, ScannedFile } from "../core/report.js";
import { byPath } from "../discover/collector.js";
import { byPlace, copiesOf, worstFirst } from "../verdict/decide.js";
import { indicatorList } from "../verdict/indicators.js";
import { ownerCounts } from "../verdict/owners.js";
import { someOf } from "./wording.js";

export type NamedReport = [name: string, report: Report];
type ListName = "scanned" | "skipped" | "notes" | "findings" | "accepted" | "copies";
type Item<Name extends ListName> = Report[Name][number];

const MOST_NAMED = 10;

export const shardNote = (index: number, count: number): Note => ({
  message: `This is only shard ${index} of ${count}. "memsweep merge" joins the JSON reports of all.`,
});

/** A report with no time, or with nonsense there, is the oldest. */
export const timeOf = ({ time = "" }: Pick<Report, "time">): number => Date.parse(time) || 0;

/** One list of all the reports. Of items with one key, the last counts. */
function joined<Name extends ListName>(
  reports: Report[],
  name: Name,
  keyOf: (item: Item<Name>) => string = JSON.stringify,
): Item<Name>[] {
  const items = reports.flatMap<Item<Name>>((report) => report[name]);
  return [...new Map(items.map((item) => [keyOf(item), item])).values()];
}

export const joinJudges = (judges: JudgeSummary[]): JudgeSummary => ({
  model: uniq(judges.map(({ model }) => model)).join(", "),
  audit: (["failed", "passed"] as const).find((result) => judges.some(({ audit }) => audit === result)) ?? "not-run",
  calls: sumBy(judges, ({ calls }) => calls),
  inputTokens: sumBy(judges, ({ inputTokens }) => inputTokens),
  outputTokens: sumBy(judges, ({ outputTokens }) => outputTokens),
  cached: sumBy(judges, ({ cached }) => cached),
  lowered: uniqBy(
    judges.flatMap(({ lowered }) => lowered),
    (item) => JSON.stringify(item),
  ).sort(byPath),
});

function joinExclusions(reports: Report[]): Pick<Report, "excluded"> {
  const all = reports.flatMap(({ excluded = [] }) => excluded);
  const excluded = [...groupBy(all, ({ from, glob }) => `${from} ${glob}`).values()].map((own) => ({
    ...own[0]!,
    paths: uniq(own.flatMap(({ paths }) => paths)),
  }));
  return excluded.length > 0 ? { excluded } : {};
}

/** Joins reports that may overlap, and lists each thing once. All but the lists is taken from `base`. */
export function mergeReports(reports: Report[], base = reports.at(-1)!): Report {
  const judges = reports.flatMap(({ judge }) => judge ?? []);
  const findings = joined(reports, "findings", ({ id, path }) => id + path);
  return {
    ...base,
    complete: reports.every(({ complete }) => complete),
    scanned: joined(reports, "scanned", ({ path }) => path),
    skipped: joined(reports, "skipped"),
    notes: joined(reports, "notes"),
    findings,
    accepted: joined(reports, "accepted", ({ id }) => id),
    copies: joined(reports, "copies"),
    ...ownerCounts(findings),
    ...indicatorList(findings),
    ...joinExclusions(reports),
    ...(judges.length > 0 && { judge: joinJudges(judges) }),
  };
}

/** Each shard lists a store, with the number of its own records. */
function joinParts(parts: ScannedFile[]): ScannedFile {
  const first = parts[0]!;
  return first.records === undefined ? first : { ...first, records: sumBy(parts, ({ records = 0 }) => records) };
}

/** No gap, since a store that is in use always changes. A record that was there throughout had its one shard. */
function changedNote(parts: ScannedFile[]): Note[] {
  const { path, sha256 } = parts[0]!;
  const message = "The shards read different contents, so a record that was written meanwhile may be unread.";
  return parts.some((part) => part.sha256 !== sha256) ? [{ path, message }] : [];
}

/** Gives the report that one scan would have made. Ask `shardFault` too: fewer than all shards look complete here. */
export function joinShards(shards: Report[]): Report {
  const reports = shards.toSorted((first, second) => first.shard!.index - second.shard!.index);
  const families = new Map(reports.flatMap(({ shard }) => Object.entries(shard!.families)));
  const positions = new Map(reports.flatMap(({ shard }) => Object.entries(shard!.positions ?? {})));
  const inStoreOrder = (first: { id: string }, second: { id: string }): number =>
    (positions.get(first.id) ?? 0) - (positions.get(second.id) ?? 0);
  const shardNotes = new Set(reports.map(({ shard }) => shardNote(shard!.index, shard!.count).message));
  const merged = mergeReports(reports, reports[0]);
  delete merged.shard;
  if (merged.time) merged.time = minBy(reports, timeOf)!.time;
  merged.notes = merged.notes.filter(({ message }) => !shardNotes.has(message));
  const files = [
    ...groupBy(
      reports.flatMap(({ scanned }) => scanned),
      ({ path }) => path,
    ).values(),
  ];
  merged.scanned = files.map(joinParts).sort(byPath);
  merged.notes = merged.notes.concat(files.flatMap(changedNote));
  const hosts = uniq(reports.flatMap(({ host }) => host ?? []));
  if (hosts.length > 1) {
    delete merged.host;
    merged.notes.push({
      message: `The shards ran on ${someOf(hosts, MOST_NAMED)}, and count as one scan of the same files.`,
    });
  }
  merged.accepted.sort(inStoreOrder).sort(byPath);
  merged.copies = copiesOf(merged.findings.sort(inStoreOrder).sort(byPlace), ({ id }) => families.get(id) ?? id);
  return { ...merged, ...indicatorList(merged.findings.sort(worstFirst)) };
}

/** Why these are not every shard of one scan, once. */
export function shardFault(parts: NamedReport[]): string | undefined {
  const [firstName, first] = parts[0]!;
  const names = new Map<number, string>();
  for (const [name, { shard, since }] of parts) {
    const { index, count, rules, scope } = shard!;
    const fault =
      (count !== first.shard!.count && `is one of ${count} shards, and ${firstName} one of ${first.shard!.count}`) ||
      (rules !== first.shard!.rules &&
        `was made with other rules than ${firstName}; use one build, model, policy and set of flags for all shards`) ||
      ((scope !== first.shard!.scope || since !== first.since) && `covers other files than ${firstName}`) ||
      (names.has(index) && `and ${names.get(index)} are both shard ${index}/${count}`);
    if (fault) return `${name} ${fault}`;
    names.set(index, name);
  }
  const { count } = first.shard!;
  const missing = Array.from({ length: count }, (_, at) => at + 1).filter((index) => !names.has(index));
  const listed = missing.map((index) => `${index}/${count}`);
  return missing.length > 0 ? `no report was given for shard ${someOf(listed, MOST_NAMED)}` : undefined;
}

/** The newest of each shard make one set, the next newest another, and so on. */
function byAge(shards: NamedReport[]): NamedReport[][] {
  const newestFirst = shards.toSorted(([, first], [, second]) => timeOf(second) - timeOf(first));
  const sets: NamedReport[][] = [];
  for (const own of groupBy(newestFirst, ([, { shard }]) => shard!.index).values())
    for (const [age, shard] of own.entries()) (sets[age] ??= []).push(shard);
  return sets;
}

/** Sorts shards by scan. One scan's may have run on many hosts, so the host counts only where a shard is there twice. */
export function shardSets(shards: NamedReport[]): NamedReport[][] {
  const alike = groupBy(shards, ([, { shard, since }]) =>
    JSON.stringify([shard!.count, shard!.rules, shard!.scope, since]),
  );
  return [...alike.values()].flatMap((own) => {
    if (byAge(own).length === 1) return [own];
    return [...groupBy(own, ([, { host, user, root }]) => JSON.stringify([host, user, root])).values()].flatMap(byAge);
  });
}
