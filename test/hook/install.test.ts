import { spawnSync } from "node:child_process";
import { existsSync, lstatSync, mkdtempSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { packagePath } from "../../src/core/paths.js";
import { ownEntries } from "../../src/features/hook/entries.js";
import { installHook, uninstallHook } from "../../src/features/hook/install.js";
import { layersAround, whyHooksAreOff } from "../../src/features/hook/layers.js";
import { CLI, PAYLOAD, project, writeFiles } from "../support/project.js";
import { machine, needs, runFile, TOOLS } from "../watch/support.js";
import { shellFormSettings } from "./support.js";

// Installing looks at the user's settings too.
beforeEach(() => void vi.stubEnv("CLAUDE_CONFIG_DIR", project()));

const SETTINGS = {
  env: { 이름: "민지" },
  hooks: { PreToolUse: [{ matcher: "Bash", hooks: [{ type: "command", command: "./check.sh" }] }] },
  permissions: { deny: ["Read(.env)"] },
};
const pretty = `${JSON.stringify(SETTINGS, null, 2)}\n`;

test.each(
  Object.entries({
    plain: Buffer.from(pretty),
    "no hooks": Buffer.from('{\n  "model": "x"\n}\n'),
    empty: Buffer.from("{}\n"),
    "tabs, CRLF and a BOM": Buffer.from(`\uFEFF${JSON.stringify(SETTINGS, null, "\t").replaceAll("\n", "\r\n")}`),
    "UTF-16": Buffer.from(`\uFEFF${pretty}`, "utf16le"),
    "faults that Claude Code forgives": Buffer.from(
      `${JSON.stringify({ unknown: 1, env: { A: 1 }, permissions: { allow: [3] }, hooks: { Stop: {} } }, null, 2)}\n`,
    ),
  }),
)("install and uninstall give back the same bytes: %s", (_, bytes) => {
  const folder = project({ "dotfiles/settings.json": bytes });
  const file = join(folder, "settings.json");
  symlinkSync("dotfiles/settings.json", file);
  expect([installHook(file, []), installHook(file, []), installHook(file, ["--no-model"])]).toEqual([
    true,
    false,
    true,
  ]);
  expect([uninstallHook(file), uninstallHook(file)]).toEqual([true, false]);
  expect(readFileSync(file, "latin1")).toBe(bytes.toString("latin1"));
  expect(lstatSync(file).isSymbolicLink()).toBe(true);
});

test("keeps a hook that shares our group", () => {
  const other = { type: "command", command: "./check.sh" };
  const group = { hooks: [{ type: "command", command: "memsweep hook claude" }, other] };
  const file = join(project({ "s.json": JSON.stringify({ hooks: { SessionStart: [group] } }) }), "s.json");
  uninstallHook(file);
  expect(JSON.parse(readFileSync(file, "utf8"))).toEqual({ hooks: { SessionStart: [{ hooks: [other] }] } });
});

test("keeps another tool's hook that is called as ours is, and replaces that of a checkout that has moved", () => {
  // Not `project`, whose folder has our name in it.
  const tool = mkdtempSync(join(tmpdir(), "tracer-"));
  onTestFinished(() => rmSync(tool, { recursive: true }));
  writeFiles(tool, { "package.json": '{"name": "tracer"}' });
  const others = [
    { command: "node /usr/lib/node_modules/tracer/dist/cli.js hook claude" },
    { command: 'node "$CLAUDE_PROJECT_DIR"/dist/cli.js hook claude' },
    { command: "node", args: [join(tool, "dist/cli.js"), "hook", "claude"] },
  ];
  const moved = { command: "/bin/node '/my tools/dist/cli.js' hook claude" };
  const settings = (hooks: object[]) => ({ hooks: { Stop: [{ hooks }] } });
  const file = join(project({ "s.json": JSON.stringify(settings([...others, moved])) }), "s.json");
  installHook(file, []);
  uninstallHook(file);
  expect(JSON.parse(readFileSync(file, "utf8"))).toEqual(settings(others));
});

test.each<[string | Buffer, string]>([
  ['{"a": ', "not valid JSON"],
  [`// mine\n${pretty}`, "a comment at line 1"],
  ['{\n"model": "x",\n}', "a trailing comma at line 3"],
  ['{"a": [1,]}', "a trailing comma"],
  [Buffer.from(`\uFEFF${pretty}`, "utf16le").swap16(), "big-endian"],
  [Buffer.from(pretty, "utf16le"), "not valid JSON"],
  [Buffer.from('{"a": "caf\xe9"}', "latin1"), "not UTF-8"],
  [JSON.stringify({ a: "a".repeat(2 ** 21) }), "larger than 2 MiB"],
  ["[]", "JSON object"],
  ['{"hooks": []}', '"hooks"'],
  ['{"hooks": {"PreToolUse": {}}}', "hooks.PreToolUse"],
  ['{"hooks": {"SessionStart": {}}}', "hooks.SessionStart"],
  ['{"hooks": {"PermissionRequest": [{"hooks": [{"type": "command"}]}]}}', "hooks.PermissionRequest.0.hooks.0.command"],
  ['{"PreToolUse": [{"hooks": []}]}', 'belongs under "hooks"'],
  ['{"hooks": {}, "hooks": {}}', '"hooks" twice'],
  ['{"hooks": {"PreToolUse": [], "PreToolUse": []}}', '"PreToolUse" twice'],
  ['{"model": 3}', '"model"'],
  ['{"permissions": {"defaultMode": "acceptedits"}}', "permissions.defaultMode"],
  ['{"disableAllHooks": true}', "disableAllHooks"],
  ['{"env": {"CLAUDE_CODE_SAFE_MODE": "1"}}', "CLAUDE_CODE_SAFE_MODE"],
])("refuses settings from which no hook would run, and leaves them alone (%#)", (content, cause) => {
  const file = join(project({ "s.json": content }), "s.json");
  expect(() => installHook(file, [])).toThrow(new RegExp(`${cause}.*it was left as it is`));
  expect(readFileSync(file).equals(Buffer.from(content))).toBe(true);
});

test("refuses with status 2 when other settings switch hooks off, unless the local ones switch them on", async () => {
  const { home, cwd, state, run } = machine();
  writeFiles(home, { ".claude/settings.json": '{"disableAllHooks": true}' });
  const install = ["hook", "install", "claude", "--scope", "project"];
  expect(await run(install)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(`${home}/.claude/settings.json sets "disableAllHooks"`),
  });
  expect([join(cwd, ".claude"), state].filter(existsSync)).toEqual([]);
  writeFiles(cwd, { ".claude/settings.local.json": '{"disableAllHooks": false}' });
  expect((await run(install)).status).toBe(0);
});

