import type { Finding } from "../../core/report.js";
import { placeOnMachine } from "../facts.js";
import { safeLine } from "../safe.js";
import { number, WORST_FIRST } from "../wording.js";
import { dateOf, intakeLine } from "./finding.js";
import { label, type Markup, markup, scanned } from "./markup.js";

interface Arrival {
  finding: Finding;
  index: number;
  date: string;
}

const MOST_BARS = 36;
const FIRST_SEEN = 4;

/** Days, months or years. A period is the start of an ISO date. */
const UNITS = [
  { length: "2026-01-01".length, step: (date: Date) => date.setUTCDate(date.getUTCDate() + 1) },
  { length: "2026-01".length, step: (date: Date) => date.setUTCMonth(date.getUTCMonth() + 1) },
  { length: "2026".length, step: (date: Date) => date.setUTCFullYear(date.getUTCFullYear() + 1) },
];

/** The finest periods that cover the sorted `dates` in few enough bars, the empty ones included. */
function periodsOf(dates: string[]): string[] {
  for (const { length, step } of UNITS) {
    const periods: string[] = [];
    for (const at = new Date(dates[0]!.slice(0, length)); periods.length < MOST_BARS; step(at)) {
      periods.push(at.toISOString().slice(0, length));
      if (dates.at(-1)!.startsWith(periods.at(-1)!)) return periods;
    }
  }
  // Only a forged date gives a range this long.
  return [...new Set(dates.map((date) => date.slice(0, 4)))];
}

/** Drawn with attributes, since the page's policy forbids inline styles. */
function bar(period: string, arrivals: Arrival[], tallest: number): Markup {
  if (arrivals.length === 0) return markup`<span></span>`;
  const scale = Math.max(100 / tallest, 4 / arrivals.length);
  let top = 100;
  const parts = WORST_FIRST.map((action) => {
    const height = scale * arrivals.filter(({ finding }) => finding.action === action).length;
    top -= height;
    return markup`<rect class="${action}" y="${top.toFixed(1)}" width="1" height="${height.toFixed(1)}"/>`;
  });
  const name = `${period}: ${number(arrivals.length)}`;
  return markup`<button type="button" data-period="${period}" aria-pressed="false" aria-label="${name}" title="${name}"><svg viewBox="0 0 1 100" preserveAspectRatio="none" aria-hidden="true">${parts}</svg></button>`;
}

function firstSeen({ finding, index, date }: Arrival): Markup {
  const { provenance, wayIn } = finding;
  const intake = wayIn?.after[0];
  return markup`<li class="${finding.action}"><time>${date.slice(0, 10)}</time> <a href="#finding-${index}">${safeLine(placeOnMachine(finding))}</a> ${scanned(wayIn?.agent ?? provenance.author ?? provenance.agent ?? "")}${intake && markup`<div>${intakeLine(intake)}</div>`}</li>`;
}

/** A bar chart of the findings' dates, which filters the list, and a list of the earliest findings. */
export function timeline(findings: Finding[]): Markup {
  const arrivals = findings
    .map((finding, index) => ({ finding, index, date: dateOf(finding) }))
    .filter((arrival): arrival is Arrival => arrival.date !== undefined)
    .sort((a, b) => Date.parse(a.date) - Date.parse(b.date));
  if (arrivals.length === 0) return markup`<p class="quiet">${label("No finding has a date.")}</p>`;

  const periods = periodsOf(arrivals.map(({ date }) => date));
  const byPeriod = new Map<string, Arrival[]>(periods.map((period) => [period, []]));
  for (const arrival of arrivals) byPeriod.get(arrival.date.slice(0, periods[0]!.length))!.push(arrival);
  const tallest = Math.max(...[...byPeriod.values()].map(({ length }) => length));
  const undated = findings.length - arrivals.length;

  return markup`<div class="timeline"><div>
<div class="bars">${[...byPeriod].map(([period, own]) => bar(period, own, tallest))}</div>
<div class="axis"><time>${periods[0]}</time>${undated > 0 && markup`<span>${label("Without a date")}: ${number(undated)}</span>`}${periods.length > 1 && markup`<time>${periods.at(-1)}</time>`}</div>
</div><div><h3 data-t>First seen</h3><ol>${arrivals.slice(0, FIRST_SEEN).map(firstSeen)}</ol></div></div>`;
}
