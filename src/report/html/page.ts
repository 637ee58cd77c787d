import { createHash } from "node:crypto";
import type { Finding, Report } from "../../core/report.js";
import { OWNER_FIELDS } from "../../verdict/owners.js";
import { authorship, placeName } from "../facts.js";
import { byHostName, countHosts, hostOf, machinesByName } from "../fleet/machines.js";
import { type FailOn, gatedFindings } from "../gate.js";
import { groupFindings, groupRepeats, hostsOf, sortedWorstFirst } from "../groups.js";
import { safeLine } from "../safe.js";
import {
  ACCEPT_ADVICE,
  acceptCommand,
  APPROVE_ADVICE,
  approveFlag,
  HUNT_ADVICE,
  HUNT_FLAG,
  someOf,
  COMMAND_ADVICE,
  countOf,
  hasReplaced,
  incompleteHosts,
  REPLACED_ADVICE,
  headline,
  isClean,
  judgeCost,
  listsOf,
  number,
  recordCount,
  shortCommit,
  WORST_FIRST,
} from "../wording.js";
import { type Card, commandBox, findingCard, type PageIndex } from "./finding.js";
import { hostKeys, machineTable } from "./machines.js";
import type { PageLabel } from "./korean.js";
import { categoryLabel, label, Markup, markup, scanned } from "./markup.js";
import { SCRIPT } from "./script.js";
import { STYLE } from "./style.js";
import { timeline } from "./timeline.js";

const OPEN_AT_FIRST = 3;
const MOST_EXCLUDED = 50;

const hashOf = (source: string): string => `'sha256-${createHash("sha256").update(source).digest("base64")}'`;

/** Only our own script and style, no request of any kind, and no way for the script to turn text into markup. */
const POLICY = [
  "default-src 'none'",
  `script-src ${hashOf(SCRIPT)}`,
  `style-src ${hashOf(STYLE)}`,
  "img-src data:",
  "base-uri 'none'",
  "form-action 'none'",
  "require-trusted-types-for 'script'",
].join("; ");

function summary(report: Report, failOn?: FailOn): Markup {
  const { findings, skipped, accepted, fixed, complete, machines } = report;
  const affected = new Set(findings.map(({ machine }) => machine));
  const gated = gatedFindings(report, failOn).length;
  const tone = gated > 0 ? "delete" : isClean(report) ? "clean" : "review";
  const open = findings.filter(({ baseline }) => baseline === "open").length;
  const tile = (name: PageLabel, count: number, kind = ""): Markup =>
    markup`<li class="${count > 0 && kind}"><b>${number(count)}</b>${label(name)}</li>`;
  const unlessNone = (name: PageLabel, count: number): Markup | false => count > 0 && tile(name, count);
  const accept = acceptCommand(report, failOn);
  const approve = approveFlag(report, failOn);

  return markup`<section id="summary"><h1 class="${tone}" data-t>${headline(report, failOn)}</h1>
${!complete && tone === "delete" && markup`<p class="warning review" data-t>The scan is incomplete</p>`}
<ul class="tiles">${[
    machines && [
      tile("machines", countHosts(machines)),
      tile("machines with findings", countHosts(machines.filter(({ name }) => affected.has(name))), tone),
      tile("incomplete machines", incompleteHosts(report), "review"),
    ],
    WORST_FIRST.map((action) => tile(action, countOf(report, action), action)),
    tile("at the gate", gated),
    tile("files", report.scanned.length),
    unlessNone("records", recordCount(report)),
    tile("Not fully checked", skipped.length, "review"),
    unlessNone("Accepted", accepted.length),
    fixed && [tile("new", findings.length - open), tile("still open", open), tile("fixed", fixed.length, "clean")],
  ]}</ul>
${hasReplaced(report) && markup`<p class="quiet" data-t>${REPLACED_ADVICE}</p>`}${report.judge && markup`<p class="quiet">${scanned(judgeCost(report.judge))}</p>`}${accept && markup`<p>${label(ACCEPT_ADVICE)}</p>${commandBox(accept)}`}${approve && markup`<p>${label(APPROVE_ADVICE)}</p>${commandBox(approve)}`}</section>`;
}

function panel(title: PageLabel, items: Markup[], isOpen = false, footer?: Markup): Markup {
  if (items.length === 0) return markup``;
  return markup`<details class="panel"${isOpen && " open"}><summary><h2>${label(title)} <small>${number(items.length)}</small></h2></summary><ul>${items.map((item) => markup`<li>${item}</li>`)}</ul>${footer}</details>`;
}

