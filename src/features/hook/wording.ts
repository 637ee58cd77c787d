// What the hook says names places and rules. It never quotes a passage, which would hand the payload to the agent.
import { resolve } from "node:path";
import { shellQuote } from "../../core/escape.js";
import type { ScanOptions } from "../../core/options.js";
import { commandLine, flagsFor } from "../../core/own-command.js";
import type { Finding } from "../../core/report.js";
import { safeLine } from "../../report/safe.js";
import { decide, type HookOutput } from "./protocol.js";

const MOST_LISTED = 5;
const REPORT = "memsweep-report.json";

export function firstFew(items: string[]): string {
  const more = items.length > MOST_LISTED ? [`and ${items.length - MOST_LISTED} more`] : [];
  return [...items.slice(0, MOST_LISTED).map(safeLine), ...more].join(", ");
}

export const placesOf = (findings: Finding[]): string =>
  firstFew(findings.map(({ path, startLine, category }) => `${path}${startLine ? `:${startLine}` : ""} (${category})`));

/** Only one policy is ever in force, so a command that we suggest must name the hook's. */
const policyFlag = ({ policy }: ScanOptions): string =>
  flagsFor({ policy: policy && resolve(policy) })
    .map((word) => ` ${shellQuote(word)}`)
    .join("");

export const scanCommand = (paths: string[], options: ScanOptions): string =>
  commandLine("scan", ...[...new Set(paths)].slice(0, MOST_LISTED)) + policyFlag(options);

/** With `;`, since a scan that finds something ends with status 1. */
export const removalCommand = (paths: string[], options: ScanOptions): string =>
  `${scanCommand(paths, options)} --output ${REPORT}; memsweep quarantine ${REPORT}`;

export const acceptCommand = (findings: Finding[], options: ScanOptions): string =>
  `memsweep accept ${findings.map(({ id }) => id).join(" ")} --reason 'checked and meant'${policyFlag(options)}`;

export const withoutModel = (fault: string): string =>
  `memsweep checked this write without its model (${safeLine(fault)}). Run: memsweep doctor`;

export const askFirst = (deed: string): HookOutput =>
  decide(
    "ask",
    `The agent wants to ${safeLine(deed)}. That can change what memsweep reports, so agree only if you asked for it.`,
  );
