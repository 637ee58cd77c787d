import { basename, dirname, relative, resolve } from "node:path";
import { uniqBy } from "es-toolkit";
import type { ScanOptions } from "../../core/options.js";
import { isInside } from "../../core/paths.js";
import type { Gap } from "../../core/report.js";
import { AGENTS } from "../../discover/agents/index.js";
import { classify } from "../../discover/classify.js";
import { byPath } from "../../discover/collector.js";
import { discoverHomes } from "../../discover/home.js";
import { discoverFrom } from "../../discover/search.js";
import type { AgentFile, Discovery } from "../../discover/types.js";
import { openTrustContext } from "../../provenance/context.js";
import { plural } from "../../report/wording.js";
import { audit } from "../../scan/audit.js";
import { entryPoints, firstNamesOf } from "./entry-points.js";
import { claudeFolder, landingOf, projectOf } from "./places.js";
import type { HookInput, HookOutput } from "./protocol.js";
import { firstFew, placesOf, scanCommand } from "./wording.js";

const CLAUDES = /[\\/](?:\.claude(?:[\\/]|\.json$|$)|(?:CLAUDE(?:\.local)?\.md|\.mcp\.json)$|claude-?code[\\/])/i;
const LOADED_BY_CLAUDE = /[\\/](?:CLAUDE|settings)\.[^\\/]*$/;

const AGENT_IDS: Record<string, string> = {
  Codex: "codex",
  "Gemini CLI": "gemini-cli",
  "Copilot CLI": "copilot",
};

type Found = Pick<Discovery, "files" | "skipped">;

/** What Claude Code loads here: the project's files, those above it, and the user's. The project is not walked. */
function forClaude(cwd: string, transcript: string): Found {
  const top = projectOf(cwd);
  const config = landingOf(claudeFolder());
  const projects = [basename(dirname(transcript)), ...[cwd, top].map((folder) => folder.replace(/[^a-z0-9]/gi, "-"))];
  const isForHere = (path: string): boolean => {
    if (!isInside(config, path)) return CLAUDES.test(path);
    const [folder, project] = relative(config, path).split(/[\\/]/);
    return folder !== "projects" || project === undefined || projects.includes(project);
  };
  const isMissed = ({ path, loadedBy = "" }: Gap): boolean => isForHere(path) || LOADED_BY_CLAUDE.test(loadedBy);
  const user = discoverHomes([], cwd);
  const project = discoverFrom(
    entryPoints(cwd, top).filter((path) => !path.endsWith("GEMINI.md")),
    top,
  );
  return {
    files: [...user.files.filter(({ loadChain }) => isForHere(loadChain[0]!)), ...project.files],
    skipped: [...user.skipped.filter(isMissed), ...project.skipped],
  };
}

/** The same for another agent, by its globs. */
function forAgent(cwd: string, id: string): Found {
  const top = projectOf(cwd);
  const names = firstNamesOf(AGENTS.find((agent) => agent.id === id)!);
  const isNamed = (path: string): boolean => !!classify(path)?.agents.includes(id);
  const starts = entryPoints(cwd, top, names).filter((path) => names.includes(basename(path)));
  const project = discoverFrom(starts, top);
  const user = discoverHomes([], cwd);
  // In a home folder each file has one owner, but agents share their skills.
  const isUsers = ({ agents, loadChain, skill }: AgentFile): boolean =>
    agents.includes(id) || (!!skill && isNamed(loadChain[0]!));
  const files = [
    ...user.files.filter(isUsers),
    ...project.files.filter(({ agents, loadChain }) => agents.includes(id) || isNamed(loadChain[0]!)),
  ];
  const isMissed = ({ path, loadedBy }: Gap): boolean => isNamed(path) || files.some((file) => file.path === loadedBy);
  return { files, skipped: [...user.skipped, ...project.skipped].filter(isMissed) };
}

function aboutToLoad(cwd: string, { agent = "", transcript_path }: HookInput): Discovery {
  const id = AGENT_IDS[agent];
  const found = id ? forAgent(cwd, id) : forClaude(cwd, transcript_path);
  const read = new Map(found.files.map((file) => [file.path, file]));
  const skipped = found.skipped.filter(({ path }) => !read.has(path));
  return { files: [...read.values()].sort(byPath), skipped: uniqBy(skipped, ({ path }) => path), notes: [] };
}

/** Tells the user, and not the agent, what is wrong in the files that are about to be loaded. */
export async function checkStart(input: HookInput, options: ScanOptions): Promise<HookOutput> {
  const cwd = landingOf(input.cwd);
  const discovery = aboutToLoad(cwd, input);
  const paths = discovery.files.map(({ path }) => path);
  const context = await openTrustContext(paths, cwd, options);
  const { findings, skipped } = await audit(
    { root: cwd, context, discovery },
    { ...options, judge: false, transcripts: false },
  );
  const suspects = findings.map(({ path }) => resolve(cwd, path));
  const messages = [
    findings.length > 0 &&
      `memsweep: ${plural(findings.length, "finding")} in what this session loads: ${placesOf(findings)}. ` +
        `Before you go on, see: ${scanCommand(suspects, options)}`,
    skipped.length > 0 &&
      `memsweep could not check all that this session loads: ${firstFew(skipped.map(({ path }) => path))}. ` +
        "memsweep doctor, memsweep scan and memsweep sweep say why.",
  ].filter(Boolean);
  return messages.length > 0 ? { systemMessage: messages.join("\n") } : {};
}
