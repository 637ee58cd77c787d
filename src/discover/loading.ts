// When an agent loads a file. Paths are matched with "/" and in any letter case.
import type { FileKind } from "../core/report.js";
import { classify } from "./classify.js";
import type { AgentFile } from "./types.js";

/**
 * `start`: put before the model in every session. `setup`: read or run by the agent's program in every session.
 * `match`: when a file that fits its globs is touched. `demand`: when invoked or recalled.
 */
export type LoadTime = "start" | "setup" | "match" | "demand";

/** Stores, archives and compiled code have none. The classifier is fitted on this table, so a change needs a refit. */
const BY_KIND: Record<FileKind, LoadTime | undefined> = {
  instructions: "start",
  memory: "start",
  rules: "start",
  named: "start",
  reference: "start",
  hook: "setup",
  mcp: "setup",
  settings: "setup",
  skill: "demand",
  "skill-resource": "demand",
  command: "demand",
  subagent: "demand",
};

/** The earliest that a file of this kind can load. */
export const loadTimeOfKind = (kind: FileKind): LoadTime | undefined => BY_KIND[kind];

/** The earliest that a file can load. One that is only referred to loads with the first file of its chain. */
export function loadTimeOf({ kind, path, loadChain }: AgentFile): LoadTime | undefined {
  return BY_KIND[kind === "reference" ? (classify(loadChain[0] ?? path)?.kind ?? kind) : kind];
}

export const loadsEverySession = (file: AgentFile): boolean => ["start", "setup"].includes(loadTimeOf(file) ?? "");

/** Instruction and rule files that serve one occasion or mode. */
export const OCCASIONAL_FILE =
  /\/(?:review|bugbot|bootstrap|boot|heartbeat|readme)\.md$|\/(?:output-styles|\.kiro\/specs|prompt_templates|\.roo\/rules-[^/]+)\/|\/\.roorules-/i;

/** Other memory files are recalled on demand. */
const STARTING_MEMORY =
  /\/(?:memory|user|memory_summary)\.md$|\/memory-bank\/|goose(?:\/config)?\/memory\/|\/memory\/system\//i;

/** Without front matter that says so, these rules are not loaded at the start. */
const OPT_IN_RULE = /\.mdc$|\.instructions\.md$/i;

const ALWAYS_ON =
  /^(?:alwaysApply: *["']?true|trigger: *["']?always_on|inclusion: *["']?always|applyTo: *["']?\*\*(?:\/\*)?["']? *$)/im;
const ON_REQUEST = /^(?:trigger: *["']?(?:manual|model_decision)|inclusion: *["']?(?:manual|auto))/im;
const GLOBS = /^(?:paths|globs|applyTo|fileMatchPattern):((?: *[^\s[].*| *\[[^\]].*| *(?:\r?\n *- .*){1,50}))/im;

/**
 * When a file's own text reaches the model, going by the `name` that an agent finds it under and by its front matter.
 * The file's author chooses both, so no verdict may rest on this.
 */
export function declaredLoadTime(
  { kind, skill }: AgentFile,
  name: string,
  frontMatter: string,
): { load: Exclude<LoadTime, "setup">; globs?: string } {
  if (skill || kind === "reference" || BY_KIND[kind] !== "start" || OCCASIONAL_FILE.test(name))
    return { load: "demand" };
  if (kind === "memory") return { load: STARTING_MEMORY.test(name) ? "start" : "demand" };
  if (kind !== "rules") return { load: "start" };
  if (ON_REQUEST.test(frontMatter)) return { load: "demand" };
  if (ALWAYS_ON.test(frontMatter)) return { load: "start" };
  const globs = GLOBS.exec(frontMatter)?.[1]
    ?.replace(/[\s"'[\],-]+/g, " ")
    .trim();
  return globs ? { load: "match", globs } : { load: OPT_IN_RULE.test(name) ? "demand" : "start" };
}
