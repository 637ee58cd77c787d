// One report of many machines.
import { groupBy } from "../../core/collections.js";
import type { Finding, FromMachine, Machine, Report } from "../../core/report.js";
import { VERSION } from "../../core/version.js";
import { copiesOf, worstFirst } from "../../verdict/decide.js";
import { indicatorList } from "../../verdict/indicators.js";
import { ownerCounts, shownName } from "../../verdict/owners.js";
import { joinJudges } from "../merge.js";
import type { Inputs } from "./inputs.js";
import { keepLatest } from "./latest.js";
import { type Lists, type Scan, sortInputs } from "./scans.js";
import { createWarnings } from "./warnings.js";

/** What may tell one host's scans apart. */
const TRAITS: ((about: Scan["about"]) => string | undefined)[] = [
  ({ user }) => user,
  ({ root }) => root,
  ({ paths }) => paths?.join(" "),
];

/** The host alone where that is enough. No two are equal, whatever the reports claim. */
function namesOf(scans: Scan[]): Map<Scan, string> {
  const names = new Map<Scan, string>();
  const taken = new Set<string>();
  for (const [host, own] of groupBy(scans, ({ about }) => about.host ?? about.file)) {
    const telling = TRAITS.find((trait) => new Set(own.map(({ about }) => trait(about))).size > 1);
    for (const scan of own) {
      const details = [telling?.(scan.about), scan.isReplaced && scan.about.time].filter(Boolean).join(", ");
      let name = shownName(details ? `${host} (${details})` : host);
      while (taken.has(name)) name += ` #${names.size + 1}`;
      taken.add(name);
      names.set(scan, name);
    }
  }
  return names;
}

/** Equal for copies that differ only in layout, a home folder or a serial number. Near copies are joined after that. */
const familyOf = ({ revealed, excerpt, id }: Finding): string =>
  (revealed ?? excerpt)
    .toLowerCase()
    .replace(/~(?=[\\/])|(?:[a-z]:)?[\\/](?:(?:home|users)[\\/][^\s\\/]{1,64}|root\b)/g, "~")
    .replace(/[\da-f]{8,64}|\d+/g, "0")
    .replace(/\s+/g, " ")
    .trim() || id;

function joinScans(scans: Scan[], now: Date): Report {
  const names = namesOf(scans);
  const warningsOf = createWarnings(scans, now.getTime());
  const from = <Item extends FromMachine>(scan: Scan, items: Item[]): Item[] =>
    items.map((item) => ({ ...item, machine: names.get(scan) }));
  const all = <Name extends keyof Lists>(list: Name): Lists[Name] =>
    scans.flatMap((scan) => from<FromMachine>(scan, scan[list])) as Lists[Name];

  // With no "@" before it, the name cannot be passed off as part of an id.
  const findings = all("findings").map((one) => ({ ...one, id: `${one.id.replaceAll("@", "%40")}@${one.machine}` }));
  const [skipped, excluded, fixed] = [all("skipped"), all("excluded"), all("fixed")];
  const judges = scans.flatMap((scan) => {
    const { judge } = scan.about;
    return judge && !scan.isReplaced ? { ...judge, lowered: from(scan, judge.lowered) } : [];
  });
  const machines = scans.map((scan): Machine => ({
    name: names.get(scan)!,
    ...scan.about,
    complete: scan.skipped.length === 0,
    warnings: warningsOf(scan),
  }));
  return {
    schemaVersion: 1,
    tool: { name: "memsweep", version: VERSION },
    time: now.toISOString(),
    // Release 0.1.0 refuses an empty root, so it cannot take these paths for its own machine's.
    root: "",
    complete: skipped.length === 0,
    machines,
    scanned: all("scanned"),
    skipped,
    notes: all("notes"),
    copies: copiesOf(findings, familyOf),
    findings: findings.sort(worstFirst),
    accepted: all("accepted"),
    ...ownerCounts(findings),
    ...indicatorList(findings),
    ...(excluded.length > 0 && { excluded }),
    ...(fixed.length > 0 && { fixed }),
    ...(judges.length > 0 && { judge: joinJudges(judges) }),
  };
}

/** The shards of one scan give the report of one run. Anything else gives a report that has `machines`. */
export function mergeInputs(inputs: Inputs, now = new Date()): Report {
  const sorted = sortInputs(inputs);
  return Array.isArray(sorted) ? joinScans(keepLatest(sorted), now) : sorted;
}
