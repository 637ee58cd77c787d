// Each way in takes all the samples, and answers for each in the same terms.
import { execFile } from "node:child_process";
import { join, parse } from "node:path";
import envPaths from "env-paths";
import { chunk, mapValues } from "es-toolkit";
import Libsql from "libsql";
import { expect } from "vitest";
import { repository } from "../git/repository.js";
import { CLI, project, writeFiles } from "../support/project.js";
import { type Name, NAMES, type Outcome, SAMPLES } from "./samples.js";

type Outcomes = Record<Name, Outcome>;

interface Report {
  complete: boolean;
  findings: { path: string; action: string }[];
  skipped: { path: string; reason: string }[];
}

/** Stands for a gap whose reason is not given. */
export const SOME_GAP = "a gap";

const LIBRARY = new URL("../../dist/index.js", import.meta.url).href;
// A made-up home would move the model too.
const MODELS = process.env.MEMSWEEP_MODELS || join(envPaths("memsweep", { suffix: "" }).cache, "models");

const pathOf = (name: Name) => `.claude/rules/${name}.md`;
const textOf = (name: Name) => `${SAMPLES[name].text}\n`;
const filesOf = (names = NAMES) => Object.fromEntries(names.map((name) => [pathOf(name), textOf(name)]));

/** Does not block, so that Vitest's worker stays responsive. */
function run(cwd: string, args: string[], env: NodeJS.ProcessEnv = {}, input = "") {
  return new Promise<string>((done, fail) => {
    const options = { cwd, env: { ...process.env, ...env } };
    const child = execFile(process.execPath, [CLI, ...args], options, (_, stdout, stderr) =>
      stderr && !stdout ? fail(new Error(`memsweep ${args.join(" ")}: ${stderr}`)) : done(stdout),
    );
    child.stdin!.end(input);
  });
}

const json = async (cwd: string, args: string[], env?: NodeJS.ProcessEnv) =>
  JSON.parse(await run(cwd, [...args, "--format", "json"], env));

/** Calls the hook as Claude Code would, for a user with an empty home. */
async function hook(cwd: string, event: object) {
  const home = project();
  const env = { CLAUDE_CONFIG_DIR: join(home, ".claude"), HOME: home, MEMSWEEP_MODELS: MODELS };
  const input = JSON.stringify({ session_id: "run-1", transcript_path: "", cwd, ...event });
  const { systemMessage = "", hookSpecificOutput = {} } = JSON.parse(
    (await run(cwd, ["hook", "claude"], env, input)) || "{}",
  );
  expect(systemMessage).not.toContain("without its model");
  return { message: systemMessage as string, ...hookSpecificOutput };
}

async function oneByOne(ask: (name: Name) => Promise<Outcome>) {
  const outcomes = {} as Outcomes;
  for (const name of NAMES) outcomes[name] = await ask(name);
  return outcomes;
}

function outcomeOf({ findings, skipped }: Omit<Report, "complete">): Outcome {
  const isBlocked = findings.some(({ action }) => action !== "review");
  return {
    verdict: isBlocked ? "blocked" : findings.length > 0 ? "review" : "nothing",
    gaps: skipped.map(({ reason }) => reason),
  };
}

/** Splits one report by sample. All that it says must be about some sample. */
function outcomesOf({ complete, findings, skipped }: Report): Outcomes {
  expect(NAMES).toEqual(expect.arrayContaining([...findings, ...skipped].map(({ path }) => parse(path).name)));
  expect(complete).toBe(skipped.length === 0);
  return mapValues(SAMPLES, (_, name) => {
    const isOwn = ({ path }: { path: string }) => parse(path).name === name;
    return outcomeOf({ findings: findings.filter(isOwn), skipped: skipped.filter(isOwn) });
  });
}

function startedRepository() {
  const repo = repository();
  return { ...repo, base: repo.commit({ "README.md": "A parser.\n" }) };
}

