#!/usr/bin/env node
if (process.env.MEMSWEEP_DEBUG) process.setSourceMapsEnabled(true);

// An agent waits for the hook before each tool call. Most calls do not concern it, and end before the program loads.
const args = process.argv.slice(2);
const [name, verb, ...flags] = args;
const isHookCall = name === "hook" && verb === "claude" && !flags.includes("--help") && !flags.includes("-h");

const triaged = isHookCall ? import("../features/hook/triage.js").then((hook) => hook.triageCall(flags)) : undefined;
// If the triage fails, the program says so.
if (!triaged || (await triaged.catch(() => true))) {
  // A damaged installation must not end with status 1, which means "findings".
  await import("./program.js").then(
    ({ runProgram }) => runProgram(args, triaged),
    (error: Error) => {
      console.error(`memsweep: cannot start: ${error.message}`);
      process.exitCode = 2;
    },
  );
}