function inventoryItems({ inventory = [] }: Report): Markup[] {
  return inventory.map(
    ({ agent, files, records }) =>
      markup`<b>${scanned(agent)}</b> · ${label("files")} ${number(files)} · ${label("records")} ${number(records)}`,
  );
}

function ownerItems({ owners = [] }: Report): Markup[] {
  return owners.map((owner) => {
    const names = OWNER_FIELDS.map(
      (field) => owner[field] && markup`${label(field)} <b>${scanned(owner[field])}</b> · `,
    );
    return markup`${names}${label("Findings")} ${number(owner.findings)}`;
  });
}

function targetItems({ findings }: Report): Markup[] {
  const targets = new Map(findings.flatMap(({ targets }) => targets).map(({ what, advice }) => [what, advice]));
  return [...targets].map(([what, advice]) => markup`<b>${scanned(what)}</b>: ${scanned(advice)}`);
}

function indicatorPanel({ indicators = [] }: Report): Markup {
  const items = indicators.map(
    ({ kind, value, findings }) =>
      markup`<code>${safeLine(value)}</code> · ${categoryLabel(kind)} · ${label("Findings")} ${number(findings.length)}`,
  );
  return panel("Indicators", items, items.length <= 20, markup`<p>${label(HUNT_ADVICE)} <code>${HUNT_FLAG}</code></p>`);
}

function excludedItems({ excluded = [] }: Report): Markup[] {
  return excluded.map(
    ({ glob, from, paths }) =>
      markup`<code>${safeLine(glob)}</code> (${label(from)}): ${paths.length > 0 ? scanned(someOf(paths, MOST_EXCLUDED)) : label("matched nothing")}`,
  );
}

function copyItems(groups: Finding[][], indexOf: Map<Finding, number>): Markup[] {
  const item = (copy: Finding): Markup =>
    markup`<li><a href="#finding-${indexOf.get(copy)}">${safeLine(placeName(copy))}</a> ${scanned(authorship(copy.provenance))}</li>`;
  return groups.map(
    (copies, index) =>
      markup`<b id="copies-${index}" tabindex="-1">${scanned(copies[0]!.summary)}</b><ol>${copies.map(item)}</ol>`,
  );
}

function fileItems(report: Report): Markup[] {
  return report.scanned.map(
    ({ path, kind, agents, records }) =>
      markup`<code>${safeLine(path)}</code> ${scanned([kind, ...agents].join(", "))}${records !== undefined && markup` · ${label("records")} ${number(records)}`}`,
  );
}

type Choice = [value: string, text: string];

const same = (value: string): Choice => [value, value];

const select = (name: string, title: PageLabel, choices: Choice[]): Markup =>
  markup`<label>${label(title)}<select name="${name}">${choices.map(([value, text]) => markup`<option value="${value}" data-t>${text}</option>`)}</select></label>`;

/** Names are not translated. */
function machineFilter({ machines, hostKeys }: PageIndex): Markup {
  const hosts = new Map([...machines].map(([name, machine]) => [hostKeys.get(name), hostOf(machine)]));
  const options = [...hosts]
    .sort(([, first], [, second]) => byHostName(first, second))
    .map(([key, host]) => markup`<option value="${key}">${safeLine(host)}</option>`);
  return markup`<label>${label("Machine")}<select name="machine"><option value="" data-t>All</option>${options}</select></label>`;
}

/** Hidden until the script has started. A filter's name is the `data-` attribute of the cards that it compares. */
function filters(findings: Finding[], page: PageIndex): Markup {
  const all: Choice = ["", "All"];
  const categories = [...new Set(findings.map(({ category }) => safeLine(category)))].sort();
  const total = number(findings.length);
  return markup`<form id="filters" role="search" autocomplete="off" hidden>
<label class="search">${label("Search")}<input type="search" name="query"></label>${[
    page.machines.size > 0 && machineFilter(page),
    select("action", "Action", [all, ...WORST_FIRST.map(same)]),
    select("category", "Category", [all, ...categories.map(same)]),
    select("trust", "Origin", [all, ...["untrusted", "unknown", "trusted"].map(same)]),
    findings.some(({ baseline }) => baseline) &&
      select("baseline", "Baseline", [all, same("new"), ["open", "still open"]]),
    select("order", "Order", [
      ["", "Worst first"],
      ["date", "Oldest first"],
    ]),
  ]}<button type="button" id="clear" data-t>Clear</button>
<p class="status"><output id="count" data-total="${total}">${total} / ${total}</output><span><kbd>/</kbd> ${label("Search")} <kbd>j</kbd><kbd>k</kbd> ${label("next / previous")} <kbd>Enter</kbd> ${label("open / close")}</span></p></form>`;
}

