// Codex speaks Claude Code's protocol, and edits files through `apply_patch`.
import { type Adapter, SHELL } from "./types.js";

export const codex: Adapter = {
  name: "Codex",
  // It takes "ask" for a failed hook, and goes ahead.
  canAsk: false,
  envelope: () => ({}),
  tool: ({ tool_name, tool_input }) => (tool_name === "Bash" ? { tool_name: SHELL, tool_input } : undefined),
  replies: (output) => [output],
};