test.each([{ allowManagedHooksOnly: true }, { strictPluginOnlyCustomization: ["hooks"] }])(
  "managed settings with %j leave only a managed hook running",
  (settings) => {
    const folder = project({ "managed-settings.d/10.json": JSON.stringify(settings) });
    const why = (file: string) =>
      whyHooksAreOff(join(folder, file), layersAround(join(folder, file), undefined, folder));
    expect(why("mine.json")).toContain(Object.keys(settings)[0]);
    expect(why("managed-settings.json")).toBeUndefined();
  },
);

const OURS = '{"type": "command", "command": "memsweep hook claude"}';
const GROUP = `{"matcher": "Write", "hooks": [${OURS}]}`;

test.each([
  [`// mine\n{"a": 1, "hooks": {"Stop": [${GROUP}],},}`, '// mine\n{"a": 1,}'],
  [`{"hooks": {"Stop": [${GROUP}]}, // why\n"a": 1}`, '{ // why\n"a": 1}'],
  [`{"a": 1, // why\n"hooks": {"Stop": [${GROUP}]}}`, '{"a": 1 // why\n}'],
  [`{"hooks": {\n// "Old": []\n"Stop": [${GROUP}]}}`, '{"hooks": {\n// "Old": []\n}}'],
  [`{"hooks": {"Stop": [${GROUP}]}, "hooks": {"a": 1}}`, '{"hooks": {"a": 1}}'],
  [`{"model": 3, "hooks": {"PreToolUse": {}, "Stop": [${GROUP}]}}`, '{"model": 3, "hooks": {"PreToolUse": {}}}'],
])("uninstalls from settings that install refuses, and keeps the rest (%#)", (before, after) => {
  const file = join(project({ "s.json": before }), "s.json");
  expect(uninstallHook(file)).toBe(true);
  expect(readFileSync(file, "utf8")).toBe(after);
});