/** Across machines a payload has one card. On one machine each wording has its own, and `groups` lists the copies. */
function cardsOf(report: Report, groups: Finding[][]): Card[] {
  if (report.machines) {
    return groupFindings(report).map((group) => ({
      lead: group.lead,
      places: group.copies.length > 0 ? group.copies : [group.lead],
      hosts: hostsOf(group),
    }));
  }
  const groupOf = new Map(
    groups.flatMap((copies, index) => copies.map((copy) => [copy, { index, size: copies.length }])),
  );
  return groupRepeats(report).map((places) => ({ lead: places[0]!, places, group: groupOf.get(places[0]!) }));
}

function identity({ tool, host, user, time, root, since }: Report): Markup {
  const names = [tool.version, [user, host].filter(Boolean).join("@"), time].filter(Boolean).join(" · ");
  return markup`${scanned(names)}${root && markup` · <code>${safeLine(root)}</code>`}${since && markup` · ${label("since")} <code>${safeLine(shortCommit(since))}</code>`}`;
}

/** Everything is in the HTML, so the page can be read where scripts are off, as in a CI system's preview. */
function* pieces(report: Report, failOn?: FailOn): Generator<Markup> {
  const { excluded, skipped, fixed, accepted, lowered, notes } = listsOf(report);
  const findings = sortedWorstFirst(report.findings);
  const indexOf = new Map(findings.map((finding, index) => [finding, index]));
  const page = { indexOf, machines: machinesByName(report), hostKeys: hostKeys(report) };
  const groups = (report.machines ? [] : groupFindings(report))
    .map(({ copies }) => copies)
    .filter((copies) => copies.length > 0);

  // The empty icon keeps a browser from asking a server for one.
  yield markup`<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${new Markup(POLICY)}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>memsweep: ${headline(report, failOn)}</title>
<style>${new Markup(STYLE)}</style></head>
<body>${findings.length > 0 && markup`<a class="skip" href="#findings" data-t>Skip to the findings</a>`}
<header><b>memsweep</b><span>${identity(report)}</span>
<span id="switches" hidden><button type="button" id="language" lang="ko">한국어</button><button type="button" id="theme" data-t>Dark / light</button></span></header>
<main>${summary(report, failOn)}
${report.machines && machineTable(report)}${panel("Inventory", inventoryItems(report), true)}
${panel("Not fully checked", skipped.map(scanned), skipped.length <= 20)}
${panel("Excluded", report.machines ? excluded.map(scanned) : excludedItems(report), true)}
`;
  if (findings.length > 0) {
    yield markup`<section id="timeline"><h2 data-t>Timeline</h2>${timeline(findings)}</section>
${panel("Findings by owner", ownerItems(report), (report.owners ?? []).length <= 20)}${panel("Rotate or check", targetItems(report), true)}${indicatorPanel(report)}
<section id="findings" tabindex="-1"><h2 data-t>Findings</h2>${report.machines && markup`<p class="quiet" data-t>${COMMAND_ADVICE}</p>`}${filters(findings, page)}<div id="list">`;
    for (const [index, card] of cardsOf(report, groups).entries())
      yield findingCard(card, page, index < (report.machines ? 1 : OPEN_AT_FIRST));
    yield markup`</div><p id="nothing" class="quiet" hidden data-t>Nothing matches these filters.</p></section>`;
  }
  yield markup`${[
    panel("Copies, oldest first", copyItems(groups, indexOf)),
    panel("Fixed since the baseline", fixed.map(scanned)),
    panel("Accepted", accepted.map(scanned)),
    panel("Lowered by the judge", lowered.map(scanned)),
    panel("Notes", notes.map(scanned), notes.length <= 5),
    !report.machines && panel("Scanned files", fileItems(report)),
  ]}</main>
<script>${new Markup(SCRIPT)}</script></body></html>
`;
}

export function* renderHtml(report: Report, failOn?: FailOn): Generator<string> {
  for (const piece of pieces(report, failOn)) yield piece.html;
}
