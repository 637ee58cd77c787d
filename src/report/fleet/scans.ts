// Takes what `merge` was given apart into scans, one for each machine, user and target.
import { normalize } from "node:path";
import { omit, partition, pick, uniqBy } from "es-toolkit";
import { groupBy } from "../../core/collections.js";
import { MemsweepError } from "../../core/errors.js";
import type { FromMachine, Gap, Machine, Report } from "../../core/report.js";
import { shownName } from "../../verdict/owners.js";
import { joinShards, type NamedReport, shardFault, shardSets } from "../merge.js";
import type { Inputs } from "./inputs.js";

/** The lists in which each item says which machine it is from. */
export const LISTS = ["scanned", "skipped", "notes", "findings", "accepted", "excluded", "fixed"] as const;

export type Lists = Required<Pick<Report, (typeof LISTS)[number]>>;

export interface Scan extends Lists {
  about: Omit<Machine, "name" | "warnings" | "complete">;
  isReplaced?: boolean;
}

const LONGEST_ROOT = 1024;

const ABOUT = ["time", "tool", "paths", "since", "approval", "inventory", "judge"] as const;

const listsBy = (itemsOf: (name: keyof Lists) => FromMachine[] | undefined): Lists =>
  Object.fromEntries(LISTS.map((name) => [name, itemsOf(name) ?? []])) as Lists;

function scanOf(source: Omit<Machine, "name" | "warnings">, lists: Lists): Scan {
  const { file, host = "", user, root, complete } = source;
  // These are printed with each finding, so they are kept short.
  const names = { ...(host.trim() && { host: shownName(host.trim()) }), ...(user && { user: shownName(user) }) };
  const about = { file, ...names, root: root.slice(0, LONGEST_ROOT), ...pick(source, ABOUT) };
  const unexplained: Gap = { path: file, code: "unspecified", reason: "its report says that the scan is incomplete" };
  return { about, ...lists, ...(!complete && lists.skipped.length === 0 && { skipped: [unexplained] }) };
}

/** The reverse of `joinScans`. */
function scansInFleet(report: Report, machines: Machine[]): Scan[] {
  const owned = new Map(
    LISTS.map((list) => [list, groupBy<FromMachine, unknown>(report[list] ?? [], (item) => item.machine)]),
  );
  return machines.map((machine) => {
    const lists = listsBy((list) =>
      owned
        .get(list)!
        .get(machine.name)
        ?.map((item) => omit(item, ["machine"])),
    );
    const findings = lists.findings.map((finding) => ({ ...finding, id: finding.id.split("@")[0]! }));
    return scanOf(machine, { ...lists, findings });
  });
}

function scansIn([file, report]: NamedReport): Scan[] {
  if (report.machines) return scansInFleet(report, report.machines);
  return [
    scanOf(
      { ...report, file: normalize(file) },
      listsBy((list) => report[list]),
    ),
  ];
}

/** A set that lacks a shard keeps its findings, and has a gap. */
function joinSet(set: NamedReport[]): NamedReport {
  const [file] = set[0]!;
  const report = joinShards(set.map(([, shard]) => shard));
  const reason = shardFault(set);
  return [file, reason ? { ...report, skipped: [{ path: file, code: "missing", reason }, ...report.skipped] } : report];
}

const unreadScan = ([file, reason]: Inputs["faults"][number]): Scan => ({
  about: { file, root: "" },
  ...listsBy(() => []),
  skipped: [{ path: file, code: "unreadable", reason }],
});

/** The scans, or the one report that the inputs are the shards of. Where no scan is whole, it refuses. */
export function sortInputs({ reports, faults }: Inputs): Scan[] | Report {
  const [shards, others] = partition(reports, ([, { shard }]) => shard !== undefined);
  const isOneMachine = others.length === 0 && new Set(shards.map(([, { host }]) => host)).size === 1;
  const sets = shardSets(isOneMachine ? shards : uniqBy(shards, ([, report]) => JSON.stringify(report)));
  const whole = sets.filter((set) => !shardFault(set));
  if (others.length === 0 && (whole.length === 0 || (isOneMachine && whole.length < sets.length))) {
    throw new MemsweepError(faults[0]?.[1] ?? shardFault(shards));
  }
  const joined = [...others, ...sets.map(joinSet)];
  if (others.length + faults.length === 0 && sets.length === 1) return joined[0]![1];
  return [...joined.flatMap(scansIn), ...faults.map(unreadScan)];
}
