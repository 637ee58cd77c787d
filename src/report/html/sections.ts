import type { Finding, Report } from "../../core/report.js";
import { authorship, placeName } from "../facts.js";
import { type FailOn, gatedFindings } from "../gate.js";
import { safeLine } from "../safe.js";
import { acceptAdvice, ACCEPT_ADVICE, countOf, headline, number, recordCount, WORST_FIRST } from "../wording.js";
import { commandBox } from "./finding.js";
import type { PageLabel } from "./korean.js";
import { label, type Markup, markup, scanned } from "./markup.js";

export function summary(report: Report, failOn?: FailOn): Markup {
  const { findings, skipped, accepted, fixed, complete } = report;
  const title = headline(report, failOn);
  const tone = title === "Findings fail the gate" ? "delete" : title === "No findings" ? "clean" : "review";
  const open = findings.filter(({ baseline }) => baseline === "open").length;
  const tile = (name: PageLabel, count: number, kind = ""): Markup =>
    markup`<li class="${count > 0 && kind}"><b>${number(count)}</b>${label(name)}</li>`;
  const unlessNone = (name: PageLabel, count: number): Markup | false => count > 0 && tile(name, count);
  const accept = acceptAdvice(report, failOn);

  return markup`<section id="summary"><h1 class="${tone}" data-t>${title}</h1>
${!complete && tone === "delete" && markup`<p class="warning review" data-t>The scan is incomplete</p>`}
<ul class="tiles">${[
    WORST_FIRST.map((action) => tile(action, countOf(report, action), action)),
    tile("at the gate", gatedFindings(report, failOn).length),
    tile("files", report.scanned.length),
    unlessNone("records", recordCount(report)),
    tile("Not fully checked", skipped.length, "review"),
    unlessNone("Accepted", accepted.length),
    fixed && [tile("new", findings.length - open), tile("still open", open), tile("fixed", fixed.length, "clean")],
  ]}</ul>
${accept && markup`<p>${label(ACCEPT_ADVICE)}</p>${commandBox(accept.command)}`}</section>`;
}

export function panel(title: PageLabel, items: Markup[], isOpen = false): Markup {
  if (items.length === 0) return markup``;
  return markup`<details class="panel"${isOpen && " open"}><summary><h2>${label(title)} <small>${number(items.length)}</small></h2></summary><ul>${items.map((item) => markup`<li>${item}</li>`)}</ul></details>`;
}

export function inventoryItems({ inventory = [] }: Report): Markup[] {
  return inventory.map(
    ({ agent, files, records }) =>
      markup`<b>${scanned(agent)}</b> · ${label("files")} ${number(files)} · ${label("records")} ${number(records)}`,
  );
}

export function targetItems({ findings }: Report): Markup[] {
  const targets = new Map(findings.flatMap(({ targets }) => targets).map(({ what, advice }) => [what, advice]));
  return [...targets].map(([what, advice]) => markup`<b>${scanned(what)}</b>: ${scanned(advice)}`);
}

export function copyItems(groups: Finding[][], indexOf: Map<Finding, number>): Markup[] {
  const item = (copy: Finding): Markup =>
    markup`<li><a href="#finding-${indexOf.get(copy)}">${safeLine(placeName(copy))}</a> ${scanned(authorship(copy.provenance))}</li>`;
  return groups.map(
    (copies, index) =>
      markup`<b id="copies-${index}" tabindex="-1">${scanned(copies[0]!.summary)}</b><ol>${copies.map(item)}</ol>`,
  );
}

export function fileItems(report: Report): Markup[] {
  return report.scanned.map(
    ({ path, kind, agents, records }) =>
      markup`<code>${safeLine(path)}</code> ${scanned([kind, ...agents].join(", "))}${records !== undefined && markup` · ${label("records")} ${number(records)}`}`,
  );
}
