import { decodeText } from "../../core/text.js";
import { frontMatterOf } from "../../text/front-matter.js";
import { CONFIG, SCRIPT } from "../content.js";
import type { AgentFile, FileReference } from "../types.js";
import { proseReferences } from "./prose.js";
import { settingsReferences } from "./settings.js";

const LONGEST_PATH = 1024;
const CONFIGURING = new Set(["settings", "mcp", "hook", "subagent", "command", "named"]);

function* allReferences({ path, kind }: AgentFile, text: string): Generator<FileReference> {
  if (CONFIG.test(path) && CONFIGURING.has(kind)) yield* settingsReferences(text);
  else {
    // Front matter can declare hooks and MCP servers.
    for (const reference of settingsReferences(frontMatterOf(text))) {
      if (reference.how === "run") yield reference;
    }
  }
  const isSettings = CONFIG.test(path) && ["settings", "mcp", "hook"].includes(kind);
  if (!isSettings) yield* proseReferences(text, !CONFIG.test(path) && !SCRIPT.test(path) && !text.startsWith("#!"));
}

/** Whatever in a file may name another. Most of it names nothing that exists. */
export function findReferences(file: AgentFile, text: string): FileReference[] {
  const distinct = new Map<string, FileReference>();
  for (const reference of allReferences(file, text)) {
    const { target, how } = reference;
    const key = `${how} ${target}`;
    if (target && target.length <= LONGEST_PATH && !distinct.has(key)) distinct.set(key, reference);
  }
  return [...distinct.values()];
}

export type ReferenceFinder = (file: AgentFile, bytes: Buffer) => FileReference[];

export const referencesIn: ReferenceFinder = (file, bytes) => findReferences(file, decodeText(bytes));
