// An agent waits for this file before each of its tool calls, so it loads only what tells whether a call concerns us.
import { createRequire } from "node:module";
import { resolve } from "node:path";
import type { Command } from "commander";
import type { ScanOptions } from "../../core/options.js";
import type { OnFailure } from "../../features/hook/install.js";
import type { Scope } from "../../features/hook/layers.js";
import type { Task } from "../../features/hook/triage.js";
import type { Group } from "../command.js";

export const group: Group = "watch";

type Flags = Pick<ScanOptions, "policy" | "rules" | "model">;

/** What `fastPath` read from standard input and left for the action. */
let task: Task | undefined;

export async function fastPath([name, ...flags]: string[]): Promise<boolean> {
  if (name !== "claude" || flags.includes("--help") || flags.includes("-h")) return false;
  try {
    // The build makes one CommonJS file of it, which loads in a fraction of the time that its modules would take.
    const { triageCall } = createRequire(import.meta.url)(
      "../hook-triage.cjs",
    ) as typeof import("../../features/hook/triage.js");
    task = await triageCall(flags);
  } catch (error) {
    await (await import("../../features/hook/answer.js")).admitFailure(error);
  }
  return !task;
}

function addHookFlags(command: Command): Command {
  return command
    .option("--policy <file>", "the policy that says what is trusted and accepted")
    .option("--rules <path>", "also use these signatures (repeatable)", (path, earlier: string[] = []) => [
      ...earlier,
      path,
    ])
    .option("--model <name>", "another embedding model: a hub name or a folder")
    .option("--no-model", "check without the embedding model");
}

function settingsCommand(parent: Command, name: string, description: string): Command {
  const scope = parent.createOption(
    "--scope <scope>",
    "whose settings: yours, the project's, or yours for this project",
  );
  return parent
    .command(name)
    .description(description)
    .addArgument(parent.createArgument("<agent>", "the agent").choices(["claude"]))
    .addOption(scope.choices(["user", "project", "local"]).default("user"))
    .option("--settings <file>", "edit this settings file instead");
}

type EditFlags = Flags & { scope: Scope; settings?: string; onFailure?: OnFailure };

async function editSettings(install: boolean, flags: EditFlags): Promise<void> {
  const [{ installHook, uninstallHook }, { settingsPath }, { flagsFor }, { warn }] = await Promise.all([
    import("../../features/hook/install.js"),
    import("../../features/hook/layers.js"),
    import("../../core/own-command.js"),
    import("../output.js"),
  ]);
  const file = flags.settings === undefined ? settingsPath(flags.scope, process.cwd()) : resolve(flags.settings);
  if (!install) warn(uninstallHook(file) ? `removed the hook from ${file}` : `${file} holds no memsweep hook`);
  else if (!installHook(file, flagsFor(flags), flags.onFailure)) warn(`the hook is already in ${file}`);
  else warn(`added the hook to ${file}. The hook never downloads the model, so run "memsweep doctor" once.`);
}

export function define(command: Command): void {
  command.description("check an agent's writes to its memory, rules and skills before they happen");
  addHookFlags(command.command("claude"))
    .description("answer one Claude Code hook call, read as JSON from standard input")
    .addOption(command.createOption("--in-process").hideHelp())
    .action(async ({ inProcess, ...flags }: Flags & { inProcess?: boolean }) => {
      if (!task) return;
      if (task.kind === "write" && !inProcess) {
        return (await import("../../features/hook/supervise.js")).superviseWrite(task, process.argv.slice(1));
      }
      // A download would keep the agent waiting.
      await (await import("../../features/hook/answer.js")).answer(task, { ...flags, offline: true });
    });
  const onFailure = command.createOption(
    "--on-failure <action>",
    "what the agent does with a write or shell command when the hook cannot start",
  );
  addHookFlags(settingsCommand(command, "install", "add the hook to the agent's settings"))
    .addOption(onFailure.choices(["continue", "block"]).default("continue"))
    .action((_, flags) => editSettings(true, flags));
  settingsCommand(command, "uninstall", "take the hook out of the agent's settings").action((_, flags) =>
    editSettings(false, flags),
  );
}
