// Writes docs/reference/flags.md from the program that `--help` describes.
import type { Command } from "commander";
import { buildProgram } from "../../src/cli/program.js";
import { code, table, writePage } from "./page.js";

const HIDDEN = "Not listed by `--help`.";

const sentence = (text: string): string => `${text.charAt(0).toUpperCase()}${text.slice(1)}.`;

function* sectionsOf(command: Command, depth: number): Generator<string> {
  const help = command.createHelp();
  const usage = help.commandUsage(command);
  const isHidden = !help.visibleCommands(command.parent!).includes(command);
  const rows = [
    ...command.registeredArguments.map((one) => [help.argumentTerm(one), help.argumentDescription(one)] as const),
    ...command.options.map((one) => [one.flags, help.optionDescription(one), one.hidden] as const),
  ].map(([term, text, hidden]) => [code([term]), hidden ? `${text}. ${HIDDEN}` : text]);

  yield `${"#".repeat(depth)} ${usage.replace(/^memsweep | [[<].*/g, "")}`;
  yield [sentence(command.description()), ...(isHidden ? [HIDDEN] : [])].join(" ");
  if (command.commands.length === 0) yield code([usage]);
  if (rows.length > 0) yield table(["Argument or flag", "Meaning"], rows);
  for (const subcommand of command.commands) yield* sectionsOf(subcommand, depth + 1);
}

const { commands } = await buildProgram(() => true);
await writePage("flags", ["# Commands and flags", ...commands.flatMap((command) => [...sectionsOf(command, 2)])]);
