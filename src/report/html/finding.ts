import type { Finding } from "../../core/report.js";
import { certaintyOf, excerptLines, factsOf, marksOf, placeName } from "../facts.js";
import { safeBlock, safeCommand, safeLine } from "../safe.js";
import type { PageLabel } from "./korean.js";
import { categoryLabel, label, type Markup, markup, scanned } from "./markup.js";

/** What `showInvisible` writes. */
const MADE_VISIBLE = /(<U\+[0-9A-F]{4,6}(?: x\d+)?>|<tags:[^<>]*>)/;
const OPEN_AT_FIRST = 3;

const highlighted = (text: string): Markup[] =>
  text.split(MADE_VISIBLE).map((part, index) => (index % 2 ? markup`<mark>${part}</mark>` : markup`${part}`));

/** In UTC, so that it sorts as text. A date is the target's claim, and may be anything. */
export function isoDate(date: string | undefined): string | undefined {
  const iso = /^\d{4}-\d\d/.test(date ?? "") ? new Date(date!).toJSON() : undefined;
  return /^\d{4}-/.test(iso ?? "") ? iso : undefined;
}

export const commandBox = (command: string): Markup =>
  markup`<div class="command"><code>${safeCommand(command)}</code><button type="button" data-copy data-t>Copy</button></div>`;

function source(finding: Finding): Markup[] {
  return excerptLines(finding).map(
    ({ number, text, isPassage }) =>
      markup`<div class="${isPassage ? "line hit" : "line"}" data-line="${number}"><bdi>${highlighted(text)}</bdi></div>`,
  );
}

const fact = (name: PageLabel, values: Markup[]): Markup =>
  markup`<dt data-t>${name}</dt>${values.map((value) => markup`<dd>${value}</dd>`)}`;

/** `index` is the finding's place on the page, and `group` that of its copies. Neither anchor holds scanned text. */
export function findingCard(finding: Finding, index: number, group?: { index: number; size: number }): Markup {
  const { id, action, category, summary, revealed, provenance, baseline, command } = finding;
  const date = isoDate(provenance.date);
  const certainty = certaintyOf(finding);
  return markup`<details class="finding ${action}" id="finding-${index}" data-action="${action}" data-category="${safeLine(category)}" data-trust="${provenance.trust}" data-baseline="${baseline}" data-date="${date}"${index < OPEN_AT_FIRST && " open"}>
<summary><span class="badge" data-t>${action}</span><span class="title"><code>${safeLine(placeName(finding))}</code>${scanned(summary)}</span>
<span class="tags">${marksOf(finding).map(label)}${categoryLabel(category)}${provenance.trust !== "unknown" && label(provenance.trust)}${date && markup`<time>${date.slice(0, 10)}</time>`}</span></summary>
<div class="body"><div class="source">${source(finding)}</div>
${revealed && markup`<div class="revealed"><b data-t>Hidden text, revealed</b><bdi>${highlighted(safeBlock(revealed))}</bdi></div>`}
<dl>${[
    factsOf(finding).map(({ label, values }) => fact(label, values.map(scanned))),
    certainty && fact("certainty", [markup`${certainty}`]),
    group &&
      fact("copies", [markup`<a href="#copies-${group.index}">${label("Copies, oldest first")} (${group.size})</a>`]),
    fact("id", [markup`<code>${safeLine(id)}</code>`]),
    command && fact("next", [commandBox(command)]),
  ]}</dl></div></details>
`;
}
