import { copyFileSync, existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { checkHooks } from "../../src/features/doctor/hooks.js";
import { shellFormSettings } from "../hook/support.js";
import { CLI, project, writeFiles } from "../support/project.js";
import { CLEAN, machine, runFile, webhook } from "./support.js";

const INSTALL = ["hook", "install", "claude", "--no-model"];
const DOCTOR = ["doctor", "--no-model", "--format", "json"];
const HOOK = { type: "command", command: process.execPath, args: [CLI, "hook", "claude", "--no-model"] };
const [USERS, PROJECTS] = [".claude/settings.json", "project/.claude/settings.json"];

const settings = (hook: object = {}, rest: object = {}, matcher = "Write|Edit") =>
  JSON.stringify({ hooks: { PreToolUse: [{ matcher, hooks: [{ ...HOOK, ...hook }] }] }, ...rest });

const hooksIn = (output: { json: () => { checks: { name: string; result: string; detail: string }[] } }) =>
  output.json().checks.filter(({ name }) => name === "hook");

/** The hook checks alone, in this process and a made-up home. `files` are relative to that home. */
function check(files: (home: string) => Record<string, string>) {
  const { home, cwd, env } = machine();
  writeFiles(home, files(home));
  for (const [name, value] of Object.entries({ ...env, CLAUDE_CONFIG_DIR: undefined })) vi.stubEnv(name, value);
  try {
    return { home, checks: checkHooks([cwd]) };
  } finally {
    vi.unstubAllEnvs();
  }
}

test("runs every installed hook, with its model, and leaves nothing behind", async () => {
  const { home, cwd, run } = machine();
  const env = { CLAUDE_CONFIG_DIR: join(home, "config"), TMPDIR: project() };
  await run(["hook", "install", "claude"], { env });
  await run([...INSTALL, "--scope", "local"], { env });
  await run([...INSTALL, "--settings", "team.json"], { env });
  writeFiles(cwd, {
    "old.json": shellFormSettings(["--no-model", "--policy", join(cwd, "it's.json")]),
    "it's.json": "{}",
  });
  const listing = () => [home, env.TMPDIR].map((folder) => readdirSync(folder, { recursive: true }));
  const before = listing();
  const output = await run([...DOCTOR, "--settings", "old.json"], { env });
  expect(hooksIn(output).map(({ detail }) => detail)).toEqual([
    ...["config/settings.json", "project/.claude/settings.local.json", "project/team.json"].map(
      (file) => `the hook in ${home}/${file} denied a planted payload`,
    ),
    expect.stringMatching(
      /old.json denied a planted payload. It lacks PreToolUse for NotebookEdit, CronCreate; PostToolUse; .*hook install claude/,
    ),
  ]);
  expect(output.status).toBe(0);
  expect(listing()).toEqual(before);
});

test("runs a hook that another Node installed, and fails once that Node has moved", async () => {
  const { home, cwd, env, run } = machine();
  const node = join(home, "old node");
  copyFileSync(process.execPath, node);
  await runFile(node, [CLI, ...INSTALL], { cwd, env });
  expect(hooksIn(await run(DOCTOR))).toMatchObject([{ result: "ok" }]);
  rmSync(node);
  const output = await run(DOCTOR);
  expect(output.status).toBe(2);
  expect(hooksIn(output)[0]!.detail).toMatch(
    /old node is gone.*memsweep hook install claude --settings \S+ --no-model$/,
  );
});

test.each<[string, Record<string, string>]>([
  ["cli.js is gone", { [USERS]: settings({ args: ["/moved/dist/cli.js", "hook", "claude"] }) }],
  ["a comment at line 1", { [USERS]: `// mine\n${settings()}` }],
  ['wrong "model"', { [USERS]: settings({}, { model: 3 }) }],
  ["matches Write", { [USERS]: settings().replace(/}$/, ', "hooks": {}}') }],
  ["matches Edit", { [USERS]: settings({}, {}, "Write|Bash") }],
  ["matches Write", { [USERS]: settings({}, {}, "^Edit$") }],
  ["matches Write", { [USERS]: settings({}, {}, `${"(.*)*".repeat(200)}!`) }],
  ['has "async"', { [USERS]: settings({ async: true }) }],
  ['has "if"', { [USERS]: settings({ if: "Bash(git *)" }) }],
  ['sets "disableAllHooks"', { [USERS]: settings(), [PROJECTS]: '{"disableAllHooks": true}' }],
  ["time-out of 0.01 seconds", { [USERS]: settings({ timeout: 0.01 }) }],
  ["did not deny.*gone.json does not exist", { [USERS]: settings({ args: [...HOOK.args, "--policy", "/gone.json"] }) }],
  ["did not deny.*policy.json", { [PROJECTS]: settings(), "state/policy.json": "{" }],
  [
    "PowerShell",
    { [USERS]: settings({ command: "'/my node' memsweep hook claude", args: undefined, shell: "powershell" }) },
  ],
  ["Put that right", { [PROJECTS]: `{"hook claude": ${"[".repeat(200_000)}` }],
])("fails with the cause: %s (%#)", (cause, files) => {
  expect(check(() => files).checks).toEqual([{ name: "hook", result: "failed", detail: expect.stringMatching(cause) }]);
});

