import type { Command } from "commander";
import type { Group } from "../command.js";

export const group: Group = "trust";

interface Flags {
  reason: string;
  until?: string;
  policy?: string;
}

export function define(command: Command): void {
  command
    .description("silence one finding until its text changes")
    .argument("<id...>", "the finding's id, as the report gives it")
    .requiredOption("--reason <text>", "why it is harmless")
    .option("--until <date>", "the last day on which this holds, as YYYY-MM-DD")
    .option("--policy <file>", "the policy to add it to; default your own")
    .action(async (ids: string[], flags: Flags) => {
      const { accept } = await import("../../policy/accept.js");
      const { warn } = await import("../output.js");
      for (const line of await accept(ids, { ...flags, cwd: process.cwd() })) warn(line);
    });
}
