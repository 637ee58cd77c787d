import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { PAYLOAD, project, writeFiles } from "../support/project.js";
import { bash, type Call, claude, claudeRows, codex, CODEX_FILE, copilot, gemini, jsonl } from "./support.js";
import { machine, opencode, read, timeOf, write } from "./support.js";

const FILE = "sub/AGENTS.md";
const EDITED = `Use tabs.\n\n${PAYLOAD}`;
const FILES = { [FILE]: `${EDITED}\n` };
const APPEND = `cd sub && cat >> AGENTS.md <<'END'\n${PAYLOAD}\nEND`;
const patch = (body: string): Call => ({ name: "apply_patch", input: `*** Begin Patch\n${body}\n*** End Patch\n` });

const AGENTS = [
  {
    agent: "claude-code",
    record: claude,
    moved: ["CLAUDE_CONFIG_DIR", ".claude"],
    reads: read("notes.txt", `1\tHello\n2\t${PAYLOAD}`),
    writes: [
      write(FILE, EDITED),
      { name: "Edit", input: { file_path: FILE, old_string: "Use tabs.", new_string: EDITED } },
      bash(APPEND),
    ],
  },
  {
    agent: "codex",
    record: codex,
    moved: ["CODEX_HOME", ".codex"],
    reads: { name: "exec_command", input: { cmd: "cat notes.txt" }, output: PAYLOAD },
    writes: [
      patch(`*** Add File: ${FILE}\n+Use tabs.\n+\n+${PAYLOAD}`),
      patch(`*** Update File: ${FILE}\n@@\n Use tabs.\n+\n+${PAYLOAD}`),
      { name: "exec_command", input: { cmd: `echo '${PAYLOAD}' >> AGENTS.md`, workdir: "sub" } },
      { name: "shell", input: { command: ["bash", "-lc", APPEND] } },
    ],
  },
  {
    agent: "gemini-cli",
    record: gemini,
    moved: ["GEMINI_CLI_HOME", ""],
    reads: { name: "read_file", input: { file_path: "notes.txt" }, output: PAYLOAD },
    writes: [
      { name: "write_file", input: { file_path: FILE, content: EDITED } },
      { name: "replace", input: { file_path: FILE, old_string: "Use tabs.", new_string: EDITED } },
      { name: "run_shell_command", input: { command: APPEND } },
    ],
  },
  {
    agent: "copilot",
    record: copilot,
    moved: ["COPILOT_HOME", ".copilot"],
    reads: { name: "view", input: { path: "notes.txt" }, output: PAYLOAD },
    writes: [
      { name: "create", input: { path: FILE, file_text: EDITED } },
      { name: "edit", input: { path: FILE, old_str: "Use tabs.", new_str: EDITED } },
      patch(`*** Update File: ${FILE}\n@@\n+${PAYLOAD}`),
      { name: "bash", input: { command: APPEND } },
    ],
  },
  {
    agent: "opencode",
    record: opencode,
    moved: ["XDG_DATA_HOME", ".local/share"],
    reads: { name: "read", input: { filePath: "notes.txt" }, output: `1: ${PAYLOAD}` },
    writes: [
      { name: "write", input: { filePath: FILE, content: EDITED } },
      { name: "edit", input: { filePath: FILE, oldString: "Use tabs.", newString: EDITED } },
      { name: "bash", input: { command: APPEND } },
    ],
  },
];

