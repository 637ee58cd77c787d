// What the hook says names places and rules. It never quotes a passage, which would hand the payload to the agent.
import { resolve } from "node:path";
import { shellQuote } from "../../core/escape.js";
import type { ScanOptions } from "../../core/options.js";
import { commandLine, flagsFor } from "../../core/own-command.js";
import type { Finding } from "../../core/report.js";
import { safeLine } from "../../report/safe.js";
import { decide, type HookOutput } from "./protocol.js";

const MOST_LISTED = 5;

export function listOf(items: string[]): string {
  const more = items.length > MOST_LISTED ? [`and ${items.length - MOST_LISTED} more`] : [];
  return [...items.slice(0, MOST_LISTED).map(safeLine), ...more].join(", ");
}

export const placesOf = (findings: Finding[]): string =>
  listOf(findings.map(({ path, startLine, category }) => `${path}${startLine ? `:${startLine}` : ""} (${category})`));

/** Only one policy is ever in force, so a command that we suggest must name the hook's. */
export const policyFlag = ({ policy }: ScanOptions): string =>
  flagsFor({ policy: policy && resolve(policy) })
    .map((word) => ` ${shellQuote(word)}`)
    .join("");

export const scanCommand = (paths: string[], options: ScanOptions): string =>
  commandLine("scan", ...[...new Set(paths)].slice(0, MOST_LISTED)) + policyFlag(options);

export const askFirst = (deed: string): HookOutput =>
  decide(
    "ask",
    `The agent wants to ${deed}. That can change what memsweep reports, so agree only if you asked for it.`,
  );
