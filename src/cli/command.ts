import type { Command } from "commander";

/** The job under which `--help` lists a command. */
export type Group = "main" | "trust" | "respond" | "watch" | "improve";

/**
 * What a file in `commands/` exports. The file's name is the command's name.
 * `--help` loads every such file, so each imports its real work inside its action, and commander only as a type.
 */
export interface CommandModule {
  group: Group;
  /** Adds the description, flags, subcommands and action. An action throws to fail, or sets `process.exitCode`. */
  define(command: Command): void;
  /** Runs before commander is loaded, with the arguments after the name. `true` means that the call is dealt with. */
  fastPath?(args: string[]): boolean | Promise<boolean>;
}

/** The build fills this in from the files in `commands/`. */
declare const BUILT_COMMANDS: string[];
export const COMMAND_NAMES = BUILT_COMMANDS;

export function loadCommand(name: string): Promise<CommandModule> {
  return import(`./commands/${name}.ts`);
}
