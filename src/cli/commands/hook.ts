import { resolve } from "node:path";
import { Argument, type Command, Option } from "commander";
import { messageOf } from "../../core/errors.js";
import type { ScanOptions } from "../../core/options.js";
import { flagsForLater } from "../../core/own-command.js";
import { failureOutput, replyText } from "../../features/hook/answer.js";
import { type Call, takeCall } from "../../features/hook/call.js";
import { outputFor } from "../../features/hook/check.js";
import { HOOK_AGENTS, type HookAgent } from "../../features/hook/homes.js";
import type * as Install from "../../features/hook/install.js";
import type { SettingsScope } from "../../features/hook/layers.js";
import type { OnFailure } from "../../features/hook/setups/types.js";
import { supervise } from "../../features/hook/supervise.js";
import { MODEL, NO_MODEL, POLICY, RULES } from "../flags.js";
import { print, warn } from "../output.js";

type HookFlags = Pick<ScanOptions, "policy" | "rules" | "model">;
type CallFlags = HookFlags & { inProcess?: boolean; triaged?: Promise<Call | undefined> };
type EditFlags = HookFlags & { scope: SettingsScope; settings?: string; onFailure?: OnFailure };
type Editor = typeof Install & { file: string };

const addHookFlags = (command: Command): Command =>
  command
    .option(...POLICY)
    .option(...RULES)
    .option(...MODEL)
    .option(...NO_MODEL);

export function define(command: Command): void {
  const scope = new Option(
    "--scope <scope>",
    "whose settings: yours, the project's, or (claude only) yours for this project",
  );
  const onFailure = new Option(
    "--on-failure <action>",
    "what the agent does with a write or shell command when the hook cannot start",
  );
  const editor = (name: string, description: string): Command =>
    command
      .command(name)
      .description(description)
      .addArgument(new Argument("<agent>", "the agent").choices(HOOK_AGENTS))
      .addOption(scope.choices(["user", "project", "local"]).default("user"))
      .option("--settings <file>", "edit this settings file instead");

  addHookFlags(editor("install", "add the hook to the agent's settings"))
    .addOption(onFailure.choices(["continue", "block"]).default("continue"))
    .action(install);
  editor("uninstall", "take the hook out of the agent's settings").action(uninstall);
  for (const agent of HOOK_AGENTS) {
    addHookFlags(command.command(agent, { hidden: true }))
      .description("answer one hook call of that agent, read as JSON from standard input")
      .addOption(new Option("--in-process", "check a call without starting a second process").hideHelp())
      .action((_, call: Command) => answerCall(agent, call.optsWithGlobals()));
  }
}

/** The editor needs the schema library, which an agent's call should not wait for. */
async function openEditor(agent: HookAgent, { scope, settings }: EditFlags): Promise<Editor> {
  const editor = await import("../../features/hook/install.js");
  const file = settings === undefined ? editor.hookFile(agent, scope, process.cwd()) : resolve(settings);
  return { ...editor, file };
}

async function install(agent: HookAgent, flags: EditFlags): Promise<void> {
  const { installHook, notesOn, file } = await openEditor(agent, flags);
  if (!installHook(file, flagsForLater(flags), flags.onFailure, agent)) warn(`the hook is already in ${file}`);
  else warn(`added the hook to ${file}. The hook never downloads the model, so run "memsweep doctor" once.`);
  for (const note of notesOn(file, agent)) warn(`${note}.`);
}

async function uninstall(agent: HookAgent, flags: EditFlags): Promise<void> {
  const { uninstallHook, file } = await openEditor(agent, flags);
  warn(uninstallHook(file, agent) ? `removed the hook from ${file}` : `${file} holds no memsweep hook`);
}

/** The status stays 0 after a failure too, since agents read the reply on no other. */
async function answerCall(agent: HookAgent, { inProcess, triaged, ...flags }: CallFlags): Promise<void> {
  const call = await (triaged ?? takeCall(agent, process.argv.slice(2)));
  if (!call) return;
  const { adapter, sent, input, task } = call;
  try {
    if (!task) throw call.error;
    if (task.kind !== "ask" && task.kind !== "start" && !inProcess) await print(supervise(sent, process.argv.slice(1)));
    // A download would keep the agent waiting.
    else await print(replyText(adapter, await outputFor(task, { ...flags, offline: true })));
  } catch (error) {
    warn(`the hook failed: ${messageOf(error)}`);
    await print(replyText(adapter, failureOutput(error, input)));
  }
}
