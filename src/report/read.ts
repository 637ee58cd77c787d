import { readFileSync } from "node:fs";
import * as z from "zod";
import { codeOf, MemsweepError, messageOf } from "../core/errors.js";
import type { Report } from "../core/report.js";
import { decodeText } from "../core/text.js";
import { migrate, validate } from "../state/store.js";
import { reportSchema } from "./schema.js";

const HOW_TO_MAKE_ONE = "make one with: memsweep scan --format json --output report.json";
const READ_FAULTS: Record<string, string> = { ENOENT: "no such file", EISDIR: "it is a folder" };

function readText(file: string): string {
  try {
    return decodeText(readFileSync(file));
  } catch (error) {
    throw new MemsweepError(`cannot read the report ${file}: ${READ_FAULTS[codeOf(error) ?? ""] ?? messageOf(error)}`);
  }
}

function parseJson(file: string, text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    // The parser's own message quotes the file, which may be anything.
    const position = /position (\d+)/.exec(messageOf(error))?.[1];
    const where = position ? ` at line ${text.slice(0, Number(position)).split("\n").length}` : "";
    const fault = !text.trim() ? "is empty" : /^\s*\{/.test(text) ? `is cut short or damaged${where}` : "is not JSON";
    throw new MemsweepError(`the report ${file} ${fault}; ${HOW_TO_MAKE_ONE}`);
  }
}

/** Reads a JSON report and checks its shape. Its paths may be forged or stale: check them before acting on them. */
export function readReport(file: string): Report {
  const data = parseJson(file, readText(file)) as { schemaVersion?: unknown; runs?: unknown } | null;
  if (data?.schemaVersion === undefined) {
    const what = data?.runs ? "SARIF, not a JSON report" : "not a memsweep report";
    throw new MemsweepError(`${file} is ${what}; ${HOW_TO_MAKE_ONE}`);
  }
  const what = `the report ${file}`;
  return validate(migrate(data, what, "schemaVersion"), reportSchema, what, z.core.toDotPath);
}
