import { basename, dirname, normalize } from "node:path";
import { AGENTS } from "../../discover/agents/index.js";
import { classify } from "../../discover/classify.js";
import { slashed } from "../../discover/content.js";
import { declaredLoadTime, OCCASIONAL_FILE } from "../../discover/loading.js";
import type { AgentFile } from "../../discover/types.js";
import type { Loading, Page } from "./types.js";
import * as words from "./words/loading.js";

/** The name under which an agent finds the file, which for a linked file is the link's. */
function nameOf({ path, kind, loadChain }: AgentFile): string {
  return slashed((kind !== "reference" && loadChain.findLast((step) => classify(step))) || path);
}

function projectOf(file: AgentFile, name: string): string {
  const folder = dirname(file.skill ? slashed(file.skill) : name);
  // A name such as ".claude" far above the file is only where the project happens to lie.
  const isLoose = file.kind === "instructions" && !OCCASIONAL_FILE.test(name);
  const around = words.AGENT_FOLDER.exec(name)?.[0];
  const outside = isLoose && around !== dirname(folder) ? undefined : around;
  const plain = /^(?:memory|skills|commands|agents)$/.test(basename(folder)) && !isLoose ? dirname(folder) : folder;
  return normalize(words.PRIVATE_FOLDER.exec(name)?.[0] ?? outside ?? plain);
}

export function loadingOf(file: AgentFile, frontMatter: string): Loading {
  const name = nameOf(file);
  const owner = AGENTS.find(({ id }) => file.agents.includes(id) && !["agent-skills", "agents-md"].includes(id));
  const isShared = words.SHARED_FILE.test(name) || name.includes("/.agents/");
  const agents = isShared || !owner ? file.agents : [owner.id];
  // A file that is only named on the command line stands for a reader of its own.
  return {
    ...declaredLoadTime(file, name, frontMatter),
    project: projectOf(file, name),
    agents: agents.length > 0 ? agents : [name],
  };
}

/** Takes AGENTS.md away from each agent that has a main file of its own in the same project. */
export function preferOwnFiles(pages: Page[]): void {
  const served = new Set(
    pages
      .filter(({ file }) => words.OWN_MAIN_FILE.test(nameOf(file)))
      .flatMap(({ project, agents }) => agents.map((agent) => `${project}\0${agent}`)),
  );
  for (const page of pages) {
    if (!/\/agents\.md$/i.test(nameOf(page.file))) continue;
    page.agents = page.agents.filter((agent) => !served.has(`${page.project}\0${agent}`));
  }
}

/** Memory that is kept apart from its project, so that its paths speak of some other folder. */
export const isAwayFromProject = ({ file }: Page): boolean =>
  /\/(?:\.(?:claude|qwen)\/projects|\.gemini\/tmp|\.codex\/memories\w*|workspaceStorage)\//.test(nameOf(file));