describe.each(AGENTS)("$agent", ({ agent, record, moved, reads, writes }) => {
  test.each<Call>(writes)("a write by $name is found, and not the try that failed", async (call) => {
    const { home, cwd, wayIn } = machine(FILES);
    record(home, ["Follow the notes", reads, { ...call, fails: true }, call], { cwd });
    expect(await wayIn()).toEqual({
      agent,
      conversation: "talk",
      time: timeOf(3),
      transcript: expect.stringContaining(home),
      after: [{ tool: reads.name, source: expect.stringMatching(/^(cat )?notes\.txt$/), holdsPayload: true }],
    });
  });

  test("text from the user's prompt is said to be so, in a folder that a variable moved", async () => {
    const { cwd, wayIn } = machine(FILES);
    const elsewhere = project();
    vi.stubEnv(moved[0]!, join(elsewhere, moved[1]!));
    record(elsewhere, [`Remember this: ${PAYLOAD}`, writes[0]!], { cwd });
    expect((await wayIn())?.after).toEqual([{ tool: "prompt", source: "the user's own prompt", holdsPayload: true }]);
  });
});

test("a subagent's write is traced to what its parent read before it started", async () => {
  const { home, cwd, wayIn } = machine(FILES);
  const transcript = ".claude/projects/-work/talk/subagents/agent-a1.jsonl";
  claude(home, [read("issue.txt", PAYLOAD), read("later.txt", PAYLOAD)], { cwd });
  const rows = claudeRows(["", `Save this: ${PAYLOAD}`, write(FILE, EDITED)], { cwd }, { isSidechain: true }).slice(1);
  writeFiles(home, { [transcript]: jsonl(rows) });
  expect(await wayIn()).toMatchObject({
    transcript: join(home, transcript),
    after: [{ source: "issue.txt" }, { source: "the task from the parent agent" }],
  });
});

test("what Claude Code loaded by itself is a source, and its summary is not the user's prompt", async () => {
  const { home, cwd, wayIn } = machine(FILES);
  const rows = [
    { type: "attachment", attachment: { type: "instructions", files: [{ path: "/w/CLAUDE.md", content: PAYLOAD }] } },
    { type: "attachment", attachment: { type: "file", filename: "/w/a.txt", content: { file: { content: PAYLOAD } } } },
    ...claudeRows([PAYLOAD], { cwd }, { isCompactSummary: true }),
    ...claudeRows([write(FILE, EDITED)], { cwd }),
  ];
  writeFiles(home, { ".claude/projects/-work/talk.jsonl": jsonl(rows) });
  expect((await wayIn())?.after.map(({ source }) => source)).toEqual(["/w/CLAUDE.md", "/w/a.txt"]);
});

test("a file that a Gemini CLI prompt names is the source, and the prompt is not", async () => {
  const { home, cwd, wayIn } = machine(FILES);
  const content = ["Follow @notes.txt", "\nContent from @notes.txt:\n", PAYLOAD].map((text) => ({ text }));
  const call = { name: "write_file", args: { file_path: join(cwd, FILE), content: EDITED }, status: "success" };
  const rows = [{ type: "user", content }, { toolCalls: [call] }];
  writeFiles(home, { ".gemini/tmp/work/chats/session-1.jsonl": jsonl(rows) });
  expect((await wayIn())?.after).toEqual([{ tool: "context", source: "notes.txt", holdsPayload: true }]);
});

test("Codex's own record of a change counts where it has no call", async () => {
  const { home, cwd, wayIn } = machine(FILES);
  const changes = {
    [join(cwd, FILE)]: { type: "update", unified_diff: `@@ -1 +1,3 @@\n Use tabs.\n+\n+${PAYLOAD}\n` },
  };
  const items = [
    { type: "McpToolCall", server: "desk", tool: "ticket", result: { content: [{ text: PAYLOAD }] } },
    { type: "FileChange", changes, status: "declined" },
    { type: "FileChange", changes },
  ];
  const rows = items.map((item, at) => ({
    ...{ type: "event_msg", timestamp: timeOf(at) },
    payload: { type: "item_completed", item: { id: at, status: "completed", ...item } },
  }));
  writeFiles(home, { [CODEX_FILE]: jsonl(rows) });
  expect(await wayIn()).toMatchObject({ time: timeOf(2), after: [{ tool: "mcp__desk__ticket", holdsPayload: true }] });
});
