import { Command, CommanderError } from "commander";
import { MemsweepError } from "../core/errors.js";
import { VERSION } from "../core/version.js";
import { type Group, loadCommand } from "./command.js";
import { print } from "./output.js";

const HEADINGS: Record<Group, string> = {
  main: "Main commands:",
  trust: "Say what is trusted:",
  respond: "Respond to an incident:",
  watch: "Keep watch:",
  improve: "Inspect and improve:",
};
const MAIN_ORDER = ["scan", "sweep", "seal", "quarantine", "restore", "delete"];

const EXIT_STATUS = `
Exit status:
  0  complete, and nothing at the gate
  1  findings at the gate (see --fail-on)
  2  an error, or an incomplete scan with no such findings

Start with "memsweep scan". "memsweep COMMAND --help" lists a command's flags.`;

async function buildProgram(names: string[]): Promise<Command> {
  const program = new Command("memsweep")
    .description("Find instructions planted in what AI agents load at every start, trace them, and take them out.")
    .version(VERSION)
    .enablePositionalOptions()
    .exitOverride()
    .configureOutput({ writeOut: (text) => void print(text), outputError: () => {} })
    .addHelpText("after", EXIT_STATUS);

  const ordered = new Set([...MAIN_ORDER.filter((name) => names.includes(name)), ...names]);
  const commands = await Promise.all([...ordered].map(async (name) => ({ name, module: await loadCommand(name) })));
  for (const [group, heading] of Object.entries(HEADINGS)) {
    for (const { name, module } of commands) {
      if (group !== (MAIN_ORDER.includes(name) ? "main" : module.group)) continue;
      module.define(program.command(name).helpGroup(heading));
    }
  }
  return program.commandsGroup(HEADINGS.improve).helpCommand("help [command]", "show a command's flags");
}

export async function runProgram(names: string[], args: string[]): Promise<void> {
  const program = await buildProgram(names);
  try {
    await program.parseAsync(args, { from: "user" });
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    if (error.exitCode === 0) return;
    // With no command named, commander has already put the help on standard error.
    if (error.code === "commander.help") process.exitCode = 2;
    else throw new MemsweepError(error.message.replace(/^error: /, "").replace("\n(Did you", " (did you"));
  }
}
