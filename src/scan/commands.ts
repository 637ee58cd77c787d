import { dirname } from "node:path";
import { shellQuote } from "../core/escape.js";
import type { ScanOptions } from "../core/options.js";
import { isInside } from "../core/paths.js";
import { isPostgresUrl } from "../stores/postgres/url.js";
import type { Ruling } from "../verdict/findings.js";

const REPORT = "memsweep-report.json";

/** The flags that decide what is found, so that a second scan finds the same. */
function flagsOf({ policy, seal, since, rules = [], like = [], model, deep }: ScanOptions): string[] {
  const valued = Object.entries({ policy, seal, since, model }).flatMap(([flag, value]) =>
    value ? [`--${flag}`, value] : [],
  );
  return [
    ...valued,
    ...rules.flatMap((path) => ["--rules", path]),
    ...like.flatMap((place) => ["--like", place]),
    ...(model === false ? ["--no-model"] : []),
    ...(deep ? ["--deep"] : []),
  ];
}

/** Gives each finding its next step, ready to paste. */
export function createCommands(options: ScanOptions, paths: string[] = []): Ruling["commandFor"] {
  const flags = flagsOf(options);
  return ({ id, path, level, gone, wholeSkill }, skill) => {
    // The gate reads its policy from the base, so an entry written now would not count.
    if ((level === "order" || gone) && options.since !== undefined) {
      return ["memsweep", "scan", ...flags, "--accept", id].map(shellQuote).join(" ");
    }
    if (level === "order" || gone) {
      return `memsweep accept ${id} --reason 'checked and meant'${options.policy ? ` --policy ${shellQuote(options.policy)}` : ""}`;
    }
    // Quarantine never moves the folder that a scan started in.
    const mayMove = wholeSkill !== undefined && !paths.some((given) => isInside(wholeSkill, given));
    const target = (mayMove ? dirname(wholeSkill) : (skill ?? path)).replace(/^-/, "./-");
    const scan = ["memsweep", "scan", target, ...flags, "--output", REPORT].map(shellQuote).join(" ");
    const database = isPostgresUrl(path) ? ` --database ${shellQuote(path)}` : "";
    return `${scan}; memsweep quarantine ${REPORT} --only ${id}${database}`;
  };
}
