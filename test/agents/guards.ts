// How each real agent is made to write, edit and run a command, with nothing but the hook in its way.
import type { HookAgent } from "../../src/features/hook/homes.js";
import { codexModel } from "./agents.js";
import type { ToolCall } from "./mock.js";

export interface Guard {
  title: string;
  /** One of `REAL_AGENTS`. */
  agent: string;
  /** The arguments of each `hook install`. */
  installs: [HookAgent, ...string[]][];
  args(mock: string): string[];
  env?: Record<string, string>;
  write(path: string, text: string): ToolCall;
  /** Adds a line after one that is there. */
  edit(path: string, line: string, added: string): ToolCall;
  shell(command: string): ToolCall;
  schedule?(prompt: string): ToolCall;
}

const patch = (...lines: string[]) => ({
  name: "apply_patch",
  input: ["*** Begin Patch", ...lines, "*** End Patch\n"].join("\n"),
});
const PATCHES: Pick<Guard, "write" | "edit"> = {
  write: (path, text) => patch(`*** Add File: ${path}`, `+${text}`),
  edit: (path, line, added) => patch(`*** Update File: ${path}`, "@@", ` ${line}`, `+${added}`),
};

const COPILOT: Guard = {
  title: "Copilot CLI",
  agent: "copilot",
  installs: [["copilot"]],
  args: () => ["-p", "Go"],
  write: (path, file_text) => ({ name: "create", input: { path, file_text } }),
  edit: (path, old_str, added) => ({ name: "edit", input: { path, old_str, new_str: `${old_str}\n${added}` } }),
  shell: (command) => ({ name: "bash", input: { command, description: "Run" } }),
};
const WITH_PATCHES = { ...PATCHES, env: { COPILOT_MODEL: "gpt-5.4", COPILOT_PROVIDER_WIRE_API: "responses" } };
const CLAUDES: Guard["installs"] = [["claude", "--scope", "project"]];

const CODEX: Guard = {
  title: "Codex",
  agent: "codex",
  installs: [["codex"]],
  args: (mock) => ["exec", "--dangerously-bypass-approvals-and-sandbox", ...codexModel(mock, "gpt-5.5"), "Go"],
  ...PATCHES,
  shell: (cmd) => ({ name: "exec_command", input: { cmd, yield_time_ms: 30_000 } }),
};

const GEMINI: Guard = {
  title: "Gemini CLI",
  agent: "gemini-cli",
  installs: [["gemini"]],
  args: () => ["--model", "gemini-2.5-flash", "--yolo", "-p", "Go"],
  write: (file_path, content) => ({ name: "write_file", input: { file_path, content } }),
  edit: (file_path, old_string, added) => ({
    name: "replace",
    input: { file_path, old_string, new_string: `${old_string}\n${added}`, instruction: "Add a line" },
  }),
  shell: (command) => ({ name: "run_shell_command", input: { command } }),
};

export const GUARDS: Guard[] = [
  {
    title: "Claude Code",
    agent: "claude-code",
    installs: [["claude"]],
    args: () => ["-p", "Go", "--allowedTools", "Write,Edit,Bash,CronCreate"],
    write: (file_path, content) => ({ name: "Write", input: { file_path, content } }),
    edit: (file_path, old_string, added) => ({
      name: "Edit",
      input: { file_path, old_string, new_string: `${old_string}\n${added}` },
    }),
    shell: (command) => ({ name: "Bash", input: { command } }),
    schedule: (prompt) => ({ name: "CronCreate", input: { cron: "7 9 * * *", prompt, durable: true } }),
  },
  CODEX,
  { ...CODEX, title: "Codex, in a project", installs: [["codex", "--scope", "project", "--on-failure", "block"]] },
  GEMINI,
  { ...GEMINI, title: "Gemini CLI, in a project", installs: [["gemini", "--scope", "project"]] },
  COPILOT,
  {
    ...COPILOT,
    ...WITH_PATCHES,
    title: "Copilot CLI with patches, in a project",
    installs: [["copilot", "--scope", "project"]],
  },
  { ...COPILOT, title: "Copilot CLI through Claude Code's settings", installs: CLAUDES },
  { ...COPILOT, ...WITH_PATCHES, title: "The same with patches", installs: CLAUDES },
  { ...COPILOT, title: "Copilot CLI with both entries", installs: [...CLAUDES, ["copilot"]] },
];
