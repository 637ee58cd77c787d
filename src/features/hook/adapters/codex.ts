// Codex speaks Claude Code's protocol, and edits files through `apply_patch`.
import { basename, join } from "node:path";
import { fieldsOf } from "../../../core/fields.js";
import { userFolder } from "../homes.js";
import { type Adapter, SHELL } from "./types.js";

/** A hook gets the tool's namespace and name run together. */
export const NOTE_TOOL = "memoriesadd_ad_hoc_note";

export const codex: Adapter = {
  name: "Codex",
  // It takes "ask" for a failed hook, and goes ahead.
  canAsk: false,
  envelope: () => ({}),
  tool({ tool_name, tool_input }) {
    if (tool_name === "Bash") return { tool_name: SHELL, tool_input };
    if (tool_name !== NOTE_TOOL) return undefined;
    const { filename, note } = fieldsOf(tool_input);
    const file_path = join(userFolder("codex"), "memories/extensions/ad_hoc/notes", basename(String(filename)));
    return { tool_name: "Write", tool_input: { file_path, content: note } };
  },
  replies: (output) => [output],
};
