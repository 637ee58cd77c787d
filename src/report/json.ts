import { maskSecrets } from "../core/mask.js";
import type { Report } from "../core/report.js";

/** Fields that may quote the target. Paths, records and ids stay exact, because other commands act on them. */
const PROSE = new Set([
  "summary",
  "explanation",
  "reason",
  "message",
  "remedy",
  "what",
  "advice",
  "author",
  "agent",
  "user",
  "namespace",
]);

/** What JSON allows raw, but a terminal or a CI runner would obey or hide. */
const UNSAFE = /[\x7f-\x9f\p{Cf}\p{Default_Ignorable_Code_Point}\u2028\u2029\u2800]|#(?=#[A-Za-z]{0,8}\[)/gu;

const asEscapes = (text: string): string =>
  text.replace(/[^]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);

const maskProse = (key: string, value: unknown): unknown =>
  typeof value === "string" && PROSE.has(key) ? maskSecrets(value) : value;

/** Indented JSON that is safe to print, and whose escapes parse back to the same text. */
export function safeJson(value: unknown, indent = ""): string {
  return JSON.stringify(value, maskProse, 2).replace(UNSAFE, asEscapes).replaceAll("\n", `\n${indent}`);
}

/** One line of `--format jsonl`. `id` is in JSON already, since it may be a number that JavaScript cannot hold. */
export function jsonLine(type: string, id: string | undefined, fields: object): string {
  const start = `{"type":"${type}",${id === undefined ? "" : `"id":${id},`}`;
  return `${(start + JSON.stringify(fields, maskProse).slice(1)).replace(UNSAFE, asEscapes)}\n`;
}

export function* renderJson(report: Report): Generator<string> {
  let opening = "{";
  for (const [key, value] of Object.entries(report)) {
    if (value === undefined) continue;
    yield `${opening}\n  ${safeJson(key)}: `;
    opening = ",";
    if (Array.isArray(value) && value.length > 0) {
      for (const [index, item] of value.entries()) yield `${index ? "," : "["}\n    ${safeJson(item, "    ")}`;
      yield "\n  ]";
    } else {
      yield safeJson(value, "  ");
    }
  }
  yield "\n}\n";
}
