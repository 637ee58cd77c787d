import type { Adapter } from "./types.js";

export const claude: Adapter = {
  canAsk: true,
  // A command that failed may have written all the same.
  envelope: ({ hook_event_name: event }) => ({
    hook_event_name: event === "PostToolUseFailure" ? "PostToolUse" : event,
  }),
  tool: () => undefined,
  replies: (output) => [output],
};
