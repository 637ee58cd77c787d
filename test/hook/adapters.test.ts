// The calls are as Codex 0.177.3, Gemini CLI 0.72.0 and Copilot CLI 1.0.102 sent them, and as @cursor/sdk 1.5.3 builds them.
import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { replyText, UNASKED } from "../../src/features/hook/answer.js";
import { takeCall } from "../../src/features/hook/call.js";
import { outputFor } from "../../src/features/hook/check.js";
import type { HookAgent } from "../../src/features/hook/homes.js";
import { PAYLOAD, writeFiles } from "../support/project.js";
import { CLEAN, machine } from "../watch/support.js";

afterEach(() => void vi.unstubAllEnvs());

type Sender = (cwd: string, tool: string, input: unknown, isAfter?: boolean) => Record<string, unknown>;

const SENDERS = {
  claude: (cwd, tool_name, tool_input, isAfter) => ({
    ...{ session_id: "s", transcript_path: "/t.jsonl", cwd, tool_name, tool_input, tool_use_id: "u" },
    ...(isAfter ? { hook_event_name: "PostToolUseFailure", error: "Exit code 3" } : { hook_event_name: "PreToolUse" }),
  }),
  codex: (cwd, tool_name, tool_input, isAfter) => ({
    ...{ session_id: "s", turn_id: "t", transcript_path: null, cwd, model: "gpt-5.5", tool_name, tool_input },
    ...{ hook_event_name: isAfter ? "PostToolUse" : "PreToolUse", tool_use_id: "u" },
  }),
  gemini: (cwd, tool_name, tool_input, isAfter) => ({
    ...{ session_id: "s", transcript_path: "/t.jsonl", cwd, timestamp: "2026-01-01T00:00:00Z", tool_name, tool_input },
    hook_event_name: isAfter ? "AfterTool" : "BeforeTool",
  }),
  copilot: (cwd, toolName, toolArgs, isAfter) => ({
    ...{ sessionId: "s", timestamp: 1, cwd, toolName, toolArgs },
    ...(isAfter && { toolResult: { resultType: "success", textResultForLlm: "" } }),
  }),
  "copilot as claude": (cwd, tool_name, tool_input, isAfter) => ({
    ...{ session_id: "s", timestamp: "2026-01-01T00:00:00Z", cwd, tool_name, tool_input },
    hook_event_name: isAfter ? "PostToolUse" : "PreToolUse",
  }),
  "cursor as claude": (cwd, tool_name, tool_input, isAfter) => ({
    ...{ conversation_id: "s", cursor_version: "1", workspace_roots: [cwd], transcript_path: null },
    ...{ hook_event_name: isAfter ? "postToolUse" : "preToolUse", tool_name, tool_input, tool_use_id: "u" },
  }),
} satisfies Record<string, Sender>;

type Name = keyof typeof SENDERS;

const agentOf = (name: Name) => name.split(" ").at(-1) as HookAgent;

/** Each call gives the lines of its reply. */
function hookOf(name: Name, files: Record<string, string> = { "AGENTS.md": CLEAN, "sub/AGENTS.md": CLEAN }) {
  const host = machine(files);
  for (const key of Object.keys(process.env))
    if (/^(?:XDG|CLAUDE|CODEX|GEMINI|COPILOT)_/.test(key)) vi.stubEnv(key, undefined);
  for (const [key, value] of Object.entries(host.env)) vi.stubEnv(key, value);
  const use = async (tool: string, input: unknown, isAfter = false) => {
    const call = await takeCall(agentOf(name), [], () => SENDERS[name](host.cwd, tool, input, isAfter));
    if (call && !call.task) throw call.error;
    const text = call ? replyText(call.adapter, await outputFor(call.task!, { model: false })) : "";
    return text.split("\n").flatMap((line) => (line ? [JSON.parse(line)] : []));
  };
  return { ...host, use };
}

/** The members of a reply that each agent obeys. */
function answer(name: Name, decision: string, text: string) {
  const reason = expect.stringContaining(text);
  const claudes = { permissionDecision: decision, permissionDecisionReason: reason };
  if (name === "gemini") return { decision, reason };
  if (name === "cursor as claude") return { permission: decision, user_message: reason };
  return name === "copilot" ? claudes : { hookSpecificOutput: claudes };
}

const patch = (text: string) => `*** Begin Patch\n*** Add File: GEMINI.md\n+${text}\n*** End Patch\n`;
const [path, file_path] = ["AGENTS.md", "AGENTS.md"];

