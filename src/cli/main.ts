#!/usr/bin/env node
// An agent waits for the hook before each tool call. Most calls do not concern it, and end before the program loads.
async function main(args: string[]): Promise<void> {
  const [name, verb, ...flags] = args;
  const isAgent = verb === "claude" || verb === "codex" || verb === "gemini" || verb === "copilot";
  const isHookCall = name === "hook" && isAgent && !flags.includes("--help") && !flags.includes("-h");
  const triaged = isHookCall
    ? import("../features/hook/call.js").then((hook) => hook.takeCall(verb, flags))
    : undefined;
  if (triaged && !(await triaged)) return;
  const { runProgram } = await (name === "scan" ? import("./scan-program.js") : import("./program.js"));
  await runProgram(args, triaged);
}

if (process.env.MEMSWEEP_DEBUG) process.setSourceMapsEnabled(true);

main(process.argv.slice(2)).catch((error: Error) => {
  // A damaged installation must not end with Node's own status 1, which means "findings".
  console.error(`memsweep: cannot start: ${error.message.split("\n")[0]}`);
  process.exitCode = 2;
});
