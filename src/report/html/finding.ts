import type { Finding, Intake, Machine, WayIn } from "../../core/report.js";
import {
  certaintyOf,
  excerptLines,
  type Fact,
  type FactLabel,
  factsOf,
  intakeName,
  marksOf,
  placeName,
  placeOnMachine,
  wordingOf,
} from "../facts.js";
import { hostOf } from "../fleet/machines.js";
import { safeBlock, safeCommand, safeLine } from "../safe.js";
import { number } from "../wording.js";
import type { PageLabel } from "./korean.js";
import { categoryLabel, label, type Markup, markup, scanned } from "./markup.js";

/** What `showInvisible` writes. */
const MADE_VISIBLE = /(<U\+[0-9A-F]{4,6}(?: x\d+)?>|<tags:[^<>]*>)/;

const highlighted = (text: string): Markup[] =>
  text.split(MADE_VISIBLE).map((part, index) => (index % 2 ? markup`<mark>${part}</mark>` : markup`${part}`));

/** In UTC, so that it sorts as text. A date is the target's claim, and may be anything. */
export function isoDate(date: string | undefined): string | undefined {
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

/** What a card needs to know of the whole page. */
export interface PageIndex {
  /** Numbers the findings, so that no anchor holds scanned text. */
  indexOf: Map<Finding, number>;
  machines: Map<string | undefined, Machine>;
  hostKeys: Map<string | undefined, number>;
}

export interface Card {
  /** The finding that is shown in full. */
  lead: Finding;
  /** The lead and its repeats. In a report of many machines, all its copies. */
  places: Finding[];
  /** The machines of those. */
  hosts?: string[];
  /** The group of copies that it is in, where those are listed apart. */
  group?: { index: number; size: number };
}

/** What the filters compare. */
function dataOf(finding: Finding, { hostKeys }: PageIndex): Markup {
  const { action, category, provenance, baseline, machine } = finding;
  return markup`data-action="${action}" data-category="${safeLine(category)}" data-trust="${provenance.trust}" data-baseline="${baseline}" data-date="${dateOf(finding)}"${hostKeys.has(machine) && markup` data-machine="${hostKeys.get(machine)}"`}`;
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

function nextStep({ id, command, machine: name }: Finding, { machines }: PageIndex): Markup {
  const machine = machines.get(name);
  const where = machine && [hostOf(machine), machine.user, machine.root].filter(Boolean).join(" · ");
  return markup`${fact("id", [markup`<code>${safeLine(id)}</code>`])}${command && [where && fact("run on", [scanned(where)]), fact("next", [commandBox(command)])]}`;
}

const passage = (finding: Finding): Markup =>
  markup`<div class="source">${source(finding)}</div>
${finding.revealed && markup`<div class="revealed"><b data-t>Hidden text, revealed</b><bdi>${highlighted(safeBlock(finding.revealed))}</bdi></div>`}`;

/** It shows what it does not share with the lead, whose anchor the card has. */
function place(finding: Finding, lead: Finding, page: PageIndex): Markup {
  const { action, category, excerpt, revealed } = finding;
  const facts = factsOf(finding).filter(({ label }) => OF_A_PLACE.includes(label));
  const isAlike = (excerpt === lead.excerpt && revealed === lead.revealed) || wordingOf(finding) === wordingOf(lead);
  const tags = [action !== lead.action && label(action), category !== lead.category && categoryLabel(category)];
  return markup`<div class="place" ${dataOf(finding, page)}${finding !== lead && markup` id="finding-${page.indexOf.get(finding)}" tabindex="-1"`}><code>${safeLine(placeOnMachine(finding))}</code> <span class="tags">${tags}${marksOf(finding).map(label)}</span>${!isAlike && passage({ ...finding, context: undefined })}<dl>${factList(facts, finding)}${nextStep(finding, page)}</dl></div>`;
}

export function findingCard({ lead, places, hosts = [], group }: Card, page: PageIndex, isOpen: boolean): Markup {
  const { action, category, summary, provenance } = lead;
  const isRepeated = places.length > 1;
  const isSpread = hosts.length > 1;
  const date = dateOf(lead);
  const certainty = certaintyOf(lead);
  const facts = factsOf(lead).filter(({ label }) => label !== "machine" && !(isRepeated && OF_A_PLACE.includes(label)));
  const tags = isRepeated
    ? markup`${isSpread && markup`<b>${label("machines")} ${number(hosts.length)}</b>`}<span>${label("places")} ${number(places.length)}</span>${categoryLabel(category)}`
    : markup`${marksOf(lead).map(label)}${categoryLabel(category)}${provenance.trust !== "unknown" && label(provenance.trust)}${date && markup`<time>${date.slice(0, 10)}</time>`}`;
  return markup`<details class="finding ${action}" id="finding-${page.indexOf.get(lead)}" ${dataOf(lead, page)}${isOpen && " open"}>
<summary><span class="badge" data-t>${action}</span><span class="title"><code>${safeLine(isSpread ? placeName(lead) : placeOnMachine(lead))}</code>${scanned(summary)}</span>
<span class="tags">${tags}</span></summary>
<div class="body">${passage(lead)}
<dl>${[
    isSpread && fact("machines", [markup`<div class="names">${scanned(hosts.join(", "))}</div>`]),
    factList(facts, lead),
    certainty && fact("certainty", [markup`${certainty}`]),
    group &&
      fact("copies", [markup`<a href="#copies-${group.index}">${label("Copies, oldest first")} (${group.size})</a>`]),
    !isRepeated && nextStep(lead, page),
  ]}</dl>${isRepeated && markup`<div class="places">${places.map((one) => place(one, lead, page))}</div>`}</div></details>
`;
}
