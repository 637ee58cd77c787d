// What `--indicators` was given: reports, lists, and single indicators.
import { existsSync, readFileSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { sortBy, uniqBy } from "es-toolkit";
import { codeOf, MemsweepError, messageOf } from "../core/errors.js";
import type { Indicator, Note } from "../core/report.js";
import { decodeText } from "../core/text.js";
import { defang, refang } from "../detect/indicators/defang.js";
import { indicatorsIn } from "../detect/indicators/index.js";
import { isDistinctive } from "../detect/indicators/packages.js";
import { AS_PACKAGE, parseIndicator } from "../detect/indicators/parse.js";

const KINDS = "a host, URL, address, wallet or package";
/** Some of these are top-level domains too. */
const FILE_NAME = /\.(?:md|zip|sh|py)$/i;
const MOST_NAMED = 5;

async function inReport(path: string, name: string): Promise<Indicator[]> {
  const { indicators, findings } = (await import("../report/read.js")).readAnyReport(path);
  // Reports of 0.1.0 list none. An excerpt's last word may be cut short.
  const named =
    indicators ??
    findings.flatMap(
      ({ indicators, excerpt, revealed = "", level }) =>
        indicators ?? (level === "order" ? [] : indicatorsIn(`${excerpt}\n\n${revealed}`.replace(/\S{0,300}…/g, ""))),
    );
  if (named.length === 0)
    throw new MemsweepError(`the findings in ${name} name no indicator; to hunt for a payload's words, use --like`);
  return named.map(({ kind, value }) => ({ kind, value: defang(refang(value)) }));
}

function inList(text: string, name: string): Indicator[] {
  const named = text.split(/\r\n?|\n/).flatMap((line, at) => {
    const entry = line.replace(/(?:^|\s)#.*/, "").trim();
    const indicator = parseIndicator(entry);
    if (entry && !indicator)
      throw new MemsweepError(`${name} is no JSON report or list of indicators: line ${at + 1} is not ${KINDS}`);
    return indicator ?? [];
  });
  if (named.length === 0) throw new MemsweepError(`${name} lists no indicator`);
  return named;
}

/** A hunt for a mistyped file's name would end green. */
function mayBeFile(given: string, { kind }: Indicator): boolean {
  if (given !== refang(given) || given.includes("://") || AS_PACKAGE.test(given)) return false;
  if (/@|==/.test(given)) return given.includes("\\");
  return kind === "package" ? !isDistinctive(given) || /[./\\]/.test(given) : FILE_NAME.test(given);
}

function refusal(given: string, indicator?: Indicator): MemsweepError {
  if (!indicator) return new MemsweepError(`--indicators ${given || '""'}: no such file, and not ${KINDS}`);
  const marked = indicator.kind === "package" ? `package:${given}` : defang(given);
  return new MemsweepError(`--indicators ${given}: no such file; if it is a ${indicator.kind}, write ${marked}`);
}

async function read(given: string, cwd: string): Promise<Indicator[]> {
  const path = resolve(cwd, given);
  const parsed = parseIndicator(given);
  const typed = parsed && !mayBeFile(given, parsed) ? [parsed] : [];
  if (!existsSync(path) || (typed.length > 0 && statSync(path).isDirectory())) {
    if (typed.length === 0) throw refusal(given, parsed);
    return typed;
  }
  let text: string;
  try {
    text = decodeText(readFileSync(path));
  } catch (error) {
    throw new MemsweepError(
      `cannot read ${given || '""'}: ${codeOf(error) === "EISDIR" ? "it is a folder" : messageOf(error)}`,
    );
  }
  // The target may hold a file that is named like the indicator, and that must not call off the hunt for it.
  return [...typed, ...(/^\s*\{/.test(text) ? await inReport(path, given) : inList(text, given))];
}

/** The indicators to hunt for, in an order that does not depend on how they were given. */
export async function readIndicators(given: string[], cwd: string): Promise<{ sought: Indicator[]; notes: Note[] }> {
  const all: Indicator[][] = [];
  for (const one of given) all.push(await read(one, cwd));
  const sought = sortBy(
    uniqBy(all.flat(), ({ kind, value }) => `${kind} ${value}`),
    ["kind", "value"],
  );
  const names = sought.slice(0, MOST_NAMED).map(({ kind, value }) => `the ${kind} ${value}`);
  const others = sought.length > MOST_NAMED ? ` and ${sought.length - MOST_NAMED} more` : "";
  return { sought, notes: [{ message: `--indicators hunted for ${names.join(", ")}${others}.` }] };
}
