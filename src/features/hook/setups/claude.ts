import { fieldsOf } from "../../../core/fields.js";
import { STEERING } from "../entries.js";
import { layersAround, whyHooksAreOff } from "../layers.js";
import { type HookGroup, TIMEOUT_SECONDS } from "../protocol.js";
import { loadSettings } from "../settings.js";
import { SHELL_TOOLS, WRITE_TOOLS } from "../triage.js";
import { copilotLine } from "./copilot.js";
import type { Setup } from "./types.js";

// Plain lists, since Cursor splits a matcher at each bar to put in its own names.
const SHELLS = SHELL_TOOLS.join("|");
const TOOLS = [...WRITE_TOOLS, ...SHELL_TOOLS].join("|");

export const claude: Setup = {
  id: "claude",
  name: "Claude Code",
  load: loadSettings,
  takesMark: true,
  groups(words, onFailure): Record<string, HookGroup> {
    const [command, ...args] = words as [string, ...string[]];
    const direct = { type: "command" as const, command, args, timeout: TIMEOUT_SECONDS };
    // Copilot CLI runs a project's entries too, but drops `args`. Claude Code passes over the key that Copilot prefers.
    const hook = { ...direct, ...copilotLine(words, "continue") };
    const before = onFailure === "block" ? { ...direct, onFailure, ...copilotLine(words, onFailure) } : hook;
    return {
      PreToolUse: { matcher: TOOLS, hooks: [before] },
      PostToolUse: { matcher: SHELLS, hooks: [hook] },
      PostToolUseFailure: { matcher: SHELLS, hooks: [hook] },
      SessionStart: { hooks: [hook] },
    };
  },
  guarded: ["Write", "Edit"],
  switches: (settings) => [
    ...["disableAllHooks", "allowManagedHooksOnly"].filter((key) => settings[key]),
    ...Object.entries(fieldsOf(settings.env)).filter(([name]) => STEERING.test(name)),
  ],
  whyOff: (file, project) => whyHooksAreOff(file, layersAround(file, project)),
  trial: (session_id, cwd, file_path, content) => ({
    ...{ hook_event_name: "PreToolUse", session_id, transcript_path: "", cwd },
    ...{ tool_name: "Write", tool_input: { file_path, content } },
  }),
};
