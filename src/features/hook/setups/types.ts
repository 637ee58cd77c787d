import type { HookEntry } from "../entries.js";
import type { HookAgent } from "../homes.js";
import type { Reader } from "../settings.js";

export type OnFailure = "continue" | "block";

/** How an agent is told to run the hook, and what can keep it from doing so. */
export interface Setup extends Reader {
  id: HookAgent;
  name: string;
  /** What a new file starts with. Such a file is ours, and goes with the hook. */
  blank?: object;
  /** What goes under each event in `hooks`. The first event is the one before a tool. */
  groups(command: string[], onFailure: OnFailure): Record<string, object>;
  /** The tools that the first event must match, or the hook counts as broken. */
  guarded: string[];
  /** All else in a settings file that bears on whether our hook runs. */
  switches(settings: Record<string, unknown>, entries: HookEntry[]): unknown[];
  /** Why the hooks in `file` do not run, although it loads. */
  whyOff(file: string, project: string | undefined, entries: HookEntry[]): string | undefined;
  /** What the user has yet to do in the agent before it runs these entries. */
  stepLeft?(file: string, entries: HookEntry[]): string | undefined;
  /** Where it does not run, for a cause that we cannot read. */
  caveat?(file: string): string | undefined;
  /** A call that writes a new file, as the agent sends it. */
  trial(session: string, cwd: string, file: string, content: string): object;
}