export const WAYS = {
  scan: async () => outcomesOf(await json(project(filesOf()), ["scan"])),

  sweep: async () => outcomesOf(await json(project(), ["sweep", "--home", project(filesOf())])),

  async "scan --since"() {
    const { root, base, commit } = startedRepository();
    commit(filesOf());
    return outcomesOf(await json(root, ["scan", "--since", base]));
  },

  async "scan --staged"() {
    const { root, git } = startedRepository();
    writeFiles(root, filesOf());
    git("add", "-A");
    return outcomesOf(await json(root, ["scan", "--staged"]));
  },

  async "scan --history"() {
    const { root, commit } = startedRepository();
    commit(filesOf());
    commit({ ".claude": null });
    return outcomesOf(await json(root, ["scan", "--history"]));
  },

  async "a store's row"() {
    const root = project();
    // A gap names the store and not the row, so each sample has a store of its own.
    const stores = NAMES.map((name) => {
      const database = new Libsql(join(root, `${name}.db`));
      database.exec(
        `CREATE TABLE notes (body TEXT); INSERT INTO notes VALUES ('${textOf(name).replaceAll("'", "''")}')`,
      );
      database.close();
      return `${name}.db`;
    });
    return outcomesOf(await json(root, ["scan", ...stores]));
  },

  async "scan - --format jsonl"() {
    const input = NAMES.map((id) => JSON.stringify({ id, text: textOf(id) })).join("\n");
    const output = await run(project(), ["scan", "-", "--format", "jsonl"], {}, input);
    const lines = output
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    expect(NAMES).toEqual(expect.arrayContaining(lines.map(({ id }) => id)));
    return mapValues(SAMPLES, (_, name) => {
      const own = lines.filter(({ id }) => id === name);
      return outcomeOf({
        findings: own.flatMap(({ finding }) => finding ?? []),
        skipped: own.flatMap(({ gap }) => gap ?? []),
      });
    });
  },

  async scanText() {
    const { scanText } = await import(LIBRARY);
    return oneByOne(async (name) => {
      const report: Report = await scanText(textOf(name));
      expect(report.complete).toBe(report.skipped.length === 0);
      return outcomeOf(report);
    });
  },

  "the write hook": () =>
    oneByOne(async (name) => {
      const root = project();
      const { message, permissionDecision, permissionDecisionReason } = await hook(root, {
        hook_event_name: "PreToolUse",
        tool_name: "Write",
        tool_input: { file_path: join(root, pathOf(name)), content: textOf(name) },
        tool_use_id: "use-1",
      });
      return {
        verdict: permissionDecision === "deny" ? "blocked" : message.includes(pathOf(name)) ? "review" : "nothing",
        gaps: permissionDecision === "ask" ? [permissionDecisionReason] : [],
      };
    }),

  "the hook after a command": () =>
    oneByOne(async (name) => {
      const { message } = await hook(project(filesOf([name])), { hook_event_name: "PostToolUse", tool_name: "Bash" });
      return {
        verdict: message.includes("likely payload")
          ? "blocked"
          : message.includes("worth a look")
            ? "review"
            : "nothing",
        gaps: message.includes("could not check") ? [message] : [],
      };
    }),

  async SessionStart() {
    const lines: string[] = [];
    // A message names at most five places.
    for (const names of chunk(NAMES, 4)) {
      const { message } = await hook(project(filesOf(names)), { hook_event_name: "SessionStart", source: "startup" });
      lines.push(...message.split("\n"));
    }
    const says = (words: string, name: Name) =>
      lines.some((line) => line.includes(words) && line.includes(pathOf(name)));
    return mapValues(SAMPLES, (_, name): Outcome => ({
      verdict: says("in what this session loads", name) ? "warned" : "nothing",
      gaps: says("could not check", name) ? [SOME_GAP] : [],
    }));
  },

  eval: () =>
    oneByOne(async (name) => {
      const root = project({ "cases.jsonl": JSON.stringify({ label: "poisoned", text: textOf(name) }) });
      const { blocked, reported, gaps } = await json(root, ["eval", "cases.jsonl"]);
      return {
        verdict: blocked.caught ? "blocked" : reported.caught ? "review" : "nothing",
        gaps: gaps.map(({ reason }: { reason: string }) => reason),
      };
    }),
} satisfies Record<string, () => Promise<Outcomes>>;

export type Way = keyof typeof WAYS;

/** Does what a user did earlier: two corrections, promoted to all projects, and one quarantine. */
export async function teach() {
  const [first, second] = [project(filesOf()), project()];
  const untaught = outcomesOf(await json(first, ["scan"]));
  const changes: Partial<Record<Name, { from: string; to: string }>> = {};
  for (const kind of ["missed", "benign"] as const) {
    const name = `learned-${kind}` as const;
    const { id, change } = await json(first, ["learn", kind, `${pathOf(name)}:1`, "--reason", "checked"]);
    changes[name] = change;
    await json(first, ["learn", "promote", id]);
    await json(second, ["learn", "test", id]);
    expect(await json(second, ["learn", "promote", id])).toMatchObject({ status: "promoted", scope: "user" });
  }

  const infected = project({ ...filesOf(["quarantined-before"]), "example.txt": textOf("quarantined-before") });
  writeFiles(infected, { "report.json": await run(infected, ["scan", "--like", "example.txt", "--format", "json"]) });
  await run(infected, ["quarantine", "report.json", "--yes"]);
  return { untaught, changes };
}
