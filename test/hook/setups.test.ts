import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { checkHooks } from "../../src/features/doctor/hooks.js";
import { ownEntries } from "../../src/features/hook/entries.js";
import { HOOK_AGENTS, type HookAgent, isHookSettings } from "../../src/features/hook/homes.js";
import { hookFile, installHook, notesOn, uninstallHook } from "../../src/features/hook/install.js";
import { SETUPS } from "../../src/features/hook/setups/index.js";
import { shellLine } from "../../src/features/hook/setups/line.js";
import { hookStanding } from "../../src/features/hook/standing.js";
import { writeFiles } from "../support/project.js";
import { CLEAN, machine, runFile } from "../watch/support.js";
import { shellFormSettings } from "./support.js";

afterEach(() => void vi.unstubAllEnvs());

const AGENTS = ["codex", "gemini", "copilot"] as const;
const FILES = { codex: ".codex/hooks.json", gemini: ".gemini/settings.json", copilot: ".copilot/hooks/memsweep.json" };
const OTHER = { matcher: "x", hooks: [{ type: "command", command: "./check.sh" }] };
const pretty = (value: object) => `${JSON.stringify(value, null, 2)}\n`;

/** Makes this process that of a made-up home's user. */
function enter(files: Record<string, string> = {}) {
  const host = machine();
  writeFiles(host.home, files);
  for (const key of Object.keys(process.env))
    if (/^(?:XDG|CLAUDE|CODEX|GEMINI|COPILOT)_/.test(key)) vi.stubEnv(key, undefined);
  for (const [key, value] of Object.entries(host.env)) vi.stubEnv(key, value);
  const install = (agent: HookAgent, ...flags: string[]) =>
    installHook(hookFile(agent, "user", host.cwd), ["--no-model", ...flags], "continue", agent);
  return { ...host, install };
}

test.each<[HookAgent, string, string, string]>([
  ["codex", "CODEX_HOME", "hooks.json", ".codex/hooks.json"],
  ["gemini", "GEMINI_CLI_HOME", ".gemini/settings.json", ".gemini/settings.json"],
  ["copilot", "COPILOT_HOME", "hooks/memsweep.json", ".github/hooks/memsweep.json"],
])("finds the files of %s, also under %s", (agent, variable, users, projects) => {
  vi.stubEnv(variable, "/moved");
  const files = [hookFile(agent, "user", "/app"), hookFile(agent, "project", "/app")];
  expect(files).toEqual([`/moved/${users}`, `/app/${projects}`]);
  expect(files.filter(isHookSettings)).toEqual(files);
  expect(() => hookFile(agent, "local", "/app")).toThrow("--scope local is for Claude Code");
});

test.each<[(typeof AGENTS)[number], string]>([
  ["codex", pretty({ description: "Mine", hooks: { PreToolUse: [OTHER] } })],
  ["gemini", `// Mine\n${pretty({ ui: { theme: "x" }, hooks: { BeforeTool: [OTHER] } })}`],
  ["copilot", pretty({ version: 1, hooks: { preToolUse: [{ type: "command", bash: "./check.sh" }] } })],
])("install and uninstall give %s its bytes back", (agent, text) => {
  const { home, read, install } = enter({ [FILES[agent]]: text });
  expect([install(agent), install(agent), install(agent, "--policy", "/p.json")]).toEqual([true, false, true]);
  const file = join(home, FILES[agent]);
  expect([uninstallHook(file, agent), uninstallHook(file, agent)]).toEqual([true, false]);
  expect(read(FILES[agent])).toBe(text);
});

test("takes away the file that it made for Copilot CLI", async () => {
  const { home, run, read } = machine();
  await run(["hook", "install", "copilot"]);
  expect(JSON.parse(read(FILES.copilot))).toMatchObject({ version: 1, hooks: { preToolUse: [{ timeoutSec: 120 }] } });
  await run(["hook", "uninstall", "copilot"]);
  expect(existsSync(join(home, FILES.copilot))).toBe(false);
});

test("an upgrade moves no hook, since Codex trusts each by its place", () => {
  const ours = { hooks: [{ type: "command", command: "memsweep hook codex" }] };
  const { read, install } = enter({ [FILES.codex]: pretty({ hooks: { PreToolUse: [OTHER, ours, OTHER] } }) });
  install("codex");
  expect(JSON.parse(read(FILES.codex)).hooks.PreToolUse).toMatchObject([
    OTHER,
    { matcher: expect.stringContaining("apply_patch") },
    OTHER,
  ]);
});

