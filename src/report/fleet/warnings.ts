import { maxBy } from "es-toolkit";
import { groupBy } from "../../core/collections.js";
import type { MachineWarning, Tool } from "../../core/report.js";
import { VERSION } from "../../core/version.js";
import { timeOf } from "../merge.js";
import { OLD_REPORT_DAYS } from "./machines.js";
import type { Scan } from "./scans.js";

const DAY = 86_400_000;

const releaseOf = (version: string): number =>
  (/^(\d+)\.(\d+)\.(\d+)/.exec(version)?.slice(1) ?? []).reduce((sum, part) => sum * 10_000 + Number(part), 0);

/** Measured against this release, since a report could claim any. */
const isOldRelease = ({ version, rules }: Tool): boolean => !rules || releaseOf(version) < releaseOf(VERSION);

const rulesOf = ({ about: { tool } }: Scan): string => `${tool?.rules} ${tool?.weights}`;

/** Hashes have no order, so the odd ones out are those that differ from most. Of equally many, the latest are usual. */
export function createWarnings(scans: Scan[], now: number): (scan: Scan) => MachineWarning[] {
  const current = scans
    .filter(({ about: { tool }, isReplaced }) => tool && !isReplaced && !isOldRelease(tool))
    .sort((a, b) => timeOf(b.about) - timeOf(a.about));
  const [usual] = maxBy([...groupBy(current, rulesOf)], ([, own]) => own.length) ?? [];

  return (scan) => {
    const { tool, time } = scan.about;
    if (scan.isReplaced) return ["replaced"];
    if (!tool) return [];
    const age = now - timeOf(scan.about);
    const warnings: (MachineWarning | false)[] = [
      time !== undefined && (age > OLD_REPORT_DAYS * DAY ? "old-report" : age < -DAY && "wrong-time"),
      isOldRelease(tool) ? "old-release" : rulesOf(scan) !== usual && "other-rules",
    ];
    return warnings.filter((warning) => warning !== false);
  };
}