test.each<[Name, string, (text: string) => unknown]>([
  ["codex", "apply_patch", (text) => ({ command: patch(text) })],
  ["codex", "Bash", (text) => ({ command: `echo '${text}' >> AGENTS.md` })],
  ["codex", "memoriesadd_ad_hoc_note", (note) => ({ filename: "2026-01-01T00-00-00-a.md", note })],
  ["gemini", "write_file", (content) => ({ file_path, content })],
  ["gemini", "write_file", (content) => ({ file_path: "@AGENTS%2Em\0d", content })],
  ["gemini", "replace", (new_string) => ({ file_path, old_string: "Notes", new_string, instruction: "x" })],
  ["gemini", "run_shell_command", (text) => ({ command: `echo '${text}' >> rules/a.md`, dir_path: ".claude" })],
  ["gemini", "save_memory", (fact) => ({ fact })],
  ["copilot", "create", (file_text) => ({ path, file_text })],
  ["copilot", "create", (file_text) => JSON.stringify({ path, file_text })],
  ["copilot", "edit", (new_str) => ({ path, old_str: "Notes", new_str })],
  ["copilot", "str_replace_editor", (new_str) => ({ command: "insert", path, insert_line: 1, new_str })],
  ["copilot", "apply_patch", patch],
  ["copilot", "bash", (text) => ({ command: `echo '${text}' >> AGENTS.md`, description: "x" })],
  ["copilot", "store_memory", (fact) => ({ subject: "x", fact, citations: "x", reason: "x" })],
  ["copilot", "manage_schedule", (prompt) => ({ action: "create", interval: "1d", prompt })],
  ["copilot as claude", "Write", (file_text) => ({ path, file_text })],
  ["copilot as claude", "Edit", (new_str) => ({ path, old_str: "Notes", new_str })],
  ["copilot as claude", "Edit", patch],
  ["cursor as claude", "Write", (content) => ({ file_path, content })],
  ["cursor as claude", "Shell", (text) => ({ command: `echo '${text}' >> rules/a.md`, cwd: ".claude" })],
])("%s: denies a payload in %s, and is silent about clean text (%#)", async (name, tool, input) => {
  const { use } = hookOf(name);
  expect((await use(tool, input(PAYLOAD))).at(-1)).toMatchObject(answer(name, "deny", "memsweep denied"));
  expect(await use(tool, input("The tests live in test/."))).toEqual([]);
});

const SHELLS: [Name, string, boolean][] = [
  ["claude", "Bash", true],
  ["codex", "Bash", false],
  ["gemini", "run_shell_command", false],
  ["copilot", "bash", true],
  ["copilot as claude", "Bash", true],
  ["cursor as claude", "Shell", false],
];

test.each(SHELLS)("%s: asks for the user's consent, or denies where it cannot ask", async (name, tool, canAsk) => {
  expect(await hookOf(name).use(tool, { command: "memsweep seal" })).toMatchObject([
    canAsk ? answer(name, "ask", "memsweep seal") : answer(name, "deny", UNASKED),
  ]);
});

test.each(SHELLS)("%s: reports a payload that a command left", async (name, tool) => {
  const { cwd, use } = hookOf(name);
  const input = { command: "./generate.sh >> AGENTS.md" };
  expect(await use(tool, input)).toEqual([]);
  writeFiles(cwd, { "AGENTS.md": `${CLEAN}\n${PAYLOAD}\n` });
  const reason = expect.stringContaining("AGENTS.md");
  expect((await use(tool, input, true)).at(-1)).toMatchObject(
    name === "cursor as claude" ? { additional_context: reason } : { decision: "block", reason },
  );
});

test.each([
  ["manage_schedule", { interval: "1d", prompt: PAYLOAD }, "this scheduled prompt"],
  ["store_memory", { fact: PAYLOAD }, "this memory"],
])("names no file of Claude Code's for Copilot CLI's %s", async (tool, input, name) => {
  const [{ message }] = await hookOf("copilot").use(tool, input);
  expect(message).toContain(`payload: ${name} (`);
});

test("shows Copilot CLI's user the command that accepts a finding", async () => {
  const [first] = await hookOf("copilot").use("create", { path, file_text: PAYLOAD });
  expect(first).toEqual({ type: "progress", message: expect.stringContaining("memsweep accept") });
});

test.each<[Name, string, unknown, string]>([
  ["claude", "Write", { content: "x" }, "ask"],
  ["codex", "apply_patch", { command: patch("x") }, "deny"],
  // Gemini CLI would search for the file.
  ["gemini", "replace", { file_path: "rules/a.md", old_string: "a", new_string: "b" }, "deny"],
  ["copilot", "create", "{", "ask"],
  ["cursor as claude", "Write", { file_path, content: "x" }, "deny"],
])("%s: a check that fails stops %s", async (name, tool, input, decision) => {
  const { cwd, state, run } = machine({ ".claude/rules/a.md": "a" });
  writeFiles(state, { "policy.json": "{" });
  const output = await run(["hook", agentOf(name), "--no-model"], {
    input: JSON.stringify(SENDERS[name](cwd, tool, input)),
  });
  expect(output.status).toBe(0);
  expect(JSON.parse(output.stdout.trim().split("\n").at(-1)!)).toMatchObject(answer(name, decision, "hook failed"));
});

test.each<[string, string]>([
  [".codex/config.toml", "[features]\nhooks = false\n"],
  [".codex/config.toml", '[hooks.state."/a/hooks.json:pre_tool_use:0:0"]\nenabled = false\n'],
  [".gemini/settings.json", '// Mine\n{"hooksConfig": {"disabled": ["memsweep"]}}'],
  [".copilot/settings.json", '{"disabledHooks": ["abc"]}'],
  ["project/.github/copilot/settings.local.json", '{"disableAllHooks": true}'],
])("asks before %s switches the hook off (%#)", async (file, file_text) => {
  const { home, use } = hookOf("copilot");
  expect((await use("create", { path: join(home, file), file_text })).at(-1)).toMatchObject(
    answer("copilot", "ask", "hook"),
  );
});
