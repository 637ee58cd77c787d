import { Command, CommanderError } from "commander";
import { MemsweepError } from "../core/errors.js";
import { VERSION } from "../core/version.js";
import { fail, print } from "./output.js";

/** Every command, under the job that it does. `commands/NAME.ts` adds its flags and its action. */
const JOBS = {
  "Audit what agents load:": {
    scan: "audit folders or files for planted payloads",
    sweep: "audit every agent's user-level memory on this machine or a mounted copy",
    seal: "approve today's content, so that later additions show as untrusted",
  },
  "Act on a finding:": {
    quarantine: "take a report's findings out, into a vault",
    restore: "put back what quarantine took out",
    delete: "purge entries from the vault for good",
    accept: "silence findings until their text changes",
    vault: "list what is in the vault, or verify its log",
  },
  "Guard a repository or a machine:": {
    init: "write a starting policy from the repository's history, for you to review",
    hook: "check an agent's writes to its memory, rules and skills as they happen",
    schedule: "scan on a timer, and speak only when something changed",
    doctor: "check that the signatures, the model, provenance and each installed hook work",
    merge: "join the reports of many machines, or of a scan that was split with --shard",
  },
  "Tune detection, and tidy up:": {
    learn: "learn from your corrections, each only after it passes a test",
    eval: "score the current set-up on your own labelled cases",
    rules: "list the signatures, explain one, or check your own",
    garden: "list what agents could forget: duplicate, conflicting, stale, bloated and enforceable rules",
  },
};

const EXAMPLES = `Find instructions planted in what AI agents load at every start, trace them, and take them out.

  $ memsweep scan                        audit this folder
  $ memsweep sweep                       audit your agents' own memory
  $ memsweep scan --since origin/main    fail a change that adds a payload
  $ memsweep scan --output report.json   save the findings, and then
  $ memsweep quarantine report.json      take them out`;

const EXIT_STATUS = `
Exit status:
  0  complete, and nothing at the gate
  1  findings at the gate (see --fail-on)
  2  an error, or an incomplete scan with no such findings

"memsweep COMMAND --help" lists a command's flags.`;

interface CommandModule {
  /** Adds the flags, subcommands and action. An action throws to fail, or sets `process.exitCode`. */
  define(command: Command): void;
}

/** Only the commands that `isNeeded` picks get their flags, so that a run loads no other command's code. */
export async function buildProgram(isNeeded: (name: string) => boolean): Promise<Command> {
  const program = new Command("memsweep")
    .description(EXAMPLES)
    .version(VERSION)
    .enablePositionalOptions()
    .exitOverride()
    .configureOutput({ writeOut: (text) => void print(text), outputError: () => {} })
    .addHelpText("after", EXIT_STATUS);
  for (const [heading, commands] of Object.entries(JOBS)) {
    program.commandsGroup(heading);
    for (const [name, description] of Object.entries(commands)) {
      const command = program.command(name).description(description);
      if (isNeeded(name)) ((await import(`./commands/${name}.ts`)) as CommandModule).define(command);
    }
  }
  return program.helpCommand("help [command]", "show a command's flags");
}

/** `triaged` is the outcome of `takeCall`, if that has read standard input already. */
export async function runProgram(args: string[], triaged?: Promise<unknown>): Promise<void> {
  // Node's own status for a crash is 1, which here would mean "findings".
  process.on("uncaughtException", (error) => {
    fail(error);
    process.exit();
  });
  try {
    const named = args.find((word) => word !== "help" && word !== "--");
    const program = await buildProgram((name) => name === named);
    await program.setOptionValue("triaged", triaged).parseAsync(args, { from: "user" });
  } catch (error) {
    if (!(error instanceof CommanderError)) fail(error);
    else if (error.exitCode === 0) return;
    // With no command named, commander has already put the help on standard error.
    else if (error.code === "commander.help") process.exitCode = 2;
    else fail(new MemsweepError(error.message.replace(/^error: /, "").replace("\n(Did you", " (did you")));
  }
}
