// Several reports of one scan. Any machine can claim any name and time, so a later one never takes anything away.
import { groupBy } from "../../core/collections.js";
import type { Finding } from "../../core/report.js";
import { timeOf } from "../merge.js";
import type { Scan } from "./scans.js";

/** With no host, only the file tells two machines apart. A scan of servers alone has no `paths`. */
function targetOf({ about: { host, file, user, root, paths, since, inventory }, scanned }: Scan): string {
  const stores = paths?.length === 0 && scanned.map(({ path }) => path);
  return JSON.stringify([host ?? [file], user, root, paths, since, inventory !== undefined, stores]);
}

/** What the gate weighs and the reader sees. Lines are left out, since they move. */
const keyOf = ({ id, path, record, action, level, category, excerpt, revealed, provenance }: Finding): string =>
  JSON.stringify([id, path, record, action, level, category, excerpt, revealed, provenance.trust]);

function withoutRepeats(newestFirst: Scan[]): Scan[] {
  const findings = new Set<string>();
  const gaps = new Set<string>();
  const times = new Set<string | undefined>();
  return newestFirst.flatMap((scan, age) => {
    const own = scan.findings.filter((finding) => !findings.has(keyOf(finding)));
    const skipped = scan.skipped.filter((gap) => !gaps.has(JSON.stringify(gap)));
    const isGivenTwice = times.has(scan.about.time) && own.length + skipped.length === 0;
    for (const finding of own) findings.add(keyOf(finding));
    for (const gap of skipped) gaps.add(JSON.stringify(gap));
    times.add(scan.about.time);
    if (age === 0) return scan;
    const nothing = { scanned: [], notes: [], accepted: [], excluded: [], fixed: [] };
    return isGivenTwice ? [] : { about: scan.about, isReplaced: true, findings: own, skipped, ...nothing };
  });
}

/** The latest report of a scan stands for it. An earlier one keeps the findings and gaps that no later one repeats. */
export const keepLatest = (scans: Scan[]): Scan[] =>
  [...groupBy(scans, targetOf).values()].flatMap((own) =>
    withoutRepeats(own.sort((a, b) => timeOf(b.about) - timeOf(a.about) || b.scanned.length - a.scanned.length)),
  );