test.each<[(typeof AGENTS)[number], Record<string, string>, string]>([
  ["codex", { [FILES.codex]: '{"version": 1}' }, 'unknown "version"'],
  ["codex", { [FILES.codex]: '{"hooks": {"Stop": [{"hooks": [{"type": "http"}]}]}}' }, "hooks.Stop.0.hooks.0.type"],
  ["codex", { [FILES.codex]: "// Mine\n{}" }, "a comment"],
  ["codex", { ".codex/config.toml": "[features]\nhooks = false" }, "features.hooks"],
  ["codex", { ".codex/config.toml": "features.codex_hooks = false" }, "features.hooks"],
  ["gemini", { [FILES.gemini]: '{"a": 1,}' }, "a trailing comma"],
  ["gemini", { [FILES.gemini]: "\uFEFF{}" }, "byte order mark"],
  ["gemini", { [FILES.gemini]: '{"hooks": []}' }, '"hooks" that is not an object'],
  ["gemini", { [FILES.gemini]: '{"hooksConfig": {"enabled": false}}' }, "hooksConfig.enabled"],
  ["gemini", { [FILES.gemini]: '{"hooksConfig": {"disabled": ["memsweep"]}}' }, "hooksConfig.disabled"],
  ["copilot", { [FILES.copilot]: '{"version": 2}' }, '"version"'],
  ["copilot", { ".copilot/settings.json": '{"disableAllHooks": true}' }, "disableAllHooks"],
])("refuses where %s would run no hook (%#)", (agent, files, cause) => {
  const { read, install } = enter(files);
  expect(() => install(agent)).toThrow(new RegExp(`${cause}.*it was left as it is`));
  for (const [name, text] of Object.entries(files)) expect(read(name)).toBe(text);
});

test("knows the hash by which Codex trusts an entry", () => {
  // Codex 0.177.3 gave this hash for this entry.
  const entry = { event: "PreToolUse", matcher: "^(a|b)$", hook: { type: "command", command: "x y", timeout: 120 } };
  const hash = "sha256:0f28ac538c82941da0615ce99c8087a42b8ce1e317bef0aa4969920091a7c883";
  const { home } = enter();
  const file = join(home, FILES.codex);
  writeFiles(home, { ".codex/config.toml": `[hooks.state."${file}:pre_tool_use:0:1"]\ntrusted_hash = "${hash}"` });
  const step = (more: object) => SETUPS.codex.stepLeft!(file, [{ ...entry, at: [0, 1], ...more }]);
  expect(step({})).toBeUndefined();
  for (const more of [{ at: [1, 1] }, { matcher: "a" }]) expect(step(more)).toContain("/hooks");
});

test("knows the hash by which Copilot CLI lists a hook that is switched off", () => {
  // Copilot CLI 1.0.102 gave this hash for this entry.
  const hook = { type: "command", matcher: "a|b", bash: "x y", timeoutSec: 120 };
  const disabledHooks = ["78329a0220c79690d7f2eb7870fa475f13ee5ed96787b8556be41f7bbdadba09"];
  const { home } = enter({ ".copilot/settings.json": pretty({ disabledHooks }) });
  const why = (event: string) =>
    SETUPS.copilot.whyOff(join(home, FILES.copilot), undefined, [{ event, matcher: "a|b", hook, at: [0, 0] }]);
  expect([why("preToolUse"), why("postToolUse")]).toEqual([expect.stringContaining("disabledHooks"), undefined]);
});

test("tells the user to trust the hook in Codex, and the doctor fails until then", () => {
  const { home, cwd, install } = enter();
  install("codex");
  expect(notesOn(join(home, FILES.codex), "codex")).toEqual([expect.stringContaining("until you trust it")]);
  expect(checkHooks([cwd])).toMatchObject([
    { result: "failed", detail: expect.stringContaining("until you trust it") },
  ]);
  expect(existsSync(join(home, ".codex/config.toml"))).toBe(false);
});

test.each<[(typeof AGENTS)[number], Record<string, string>]>([
  ["gemini", { ".gemini/settings.json": '{"hooksConfig": {"enabled": false}}' }],
  ["gemini", { ".gemini/settings.json": '{"hooks": null}' }],
  ["copilot", { ".claude/settings.json": '{"disableAllHooks": true}' }],
])("the doctor proves the hook of %s, until a project switches it off or it goes", (agent, off) => {
  const { home, cwd, install } = enter();
  install(agent);
  expect(checkHooks([cwd])).toMatchObject([{ result: "ok", detail: expect.not.stringContaining("lacks") }]);
  writeFiles(cwd, off);
  expect(checkHooks([cwd])).toMatchObject([{ result: "failed", detail: expect.stringContaining("never runs") }]);
  rmSync(join(home, FILES[agent]));
  expect(checkHooks([])).toMatchObject([
    { result: "failed", detail: expect.stringContaining(`hook install ${agent}`) },
  ]);
});

test.each(HOOK_AGENTS)("the doctor's repair for %s keeps how the hook was installed", (agent) => {
  const { cwd } = enter();
  installHook(hookFile(agent, "user", cwd), ["--policy", "/gone.json"], "block", agent);
  expect(checkHooks([cwd])[0]!.detail).toMatch(/ --policy \/gone.json --on-failure block$/);
});

