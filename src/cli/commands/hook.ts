import { resolve } from "node:path";
import { Argument, type Command, Option } from "commander";
import { messageOf } from "../../core/errors.js";
import type { ScanOptions } from "../../core/options.js";
import { flagsForLater } from "../../core/own-command.js";
import { failureOutput, isCheck, replyText, superviseWrite } from "../../features/hook/answer.js";
import { outputFor } from "../../features/hook/check.js";
import type { OnFailure } from "../../features/hook/install.js";
import type { SettingsScope } from "../../features/hook/layers.js";
import { type HookTask, triageCall } from "../../features/hook/triage.js";
import { MODEL, NO_MODEL, POLICY, RULES } from "../flags.js";
import { print, warn } from "../output.js";

type HookFlags = Pick<ScanOptions, "policy" | "rules" | "model">;
type CallFlags = HookFlags & { inProcess?: boolean; triaged?: Promise<HookTask | undefined> };
type EditFlags = HookFlags & { scope: SettingsScope; settings?: string; onFailure?: OnFailure };

const addHookFlags = (command: Command): Command =>
  command
    .option(...POLICY)
    .option(...RULES)
    .option(...MODEL)
    .option(...NO_MODEL);

export function define(command: Command): void {
  const scope = new Option("--scope <scope>", "whose settings: yours, the project's, or yours for this project");
  const onFailure = new Option(
    "--on-failure <action>",
    "what the agent does with a write or shell command when the hook cannot start",
  );
  const editor = (name: string, description: string): Command =>
    command
      .command(name)
      .description(description)
      .addArgument(new Argument("<agent>", "the agent").choices(["claude"]))
      .addOption(scope.choices(["user", "project", "local"]).default("user"))
      .option("--settings <file>", "edit this settings file instead");

  addHookFlags(editor("install", "add the hook to the agent's settings"))
    .addOption(onFailure.choices(["continue", "block"]).default("continue"))
    .action((_, flags: EditFlags) => editSettings(true, flags));
  editor("uninstall", "take the hook out of the agent's settings").action((_, flags: EditFlags) =>
    editSettings(false, flags),
  );
  addHookFlags(command.command("claude", { hidden: true }))
    .description("answer one Claude Code hook call, read as JSON from standard input")
    .addOption(new Option("--in-process", "check a write without starting a second process").hideHelp())
    .action((_, call: Command) => answerCall(call.optsWithGlobals()));
}

async function editSettings(install: boolean, flags: EditFlags): Promise<void> {
  // These need the schema library, which an agent's call should not wait for.
  const { installHook, uninstallHook } = await import("../../features/hook/install.js");
  const { settingsPath } = await import("../../features/hook/layers.js");
  const file = flags.settings === undefined ? settingsPath(flags.scope, process.cwd()) : resolve(flags.settings);
  if (!install) warn(uninstallHook(file) ? `removed the hook from ${file}` : `${file} holds no memsweep hook`);
  else if (!installHook(file, flagsForLater(flags), flags.onFailure)) warn(`the hook is already in ${file}`);
  else warn(`added the hook to ${file}. The hook never downloads the model, so run "memsweep doctor" once.`);
}

/** The status stays 0 after a failure too, since Claude Code reads the reply on no other. */
async function answerCall({ inProcess, triaged, ...flags }: CallFlags): Promise<void> {
  let task: HookTask | undefined;
  try {
    task = await (triaged ?? triageCall(process.argv.slice(2)));
    if (isCheck(task) && !inProcess) await print(superviseWrite(task, process.argv.slice(1)));
    // A download would keep the agent waiting.
    else if (task) await print(replyText(await outputFor(task, { ...flags, offline: true })));
  } catch (error) {
    warn(`the hook failed: ${messageOf(error)}`);
    await print(replyText(failureOutput(error, task)));
  }
}
