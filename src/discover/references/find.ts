import { decodeText } from "../../core/text.js";
import { frontMatterOf } from "../../text/front-matter.js";
import { CONFIG, SCRIPT } from "../content.js";
import { withoutManualTasks } from "../editor-tasks.js";
import type { AgentFile, FileReference } from "../types.js";
import { type ScriptLanguage, scriptReferences } from "./code/script.js";
import { wholeImports } from "./imports.js";
import { mentionsIn, orderReferences, proseReferences } from "./prose.js";
import { commandReferences, settingsReferences } from "./settings.js";

/** Instructions and documents, by contrast, mostly say how to build and start the project itself. */
export const RUNS_ITS_OWN = /^(?:skill|skill-resource|command|subagent|hook|mcp|settings)$/;
const LONGEST_PATH = 1024;
const CONFIGURING = new Set(["settings", "mcp", "hook", "subagent", "command", "named"]);
/** A slash command or skill has these run as it is loaded. */
const RUN_ON_LOAD = /(?<=(?<!\S)!`)[^`]+|(?<=```!\r?\n)[^`]+|(?<=!\{)[^}\n]{1,1000}/g;

export const isProse = ({ path, kind }: AgentFile): boolean =>
  !SCRIPT.test(path) && (!CONFIG.test(path) || kind === "command" || kind === "subagent");

function* allReferences(file: AgentFile, text: string): Generator<FileReference> {
  const { path, kind } = file;
  if (kind === "settings") yield* settingsReferences(withoutManualTasks(path, text));
  else if (CONFIG.test(path) && CONFIGURING.has(kind)) yield* settingsReferences(text);
  else {
    // Front matter can declare hooks and MCP servers.
    const frontMatter = frontMatterOf(text);
    if (/command|hooks|script|args/.test(frontMatter))
      for (const reference of settingsReferences(frontMatter)) if (isCodeLink(reference)) yield reference;
  }
  if (kind === "skill" || kind === "command")
    for (const [command] of /![`{]|`!/.test(text) ? text.matchAll(RUN_ON_LOAD) : [])
      for (const reference of commandReferences(command)) yield { ...reference, isGuess: true };
  if (CONFIG.test(path) && ["settings", "mcp", "hook"].includes(kind)) return;
  const isCode = !isProse(file) || text.startsWith("#!");
  yield* isCode ? mentionsIn(text) : proseReferences(text);
  // Claude Code reads whatever it imports as Markdown.
  if (isCode && kind === "reference") yield* wholeImports(text);
}

const CODE_LINK = /^(?:run|(?:python-)?module|program|package-script|make-target|just-recipe|search-path|unresolved)$/;
export const isCodeLink = ({ how }: FileReference): boolean => CODE_LINK.test(how);

/** Each reference once. One that is more than a guess takes the place of the guess. */
export function distinct(references: Iterable<FileReference>): FileReference[] {
  const byKey = new Map<string, FileReference>();
  for (const reference of references) {
    const { target, how, cwds = [], isAsked, isGuess } = reference;
    if (!target || target.length > LONGEST_PATH) continue;
    const key = `${how} ${target} ${cwds[0]} ${isAsked} ${reference.inWorkspaces}`;
    const earlier = byKey.get(key);
    if (!earlier || (earlier.isGuess && !isGuess && !earlier.language)) byKey.set(key, reference);
  }
  return [...byKey.values()];
}

/** A further search of a file: for what its prose orders, or for what it runs as a script. */
type Search = "orders" | ScriptLanguage;

/** Whatever in a file may name another. Most of it names nothing that exists. */
export function findReferences(file: AgentFile, text: string, search?: Search): FileReference[] {
  if (search === "orders") return distinct(orderReferences(text, RUNS_ITS_OWN.test(file.kind)));
  return distinct(search ? scriptReferences(text, search) : allReferences(file, text));
}

export type ReferenceFinder = (file: AgentFile, bytes: Buffer, search?: Search) => FileReference[];

export const referencesIn: ReferenceFinder = (file, bytes, search) => findReferences(file, decodeText(bytes), search);
