import type { HookInput, HookOutput } from "../protocol.js";

/** What an agent sent, as parsed JSON. */
export type Sent = Record<string, unknown>;

export type ToolUse = Pick<HookInput, "tool_name" | "tool_input"> & {
  /** Where a command runs, from the call's own folder. */
  folder?: unknown;
};

/** Turns an agent's call into Claude Code's form, and our answer into the agent's. */
export interface Adapter {
  /** Claude Code has none. */
  name?: string;
  /** Whether it puts a question to its user, and stops the call where there is nobody to ask. */
  canAsk: boolean;
  /** The event's name in Claude Code, the session and the folder, where it spells them in another way. */
  envelope(sent: Sent): Partial<Record<keyof HookInput, unknown>>;
  /** It throws if it cannot tell what the call would write. */
  tool(sent: Sent, cwd: string): ToolUse | undefined;
  /** Each goes on a line of its own. */
  replies(output: HookOutput): object[];
}

/** Agents that have one name for their shell tool run PowerShell on Windows. */
export const SHELL = process.platform === "win32" ? "PowerShell" : "Bash";
