import { createHash } from "node:crypto";
import type { Report } from "../../core/report.js";
import { groupFindings, worstFirst } from "../groups.js";
import { listsOf } from "../lists.js";
import type { RenderOptions } from "../options.js";
import { safeLine } from "../safe.js";
import { headline, shortCommit } from "../wording.js";
import { filters } from "./filters.js";
import { findingCard } from "./finding.js";
import { label, Markup, markup, scanned } from "./markup.js";
import { SCRIPT } from "./script.js";
import { copyItems, fileItems, inventoryItems, panel, summary, targetItems } from "./sections.js";
import { STYLE } from "./style.js";
import { timeline } from "./timeline.js";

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

/** Everything is in the HTML, so the page can be read where scripts are off, as in a CI system's preview. */
function* pieces(report: Report, { failOn }: RenderOptions): Generator<Markup> {
  const { skipped, fixed, accepted, notes } = listsOf(report);
  const findings = worstFirst(report.findings);
  const groups = groupFindings(report)
    .map(({ copies }) => copies)
    .filter((copies) => copies.length > 0);
  const groupOf = new Map(
    groups.flatMap((copies, index) => copies.map((copy) => [copy, { index, size: copies.length }])),
  );

  // The empty icon keeps a browser from asking a server for one.
  yield markup`<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${new Markup(POLICY)}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>memsweep: ${headline(report, failOn)}</title>
<style>${new Markup(STYLE)}</style></head>
<body>${findings.length > 0 && markup`<a class="skip" href="#findings" data-t>Skip to the findings</a>`}
<header><b>memsweep</b><span>${safeLine(report.tool.version)} · <code>${safeLine(report.root)}</code>${report.since && markup` · ${label("since")} <code>${safeLine(shortCommit(report.since))}</code>`}</span>
<span id="switches" hidden><button type="button" id="language" lang="ko">한국어</button><button type="button" id="theme" data-t>Dark / light</button></span></header>
<main>${summary(report, failOn)}
${panel("Inventory", inventoryItems(report), true)}
${panel("Not fully checked", skipped.map(scanned), skipped.length <= 20)}
`;
  if (findings.length > 0) {
    yield markup`<section id="timeline"><h2 data-t>Timeline</h2>${timeline(findings)}</section>
${panel("Rotate or check", targetItems(report), true)}
<section id="findings" tabindex="-1"><h2 data-t>Findings</h2>${filters(findings)}<div id="list">`;
    for (const [index, finding] of findings.entries()) yield findingCard(finding, index, groupOf.get(finding));
    yield markup`</div><p id="nothing" class="quiet" hidden data-t>Nothing matches these filters.</p></section>`;
  }
  yield markup`${[
    panel("Copies, oldest first", copyItems(groups, new Map(findings.map((finding, index) => [finding, index])))),
    panel("Fixed since the baseline", fixed.map(scanned)),
    panel("Accepted", accepted.map(scanned)),
    panel("Notes", notes.map(scanned), notes.length <= 5),
    panel("Scanned files", fileItems(report)),
  ]}</main>
<script>${new Markup(SCRIPT)}</script></body></html>
`;
}

export function* renderHtml(report: Report, options: RenderOptions): Generator<string> {
  for (const piece of pieces(report, options)) yield piece.html;
}