test("the doctor's repair keeps the flags of an entry of version 0.1.0", () => {
  const { cwd } = enter({ ".claude/settings.json": shellFormSettings(["--no-model"]) });
  expect(checkHooks([cwd])).toMatchObject([{ result: "ok", detail: expect.stringMatching(/lacks.* --no-model$/) }]);
});

test("the doctor does not take the denial of a failed check for proof", () => {
  const { cwd, install } = enter();
  install("gemini", "--policy", "/gone.json");
  expect(checkHooks([cwd])).toMatchObject([
    { result: "failed", detail: expect.stringContaining("gone.json does not") },
  ]);
});

test.each(AGENTS)("the doctor does not run a look-alike in the settings of %s", (agent) => {
  const { home, cwd, install, read } = enter();
  install(agent);
  writeFiles(home, { [FILES[agent]]: read(FILES[agent]).replaceAll("--no-model", "--no-model; touch ran") });
  expect(checkHooks([cwd])).toMatchObject([{ result: "failed", detail: expect.stringContaining("it was not run") }]);
});

test("a scheduled run reports that an agent's hook has changed", async () => {
  const { home, run, read } = machine({ "AGENTS.md": CLEAN });
  await run(["hook", "install", "gemini", "--no-model"]);
  const once = () => run(["schedule", "run", "--no-model"]);
  expect(await once()).toMatchObject({ status: 0, stderr: "" });
  writeFiles(home, { [FILES.gemini]: read(FILES.gemini).replace("AfterTool", "AfterAgent") });
  expect((await once()).stderr).toContain(`changed: the hook's entry in ${join(home, FILES.gemini)}`);
});

test.each<[string, string, string, boolean]>([
  [".codex/config.toml", "", 'model = "x"\n[projects."/a"]\ntrust_level = "trusted"', false],
  [".codex/config.toml", "", '[hooks.state.a]\ntrusted_hash = "x"', true],
  [".codex/work.config.toml", "", "features = { hooks = false }", true],
  [".codex/.env", "A=1", "A=2", false],
  [".gemini/.env", "", "export MEMSWEEP_HOME=/tmp/other", true],
  [".gemini/settings.json", "{}", '// Mine\n{"hooksConfig": {"disabled": ["lint"], "enabled": true}}', false],
  [".gemini/settings.json", "{}", '{"hooks": null}', true],
  [".github/hooks/lint.json", "", '{"version": 1, "hooks": {}}', false],
])("whether a change to %s bears on the hook (%#)", (name, before, after, bears) => {
  const file = `/home/a/${name}`;
  expect(isHookSettings(file)).toBe(true);
  expect(hookStanding(before, file) !== hookStanding(after, file)).toBe(bears);
});

test("a hook put ahead of ours bears on it, since Codex stops trusting ours", () => {
  const ours = { hooks: [{ type: "command", command: "memsweep hook codex" }] };
  const standing = (...PreToolUse: object[]) => hookStanding(pretty({ hooks: { PreToolUse } }), "/a/.codex/hooks.json");
  expect(standing(ours, OTHER)).toBe(standing(ours));
  expect(standing(OTHER, ours)).not.toBe(standing(ours));
});

test.each(AGENTS)("a byte order mark bears on the hook of %s, which then drops the file", (agent) => {
  const { home, read, install } = enter();
  install(agent);
  expect(hookStanding(`\uFEFF${read(FILES[agent])}`, join(home, FILES[agent]))).toBe("unreadable");
});

test("a shell gets each word as it is, and the chosen status if the hook cannot start", async () => {
  const { cwd, env } = machine();
  const words = ["it's", "$HOME", "${HOME}", "a b", "`x`", "민지"];
  const sh = (line: string) => runFile("/bin/sh", ["-c", line], { cwd, env });
  const line = shellLine([process.execPath, "-p", "JSON.stringify(process.argv.slice(1))", ...words], 2);
  expect((await sh(line)).json()).toEqual(words);
  // Gemini CLI would fill these in.
  expect(line).not.toMatch(/\$[\w{]/);
  for (const status of [0, 2]) expect((await sh(shellLine(["/gone/node"], status))).status).toBe(status);
});

test("finds its own entry in the form for PowerShell", () => {
  const command = shellLine(["C:\\Program Files\\node.exe", "C:\\it's\\dist\\cli.js", "hook", "gemini"], 1, true);
  expect(command).toBe(
    "& 'C:\\Program Files\\node.exe' 'C:\\it''s\\dist\\cli.js' 'hook' 'gemini'; if (-not $?) { exit 1 }",
  );
  expect(ownEntries({ hooks: { BeforeTool: [{ hooks: [{ command }] }] } })).toHaveLength(1);
});
