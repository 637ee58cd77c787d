import { sumBy } from "es-toolkit";
import { groupBy } from "../../core/collections.js";
import type { FromMachine, Machine, Report } from "../../core/report.js";
import { type Doubt, DOUBTS, doubtsOf, hostOf } from "../fleet/machines.js";
import { safeLine } from "../safe.js";
import { number, WORST_FIRST } from "../wording.js";
import { isoDate } from "./finding.js";
import type { PageLabel } from "./korean.js";
import { label, type Markup, markup, scanned } from "./markup.js";

const COLUMNS: PageLabel[] = ["Machine", "Status", "Findings", "files", "user", "Time (UTC)", "Release, rules"];

/** The value of the filter for each scan: a number for its host, so that no two names can be confused. */
export function hostKeys({ machines = [] }: Report): Map<string | undefined, number> {
  const hosts = [...groupBy(machines, hostOf).values()];
  return new Map(hosts.flatMap((own, index) => own.map(({ name }) => [name, index])));
}

const byMachine = <Item extends FromMachine>(items: Item[]): Map<string | undefined, Item[]> =>
  groupBy(items, ({ machine }) => machine);

const badge = (doubt: Doubt): Markup =>
  markup`<b class="doubt ${doubt === "incomplete" ? "delete" : "review"}" data-t>${DOUBTS[doubt]}</b>`;

/** A row for each scan: the incomplete first, then others in doubt, and within those the worst findings. */
export function machineTable(report: Report): Markup {
  const [findings, files, gaps] = [byMachine(report.findings), byMachine(report.scanned), byMachine(report.skipped)];
  const keys = hostKeys(report);
  const rows = [...doubtsOf(report)]
    .filter(([{ warnings }, doubts]) => doubts.length > 0 || !warnings.includes("replaced"))
    .map(([machine, doubts]) => {
      const own = findings.get(machine.name) ?? [];
      const counts = WORST_FIRST.map((action) => sumBy(own, (finding) => Number(finding.action === action)));
      return { machine, doubts, counts, rank: [Number(!machine.complete), Number(doubts.length > 0), ...counts] };
    })
    .sort((a, b) => b.rank.map((value, at) => value - a.rank[at]!).find(Boolean) ?? 0);

  function status({ name, file }: Machine, doubts: Doubt[]): Markup {
    const [gap] = gaps.get(name) ?? [];
    if (doubts.length === 0) return markup`<span class="quiet" data-t>Complete</span>`;
    return markup`${doubts.map((doubt) => markup`${badge(doubt)} `)}${gap && markup`<small>${scanned(gap.path === file ? gap.reason : `${gap.path}: ${gap.reason}`)}</small>`}`;
  }

  const row = ({ machine, doubts, counts }: (typeof rows)[number]): Markup => {
    const { name, user = "", time, tool } = machine;
    const found = WORST_FIRST.map(
      (action, at) =>
        counts[at]! > 0 && markup`<span class="count ${action}">${label(action)} ${number(counts[at]!)}</span> `,
    );
    const title = findings.has(name)
      ? markup`<a href="#findings" data-pick="${keys.get(name)}">${scanned(name)}</a>`
      : scanned(name);
    return markup`<tr data-machine="${keys.get(name)}"><th scope="row">${title}</th><td>${status(machine, doubts)}</td><td>${found}</td><td>${tool && number(files.get(name)?.length ?? 0)}</td><td>${scanned(user)}</td><td><time>${isoDate(time)?.slice(0, 16).replace("T", " ")}</time></td><td><code>${safeLine([tool?.version, tool?.rules].filter(Boolean).join(" "))}</code></td></tr>\n`;
  };
  const totals = [
    ...groupBy(
      rows.flatMap(({ doubts }) => doubts),
      (doubt) => doubt,
    ),
  ].map(([doubt, { length }]) => markup`<span>${badge(doubt)} ${number(length)}</span>`);
  return markup`<section id="machines"><h2 data-t>Machines</h2>${totals.length > 0 && markup`<p class="totals">${totals}</p>`}<div class="table" tabindex="0"><table><thead><tr>${COLUMNS.map((name) => markup`<th scope="col" data-t>${name}</th>`)}</tr></thead><tbody>${rows.map(row)}</tbody></table></div></section>`;
}
