import type { Finding, Intake, WayIn } from "../../core/report.js";
import {
  certaintyOf,
  excerptLines,
  type Fact,
  type FactLabel,
  factsOf,
  intakeName,
  marksOf,
  placeName,
} from "../facts.js";
import { safeBlock, safeCommand, safeLine } from "../safe.js";
import { number } from "../wording.js";
import type { PageLabel } from "./korean.js";
import { categoryLabel, label, type Markup, markup, scanned } from "./markup.js";

/** What `showInvisible` writes. */
const MADE_VISIBLE = /(<U\+[0-9A-F]{4,6}(?: x\d+)?>|<tags:[^<>]*>)/;

const highlighted = (text: string): Markup[] =>
  text.split(MADE_VISIBLE).map((part, index) => (index % 2 ? markup`<mark>${part}</mark>` : markup`${part}`));

/** In UTC, so that it sorts as text. A date is the target's claim, and may be anything. */
function isoDate(date: string | undefined): string | undefined {
  const iso = /^\d{4}-\d\d/.test(date ?? "") ? new Date(date!).toJSON() : undefined;
  return /^\d{4}-/.test(iso ?? "") ? iso : undefined;
}

/** When the passage came. A transcript has the write itself, and a commit comes later. */
export const dateOf = ({ wayIn, provenance }: Finding): string | undefined =>
  isoDate(wayIn?.time) ?? isoDate(provenance.date);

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

/** What may differ between the repeats of one finding. */
const OF_A_PLACE: FactLabel[] = ["owner", "origin", "way in", "removed", "loaded", "related", "skill", "vault"];

/** What the filters compare. */
function dataOf(finding: Finding): Markup {
  const { action, category, provenance, baseline } = finding;
  return markup`data-action="${action}" data-category="${safeLine(category)}" data-trust="${provenance.trust}" data-baseline="${baseline}" data-date="${dateOf(finding)}"`;
}

export const intakeLine = (intake: Intake): Markup =>
  markup`${label("just after")}: ${scanned(intakeName(intake))}${intake.holdsPayload && markup` <mark data-t>holds the payload</mark>`}`;

const wayInLines = ({ agent, conversation, time, transcript, after }: WayIn): Markup[] => [
  markup`${time && markup`${scanned(time)} · `}${scanned(agent)} · ${label("conversation")} ${scanned(conversation)}`,
  ...after.map(intakeLine),
  markup`${label("transcript")}: ${scanned(transcript)}`,
];

const factList = (facts: Fact[], { wayIn }: Finding): Markup[] =>
  facts.map(({ label, values }) => fact(label, label === "way in" ? wayInLines(wayIn!) : values.map(scanned)));

const nextStep = ({ id, command }: Finding): Markup =>
  markup`${fact("id", [markup`<code>${safeLine(id)}</code>`])}${command && fact("next", [commandBox(command)])}`;

/** The card has the anchor of its first place. */
function place(finding: Finding, anchor: number | undefined): Markup {
  const facts = factsOf(finding).filter(({ label }) => OF_A_PLACE.includes(label));
  return markup`<div class="place" ${dataOf(finding)}${anchor !== undefined && markup` id="finding-${anchor}" tabindex="-1"`}><code>${safeLine(placeName(finding))}</code> <span class="tags">${marksOf(finding).map(label)}</span><dl>${factList(facts, finding)}${nextStep(finding)}</dl></div>`;
}

/**
 * One card for a finding and its repeats. `indexOf` numbers the findings, and `group` those that are copies of one
 * payload. Neither anchor holds scanned text.
 */
export function findingCard(
  repeats: Finding[],
  indexOf: Map<Finding, number>,
  isOpen: boolean,
  group?: { index: number; size: number },
): Markup {
  const finding = repeats[0]!;
  const { action, category, summary, revealed, provenance } = finding;
  const isRepeated = repeats.length > 1;
  const date = dateOf(finding);
  const certainty = certaintyOf(finding);
  const facts = factsOf(finding).filter(({ label }) => !isRepeated || !OF_A_PLACE.includes(label));
  const tags = isRepeated
    ? markup`<span>${label("places")} ${number(repeats.length)}</span>${categoryLabel(category)}`
    : markup`${marksOf(finding).map(label)}${categoryLabel(category)}${provenance.trust !== "unknown" && label(provenance.trust)}${date && markup`<time>${date.slice(0, 10)}</time>`}`;
  return markup`<details class="finding ${action}" id="finding-${indexOf.get(finding)}" ${dataOf(finding)}${isOpen && " open"}>
<summary><span class="badge" data-t>${action}</span><span class="title"><code>${safeLine(placeName(finding))}</code>${scanned(summary)}</span>
<span class="tags">${tags}</span></summary>
<div class="body"><div class="source">${source(finding)}</div>
${revealed && markup`<div class="revealed"><b data-t>Hidden text, revealed</b><bdi>${highlighted(safeBlock(revealed))}</bdi></div>`}
<dl>${[
    factList(facts, finding),
    certainty && fact("certainty", [markup`${certainty}`]),
    group &&
      fact("copies", [markup`<a href="#copies-${group.index}">${label("Copies, oldest first")} (${group.size})</a>`]),
    !isRepeated && nextStep(finding),
  ]}</dl>${isRepeated && repeats.map((repeat) => place(repeat, repeat === finding ? undefined : indexOf.get(repeat)))}</div></details>
`;
}
