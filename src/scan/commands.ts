import { dirname } from "node:path";
import { shellQuote } from "../core/escape.js";
import type { ScanOptions } from "../core/options.js";
import { commandLine, flagsFor } from "../core/own-command.js";
import { isInside } from "../core/paths.js";
import { huntedIn } from "../detect/indicators/index.js";
import { INPUT } from "../sources/input.js";
import { packageOf } from "../sources/package/named.js";
import { isPostgresUrl } from "../stores/postgres/url.js";
import { isServerUrl } from "../stores/servers/url.js";
import type { DecisionRules } from "../verdict/decide.js";

const REPORT = "memsweep-report.json";
// There is nothing to run, so these are comments.
const DO_NOT_INSTALL = "# Do not install it.";
const TAKE_OUT = "# Take this record out of the store that it came from, or do not store it.";
const READ_FIRST = "# Do not install it until you have read this passage.";

/** Gives each finding its next step, ready to paste. */
export function createCommands(options: ScanOptions, paths: string[] = []): DecisionRules["commandFor"] {
  return ({ id, path, level, gone, wholeSkill, evidence }, skill) => {
    // The command names its own indicators, since the report that they came from may be the one that it writes.
    const indicators = huntedIn(evidence).map(({ kind, value }) => (kind === "package" ? `package:${value}` : value));
    // The flags that decide what is found, so that a second scan finds the same.
    const flags = flagsFor({ ...options, offline: false, indicators });
    if (path === INPUT) return TAKE_OUT;
    if (packageOf(path, paths)) return level === "suspicious" ? READ_FIRST : DO_NOT_INSTALL;
    // The gate reads its policy from the base, so an entry written now would not count.
    if ((level === "order" || gone) && options.since !== undefined) {
      return commandLine("scan", ...flags, "--accept", id);
    }
    if (level === "order" || gone) {
      return commandLine("accept", id, "--reason", "checked and meant", ...flagsFor({ policy: options.policy }));
    }
    // Quarantine never moves the folder that a scan started in.
    const mayMove = wholeSkill !== undefined && !paths.some((given) => isInside(wholeSkill, given));
    const target = (mayMove ? dirname(wholeSkill) : (skill ?? path)).replace(/^-/, "./-");
    const scan = commandLine("scan", target, ...flags, "--output", REPORT);
    const database = isPostgresUrl(path) || isServerUrl(path) ? ` --database ${shellQuote(path)}` : "";
    return `${scan}; memsweep quarantine ${REPORT} --only ${id}${database}`;
  };
}
