#!/usr/bin/env node
import { COMMAND_NAMES, loadCommand } from "./command.js";
import { fail } from "./fail.js";

// Node's own status for a crash is 1, which here would mean "findings".
process.on("uncaughtException", (error) => void fail(error).finally(() => process.exit()));

const args = process.argv.slice(2);
const [name = "", ...rest] = args;
const isNamed = COMMAND_NAMES.includes(name);

try {
  const handled = isNamed && (await (await loadCommand(name)).fastPath?.(rest));
  if (!handled) await (await import("./program.js")).runProgram(isNamed ? [name] : COMMAND_NAMES, args);
} catch (error) {
  await fail(error);
}