test("replaces the shell command of version 0.1.0, and blocks on failure only when asked", async () => {
  const { home, run, read } = machine();
  writeFiles(home, { ".claude/settings.json": shellFormSettings() });
  const line = `${process.execPath} ${CLI} hook claude`;
  const args = [CLI, "hook", "claude"];
  const hook = { type: "command", command: process.execPath, args, timeout: 120, bash: `${line} || exit 0` };
  const others = ["PostToolUse", "PostToolUseFailure", "SessionStart"].map((event) => [event, hook]);
  const hooksAfter = async (...flags: string[]) => {
    await run(["hook", "install", "claude", ...flags]);
    return ownEntries(JSON.parse(read(".claude/settings.json"))).map(({ event, hook }) => [event, hook]);
  };
  expect(await hooksAfter()).toEqual([["PreToolUse", hook], ...others]);
  expect(await hooksAfter("--on-failure", "block")).toEqual([
    ["PreToolUse", { ...hook, onFailure: "block", bash: `${line} || exit 2` }],
    ...others,
  ]);
});

test("the installed command works with and without a shell, and is no finding itself", async () => {
  const { cwd, env, run, read } = machine({ "it's $mine.json": "{}" });
  await run(["hook", "install", "claude", "--scope", "project", "--no-model", "--policy", "it's $mine.json"]);
  const { command, args, bash } = JSON.parse(read("project/.claude/settings.json")).hooks.PreToolUse[0].hooks[0];
  const input = JSON.stringify({
    hook_event_name: "PreToolUse",
    cwd,
    tool_name: "Write",
    tool_input: { file_path: "CLAUDE.md", content: PAYLOAD },
  });
  expect((await runFile(command, args, { cwd: "/", env }, input)).stdout).toContain('"deny"');
  expect((await run(["scan", "--fail-on", "review"])).status).toBe(0);
  // Copilot CLI drops `args`, and takes this line.
  expect((await runFile("/bin/sh", ["-c", bash], { cwd: "/", env }, input)).stdout).toContain('"deny"');
});

test("our shapes agree with the types of Claude's SDK", (context) => {
  const sdk = needs(context, join(TOOLS, "claude-agent-sdk"));
  const folder = project({
    "check.mts": `
      import type * as Sdk from "${sdk}/sdk.js";
      import type * as Tools from "${sdk}/sdk-tools.js";
      import type * as Ours from "${packagePath("src/features/hook/protocol.js")}";
      type Fits<Narrow extends Wide, Wide> = [Narrow, Wide];
      export type Checks = [
        Fits<Sdk.PreToolUseHookInput | Sdk.SessionStartHookInput, Ours.HookInput>,
        Fits<Exclude<keyof Ours.HookInput, "agent">, keyof Sdk.PreToolUseHookInput>,
        Fits<Tools.FileWriteInput, Ours.WriteInput>,
        Fits<Tools.FileEditInput, Ours.EditInput>,
        Fits<keyof Tools.FileEditInput, keyof Ours.EditInput>,
        Fits<Tools.BashInput, { command: string }>,
        Fits<Ours.HookOutput, Sdk.SyncHookJSONOutput>,
        Fits<keyof Ours.HookOutput, keyof Sdk.SyncHookJSONOutput>,
        Fits<keyof NonNullable<Ours.HookOutput["hookSpecificOutput"]>, keyof Sdk.PreToolUseHookSpecificOutput>,
        Fits<Record<string, Ours.HookGroup[]>, Sdk.Settings["hooks"]>,
        Fits<keyof Ours.HookGroup["hooks"][0], keyof Extract<NonNullable<Sdk.Settings["hooks"]>[string][0]["hooks"][0], { type: "command" }>>,
      ];
      // @ts-expect-error This fails unless the SDK's types were really loaded.
      export type Control = Fits<"maybe", Sdk.HookPermissionDecision>;`,
  });
  const flags = "--noEmit --strict --skipLibCheck --module nodenext --target es2023 --types node".split(" ");
  const args = [packagePath("node_modules/typescript/bin/tsc"), ...flags, join(folder, "check.mts")];
  expect(spawnSync(process.execPath, args, { cwd: packagePath(), encoding: "utf8" })).toMatchObject({
    stdout: "",
    status: 0,
  });
});
