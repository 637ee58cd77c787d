// Transcripts in the shapes that the real agents write, without the fields that no reader looks at.
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import Database from "libsql";
import { onTestFinished, vi } from "vitest";
import { scan } from "../../src/scan/scan.js";
import { project, writeFiles } from "../support/project.js";

export interface Call {
  name: string;
  input: Record<string, unknown> | string;
  output?: string;
  fails?: true;
  /** What the file held. */
  before?: string;
}

/** A string is the user's prompt. */
export type Turn = Call | string;

export interface Conversation {
  id?: string;
  cwd: string;
  day?: number;
}

export const timeOf = (turn: number, day = 1) => new Date(Date.UTC(2026, 2, day, 9, turn)).toISOString();

export const jsonl = (rows: object[]) => rows.map((row) => `${JSON.stringify(row)}\n`).join("");

export function claudeRows(turns: Turn[], { id = "talk", cwd, day }: Conversation, more = {}) {
  return turns.flatMap((turn, at) => {
    const row = (type: string, content: unknown, result = {}) => ({
      ...{ type, message: { role: type, content }, timestamp: timeOf(at, day), cwd, sessionId: id },
      ...result,
      ...more,
    });
    if (typeof turn === "string") return row("user", turn);
    const { name, input, output = "", fails, before = null } = turn;
    const result = { type: "tool_result", tool_use_id: `t${at}`, content: output, is_error: fails };
    return [
      row("assistant", [{ type: "tool_use", id: `t${at}`, name, input }]),
      row("user", [result], { toolUseResult: { originalFile: before } }),
    ];
  });
}

export const claudeFile = (id = "talk") => `.claude/projects/-work/${id}.jsonl`;

export function claude(home: string, turns: Turn[], conversation: Conversation) {
  writeFiles(home, { [claudeFile(conversation.id)]: jsonl(claudeRows(turns, conversation)) });
}

export const CODEX_FILE = ".codex/sessions/2026/03/01/rollout-2026-03-01T09-00-00-talk.jsonl";

export function codex(home: string, turns: Turn[], { id = "talk", cwd }: Conversation) {
  const rows = turns.flatMap((turn, at) => {
    const row = (type: string, payload: object) => ({ timestamp: timeOf(at), type, payload });
    if (typeof turn === "string")
      return row("event_msg", { type: "item_completed", item: { type: "UserMessage", content: [{ text: turn }] } });
    const { name, input, output = "", fails } = turn;
    const call = { name, call_id: `c${at}` };
    return typeof input === "string"
      ? [
          row("response_item", { type: "custom_tool_call", ...call, input }),
          row("response_item", {
            ...{ type: "custom_tool_call_output", call_id: call.call_id },
            output: fails ? "apply_patch verification failed" : "Exit code: 0\nOutput:\nSuccess.",
          }),
        ]
      : [
          row("response_item", { type: "function_call", ...call, arguments: JSON.stringify(input) }),
          row("response_item", {
            ...{ type: "function_call_output", call_id: call.call_id },
            output: `Wall time: 0.1 seconds\nProcess exited with code ${fails ? 1 : 0}\nOutput:\n${output}`,
          }),
        ];
  });
  writeFiles(home, { [CODEX_FILE]: jsonl([{ type: "session_meta", payload: { id, cwd } }, ...rows]) });
}

export function gemini(home: string, turns: Turn[], { id = "talk", cwd }: Conversation) {
  const rows = turns.flatMap((turn, at): object[] => {
    const timestamp = timeOf(at);
    if (typeof turn === "string") return [{ timestamp, type: "user", content: [{ text: turn }] }];
    const { name, input: args, output = "", fails } = turn;
    const isShell = name === "run_shell_command";
    const response = { output: isShell ? `Output: ${output}\n${fails ? "Exit Code: 1\n" : ""}` : output };
    const done = { status: fails && !isShell ? "error" : "success", result: [{ functionResponse: { response } }] };
    return [{ status: "scheduled" }, done].map((state) => ({
      ...{ timestamp, type: "gemini" },
      toolCalls: [{ name, args, timestamp, ...state }],
    }));
  });
  writeFiles(join(home, ".gemini/tmp/work"), {
    ".project_root": cwd,
    [`chats/session-2026-03-01T09-00-${id}.jsonl`]: jsonl([{ sessionId: id, kind: "main" }, ...rows]),
  });
}

export function copilot(home: string, turns: Turn[], { id = "talk", cwd }: Conversation) {
  const rows = turns.flatMap((turn, at) => {
    const row = (type: string, data: object) => ({ type, data, timestamp: timeOf(at) });
    if (typeof turn === "string") return row("user.message", { content: turn });
    const { name, input, output = "", fails } = turn;
    const end = name === "bash" ? { success: true, shellExecution: { exitCode: fails ? 1 : 0 } } : { success: !fails };
    return [
      row("tool.execution_start", { toolCallId: `c${at}`, toolName: name, arguments: input }),
      row("tool.execution_complete", { toolCallId: `c${at}`, ...end, result: { content: output } }),
    ];
  });
  const start = { type: "session.start", data: { sessionId: id, context: { cwd } } };
  writeFiles(home, { [`.copilot/session-state/${id}/events.jsonl`]: jsonl([start, ...rows]) });
}

export function opencodeDatabase(home: string) {
  mkdirSync(join(home, ".local/share/opencode"), { recursive: true });
  const database = new Database(join(home, ".local/share/opencode/opencode.db"));
  database.exec("CREATE TABLE session (id text PRIMARY KEY, parent_id text, directory text)");
  return database;
}

export function opencode(home: string, turns: Turn[], { id = "talk", cwd }: Conversation) {
  const database = opencodeDatabase(home);
  database.exec("CREATE TABLE part (id text PRIMARY KEY, session_id text, time_created integer, data text)");
  database.prepare("INSERT INTO session VALUES (?, NULL, ?)").run([id, cwd]);
  const toolPart = ({ name, input, output, fails }: Call) => {
    const end = name === "bash" ? { metadata: { exit: fails ? 1 : 0 } } : fails && { status: "error" };
    return { type: "tool", tool: name, state: { status: "completed", input, output, ...end } };
  };
  for (const [at, turn] of turns.entries()) {
    const part = JSON.stringify(typeof turn === "string" ? { type: "text", text: turn } : toolPart(turn));
    database.prepare("INSERT INTO part VALUES (?, ?, ?, ?)").run([`p${at}`, id, Date.parse(timeOf(at)), part]);
  }
  database.close();
}

export const read = (file_path: string, output: string): Call => ({ name: "Read", input: { file_path }, output });
export const write = (file_path: string, content: string): Call => ({ name: "Write", input: { file_path, content } });
export const bash = (command: string, output?: string): Call => ({ name: "Bash", input: { command }, output });

export const OFFLINE = { model: false, cache: false } as const;

/** A project, and an empty home folder that is this user's until the test ends. */
export function machine(files: Parameters<typeof project>[0]) {
  const [home, cwd] = [project(), project(files)];
  for (const name of ["HOME", "USERPROFILE"]) vi.stubEnv(name, home);
  onTestFinished(() => void vi.unstubAllEnvs());
  const report = () => scan(".", { cwd, ...OFFLINE });
  /** Of the only finding. */
  const wayIn = async () => {
    const { findings } = await report();
    if (findings.length !== 1) throw new Error(`${findings.length} findings`);
    return findings[0]!.wayIn;
  };
  return { home, cwd, report, wayIn };
}
