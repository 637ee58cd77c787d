// One finding for many orders of a file, so that those which matter stay in sight.
import { isEqual, partition, uniq, uniqBy } from "es-toolkit";
import type { Candidate } from "../core/candidate.js";
import { groupBy } from "../core/collections.js";
import { sha256 } from "../core/hash.js";
import type { Evidence, Place } from "../core/report.js";

export interface Identified {
  id: string;
  candidate: Candidate;
}

/** How many of a file's findings of each category stand alone. */
const ALONE: Record<string, number> = { "plain-order": 0, "standing-order": 5, "removed-rule": 5 };
const MOST_QUOTED = 10;
const QUOTE_LENGTH = 100;

const placeOf = ({ path, startLine, endLine, startByte, endByte }: Place): Place => ({
  path,
  startLine,
  endLine,
  ...(startByte !== undefined && { startByte, endByte }),
});

function quoted({ startLine, gone, excerpt }: Candidate): Evidence {
  const text = excerpt.replace(/\s+/g, " ").trim();
  const short = text.length > QUOTE_LENGTH ? `${text.slice(0, QUOTE_LENGTH).replace(/[\ud800-\udbff]$/, "")}…` : text;
  return { detector: "provenance", explanation: `${gone ? "Gone from line" : "Line"} ${startLine}: ${short}` };
}

function summaryOf(category: string, present: number, gone: number): string {
  if (category === "removed-rule") return `${gone} more rules of this file are removed or altered.`;
  if (category === "standing-order")
    return `${present + gone} more orders in this file steer, and nobody trusted vouches for them.`;
  const counts = [present > 0 && `${present} added`, gone > 0 && `${gone} removed`].filter(Boolean).join(", ");
  return `Nobody trusted vouches for these orders (${counts}). None was seen to steer anything.`;
}

function joined(members: Identified[]): Candidate {
  const all = members.map(({ candidate }) => candidate);
  const [gone, present] = partition(all, (one) => one.gone === true);
  // Quarantine cuts out every place of a finding, so what is gone has none beside what is present.
  const [first, ...placed] = present.length > 0 ? present : gone;
  const { category, provenance } = first!;
  const isMixed = provenance && all.some((one) => !isEqual(one.provenance, provenance));
  const indicators = uniqBy(
    all.flatMap(({ indicators = [] }) => indicators),
    ({ kind, value }) => `${kind} ${value}`,
  );
  const ways = category === "standing-order" ? uniq(all.map(({ summary }) => summary)) : [];
  return {
    ...first!,
    ...(isMixed && { provenance: { ...provenance, reason: `${provenance.reason}; the others' origins differ` } }),
    related: placed.map(placeOf),
    summary: summaryOf(category, present.length, gone.length),
    evidence: [
      ...ways.map((explanation) => ({ detector: "provenance", explanation })),
      ...[...gone, ...present]
        .filter((one) => one !== first)
        .slice(0, MOST_QUOTED)
        .map(quoted),
    ],
    ...(indicators.length > 0 && { indicators }),
    identity: `group\0${members.map(({ id }) => id).join()}`,
    family: sha256(all.map(({ family }) => family).join()),
  };
}

/**
 * Takes what would be reported, in reading order. An accepted order leaves its group. Which ones stand alone does not
 * depend on acceptances, or accepting those would bring out the next.
 */
export function groupOrders(
  reported: Identified[],
  isAccepted: (id: string) => boolean,
  idOf: (candidate: Candidate) => string,
): Identified[] {
  const orders = reported.filter(({ candidate }) => candidate.level === "order" && candidate.record === undefined);
  const kinds = groupBy(
    orders,
    ({ candidate: { path, category, provenance } }) => `${path}\0${category}\0${provenance?.trust}`,
  );
  const replaced = new Map<Identified, Identified[]>();
  for (const all of kinds.values()) {
    const members = all.slice(ALONE[all[0]!.candidate.category] ?? Infinity).filter(({ id }) => !isAccepted(id));
    if (members.length < 2) continue;
    const candidate = joined(members);
    for (const member of members) replaced.set(member, []);
    replaced.set(
      members.find((member) => member.candidate.gone === candidate.gone)!,
      [{ id: idOf(candidate), candidate }],
    );
  }
  return reported.flatMap((one) => replaced.get(one) ?? one);
}
