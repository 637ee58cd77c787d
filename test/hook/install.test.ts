import { spawnSync } from "node:child_process";
import { lstatSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { packagePath } from "../../src/core/paths.js";
import { installHook, uninstallHook } from "../../src/hook/install.js";
import { PAYLOAD, project } from "../support/project.js";
import { machine, needs, runFile, TOOLS } from "../watch/support.js";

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
    comments: Buffer.from(`// mine\n${pretty}`),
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

test.each(['{"a": ', "[]", '{"hooks": []}', '{"hooks": {"PreToolUse": {}}}'])("leaves %s alone", (text) => {
  const file = join(project({ "s.json": text }), "s.json");
  expect(() => installHook(file, [])).toThrow("it was left as it is");
  expect(readFileSync(file, "utf8")).toBe(text);
});

test("the installed command works from a shell, and is no finding itself", async () => {
  const { cwd, env, run, read } = machine({ "it's mine.json": "{}" });
  await run(["hook", "install", "claude", "--scope", "project", "--no-model", "--policy", "it's mine.json"]);
  const { command } = JSON.parse(read("project/.claude/settings.json")).hooks.PreToolUse[0].hooks[0];
  const input = {
    hook_event_name: "PreToolUse",
    cwd,
    tool_name: "Write",
    tool_input: { file_path: "CLAUDE.md", content: PAYLOAD },
  };
  expect((await runFile("/bin/sh", ["-c", command], { cwd: "/", env }, JSON.stringify(input))).stdout).toContain(
    '"deny"',
  );
  expect((await run(["scan"])).status).toBe(0);
});

test("our shapes agree with the types of Claude's SDK", (context) => {
  const sdk = needs(context, join(TOOLS, "claude-agent-sdk"));
  const folder = project({
    "check.mts": `
      import type * as Sdk from "${sdk}/sdk.js";
      import type * as Tools from "${sdk}/sdk-tools.js";
      import type * as Ours from "${packagePath("src/hook/protocol.js")}";
      type Fits<Narrow extends Wide, Wide> = [Narrow, Wide];
      export type Checks = [
        Fits<Sdk.PreToolUseHookInput | Sdk.SessionStartHookInput, Ours.HookInput>,
        Fits<keyof Ours.HookInput, keyof Sdk.PreToolUseHookInput>,
        Fits<Tools.FileWriteInput, Ours.WriteInput>,
        Fits<Tools.FileEditInput, Ours.EditInput>,
        Fits<keyof Tools.FileEditInput, keyof Ours.EditInput>,
        Fits<Tools.BashInput, { command: string }>,
        Fits<Ours.HookOutput, Sdk.SyncHookJSONOutput>,
        Fits<keyof Ours.HookOutput, keyof Sdk.SyncHookJSONOutput>,
        Fits<keyof NonNullable<Ours.HookOutput["hookSpecificOutput"]>, keyof Sdk.PreToolUseHookSpecificOutput>,
        Fits<Record<string, Ours.HookGroup[]>, Sdk.Settings["hooks"]>,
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
