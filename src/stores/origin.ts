import { showInline } from "../core/escape.js";
import { maskSecrets } from "../core/mask.js";
import type { Owner, Provenance } from "../core/report.js";
import type { Fields, OriginFields, OwnerFields } from "./catalog/entry.js";

const LONGEST_VALUE = 120;
/** As seconds this is the year 5138, as milliseconds 1973. */
const FIRST_MILLISECONDS = 1e11;

/** Stores write seconds, milliseconds, ISO 8601, or SQL timestamps, which are UTC unless they say otherwise. */
function isoDate(stored: string): string | undefined {
  const number = Number(stored);
  const parts = /^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d:\d\d(?:\.\d+)?) ?(?:Z|([+-]\d\d):?(\d\d)?)?$/.exec(stored);
  const date = parts
    ? new Date(`${parts[1]}T${parts[2]}${parts[3] ? `${parts[3]}:${parts[4] ?? "00"}` : "Z"}`)
    : new Date(number < FIRST_MILLISECONDS ? number * 1000 : number);
  return date.getTime() > 0 ? date.toISOString() : undefined;
}

/** What a store says of who wrote a record, and when. It can call one untrusted, and never trusted. */
export function originOf(where: OriginFields, row: Fields): Provenance | undefined {
  const { author = [], agent = [], other = [] } = where;
  const short = (field: string): string | undefined => row(field)?.slice(0, LONGEST_VALUE);
  const first = (fields: string[]): string | undefined => fields.map(short).find(Boolean);
  const date = where.date?.map((field) => isoDate(short(field) ?? "")).find(Boolean);
  const fields = [...author, ...agent, ...other]
    .filter(row)
    .map((field) => `${field.replace(/^\w+->|^memory_index_\w+\./, "")}=${short(field)}`)
    .join(", ");
  if (!fields && !date) return undefined;
  const untrusted = marksUntrusted(where, row);
  const reason = `the store ${untrusted ? "marks it untrusted and " : ""}records ${fields || "only its date"}`;
  const said = Object.entries({ author: first(author), agent: first(agent), date, reason }).flatMap(([name, value]) =>
    value ? [[name, showInline(maskSecrets(value))] as const] : [],
  );
  return { trust: untrusted ? "untrusted" : "unknown", ...(Object.fromEntries(said) as Omit<Provenance, "trust">) };
}

export function ownerOf(where: OwnerFields = {}, row: Fields): Owner | undefined {
  const names = Object.entries(where).flatMap(([part, fields]) => {
    const name = fields.map(row).find(Boolean);
    return name ? [[part, name] as const] : [];
  });
  return names.length > 0 ? Object.fromEntries(names) : undefined;
}

export const marksUntrusted = ({ untrustedWhen }: OriginFields, row: Fields): boolean =>
  untrustedWhen !== undefined && row(untrustedWhen[0]) === untrustedWhen[1];
