// Writes docs/reference/agents.md from the catalogs of agents and stores.
import braces from "braces";
import { AGENTS } from "../../src/discover/agents/index.js";
import type { Agent, Surfaces } from "../../src/discover/agents/types.js";
import type { OriginFields, StoreEntry } from "../../src/stores/catalog/entry.js";
import { FILE_STORES } from "../../src/stores/catalog/files.js";
import { SQL_STORES } from "../../src/stores/catalog/index.js";
import { code, list, writePage } from "./page.js";

/** Braces are spelled out, so that a reader can search the page for a file's name. */
function paths(title: string, surfaces: Surfaces | undefined): string[] {
  const kinds = Object.entries(surfaces ?? {}).map(
    ([kind, globs = []]) => `${kind}: ${code(globs.flatMap((glob) => braces.expand(glob)))}`,
  );
  return kinds.length > 0 ? [title, list(kinds)] : [];
}

function agentSection({ id, name, project, user, beside, elsewhere = {} }: Agent): string[] {
  const moved = Object.entries(elsewhere).map(([path, places]) => `${code(places)}, as \`~/${path}\``);
  return [
    `### ${name}`,
    `Reports call it \`${id}\`.`,
    ...paths("In a project:", project),
    ...paths(`In a folder that also holds ${code(beside?.markers ?? [], " or ")}:`, beside?.surfaces),
    ...paths("In a home folder:", user),
    ...(moved.length > 0 ? ["A sweep without `--home` also reads:", list(moved)] : []),
  ];
}

function origin({ author = [], agent = [], date = [], other = [], untrustedWhen }: OriginFields = {}): string {
  const fields = [...author, ...agent, ...date, ...other];
  const untrusted = untrustedWhen ? ` Untrusted when \`${untrustedWhen[0]}\` is \`${untrustedWhen[1]}\`.` : "";
  return fields.length > 0 ? ` Origin from ${code(fields)}.${untrusted}` : untrusted;
}

const storeSection = ({ name, tables }: StoreEntry): string[] => [
  `### ${name} tables`,
  list(
    tables.map((table) => {
      const title = table.name === "*" ? `Any table with ${code(table.signature)}` : `\`${table.name}\``;
      if (table.unreadable) return `${title} is a gap: ${table.unreadable}.`;
      const unsafe = table.unsafe ? ` Never edited: ${table.unsafe}.` : "";
      return `${title}: ${code(table.text)}.${origin(table.origin)}${unsafe}`;
    }),
  ),
];

await writePage("agents", [
  "# Agents, paths and stores",
  "The files that each agent loads by name, by the `kind` that reports give them. [What a scan reads](../scanning.md#what-a-scan-reads) explains what else is followed. The paths come from vendors' documents and third-party tools, and were not checked against running agents.",
  "## Agents",
  ...AGENTS.flatMap(agentSection),
  "## Stores",
  "The tables and columns that are read in each known [memory store](../stores.md). `a->b` is the key `b` in the JSON column `a`.",
  ...SQL_STORES.flatMap(storeSection),
  "### Stores that are one file",
  list(FILE_STORES.map((store) => `${store.name}.${origin(store.origin)}`)),
]);
