import { groupBy } from "../core/collections.js";
import { showInline } from "../core/escape.js";
import type { Finding, Owner, Report } from "../core/report.js";
import { present } from "../text/excerpt.js";

export const OWNER_FIELDS = ["user", "agent", "namespace"] as const;

const NAME = { lines: 2, length: 200 };

export const shownName = (name: string): string => showInline(present(name, NAME));

/** The finding's field. A record's author may choose these names, so they are treated like an excerpt. */
export function shownOwner(owner: Owner = {}): Pick<Finding, "owner"> {
  const names = OWNER_FIELDS.flatMap((field) => (owner[field] ? [[field, shownName(owner[field])] as const] : []));
  return names.length > 0 ? { owner: Object.fromEntries(names) } : {};
}

/** The report's field. Ties go by name, so that a merged report has them as a single run does. */
export function ownerCounts(findings: Finding[]): Pick<Report, "owners"> {
  const all = findings.flatMap(({ owner }) => owner ?? []);
  const owners = [...groupBy(all, (owner) => JSON.stringify(owner, [...OWNER_FIELDS]))]
    .sort(([name, own], [otherName, others]) => others.length - own.length || (name < otherName ? -1 : 1))
    .map(([, own]) => ({ ...own[0], findings: own.length }));
  return owners.length > 0 ? { owners } : {};
}