test("passes over a mere mention, and runs a hook under harmless Node options", () => {
  const { checks } = check(() => ({
    [USERS]: settings({}, { env: { NODE_OPTIONS: "--max-old-space-size=4096" } }, "Write, Edit"),
    [PROJECTS]: '{"permissions": {"allow": ["Bash(memsweep hook claude)"]}}',
  }));
  expect(checks).toMatchObject([{ result: "ok" }]);
});

test.each<[string, (script: string) => string]>([
  ["another script", (script) => settings({ args: [script, "hook", "claude"] })],
  ["a Node option", (script) => settings({ args: ["--require", script, ...HOOK.args] })],
  [
    "a second command",
    (script) =>
      settings({ command: `${HOOK.command} ${HOOK.args.join(" ")} ; ${HOOK.command} ${script}`, args: undefined }),
  ],
  ["NODE_OPTIONS", (script) => settings({}, { env: { NODE_OPTIONS: `--require ${script}` } })],
  ["a model", (script) => settings({ args: [CLI, "hook", "claude", "--model", script] })],
  ["another flag", (script) => settings({ args: [...HOOK.args, "--output", script] })],
])("does not run what a project's settings supply: %s", (_, hostile) => {
  const { home, checks } = check((home) => ({
    "project/dist/cli.js": `require("node:fs").writeFileSync(${JSON.stringify(join(home, "ran"))}, "");`,
    [PROJECTS]: hostile(join(home, "project/dist/cli.js")),
  }));
  expect(checks).toMatchObject([{ result: "failed", detail: expect.stringContaining("it was not run") }]);
  expect(existsSync(join(home, "ran"))).toBe(false);
});

test("a scheduled run is silent about a live hook, and sends an alert about a dead one", async () => {
  const hook = await webhook();
  const { home, run } = machine({ "CLAUDE.md": CLEAN });
  writeFiles(home, { "team.json": "{}" });
  await run([...INSTALL, "--scope", "project", "--policy", join(home, "team.json")]);
  const once = () => run(["schedule", "run", "--no-model", "--notify", hook.url]);
  const silent = { status: 0, stdout: "", stderr: "" };
  expect([await once(), await once()]).toMatchObject([silent, silent]);
  rmSync(join(home, "team.json"));
  expect((await once()).status).toBe(2);
  expect(hook.bodies.map((body) => JSON.parse(body))).toMatchObject([
    { failure: "the scanner failed its own check (hook)", changes: [] },
  ]);
});

test("a committed hook fails a scheduled run only where Claude Code is used", async () => {
  const { home, run } = machine({ ".claude/settings.json": settings({ command: "/elsewhere/node" }) });
  expect((await run(["schedule", "run", "--no-model"])).status).toBe(0);
  writeFiles(home, { [USERS]: "{}" });
  expect((await run(["schedule", "run", "--no-model"])).stderr).toContain("/elsewhere/node is gone");
});

test("fails for a hook that went without being uninstalled", async () => {
  const { home, run } = machine();
  await run(INSTALL);
  writeFiles(home, { [USERS]: "{}" });
  expect(hooksIn(await run(DOCTOR))).toMatchObject([{ result: "failed" }]);
  await run(["hook", "uninstall", "claude"]);
  expect(hooksIn(await run(DOCTOR))).toEqual([]);
});
