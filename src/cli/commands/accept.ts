import type { Command } from "commander";
import { accept, type AcceptOptions } from "../../policy/accept.js";
import { warn } from "../output.js";

export function define(command: Command): void {
  command
    .argument("<id...>", "the finding's id, as the report gives it")
    .requiredOption("--reason <text>", "why it is harmless")
    .option("--until <date>", "the last day on which this holds, as YYYY-MM-DD")
    .option("--policy <file>", "the policy to add it to; default your own")
    .action(async (ids: string[], flags: Omit<AcceptOptions, "cwd">) => {
      for (const line of await accept(ids, { ...flags, cwd: process.cwd() })) warn(line);
    });
}
