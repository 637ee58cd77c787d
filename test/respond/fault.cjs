// Preloaded into the real command with `node --require`. It counts the calls that change the disk, and at the one
// that FAULT names it kills the process or fills the disk. With APPEND_TO it plays an agent that appends all along.
/* global require, module, process, console */
/* eslint-disable @typescript-eslint/no-require-imports */
const fs = require("node:fs");
const { syncBuiltinESMExports } = require("node:module");

const { FAULT, APPEND_TO, TALLY } = process.env;
const NEEDS_ROOM = ["openSync", "writeFileSync", "mkdirSync", "linkSync", "symlinkSync"];
const OTHERS = ["renameSync", "rmSync", "ftruncateSync", "fchmodSync", "chmodSync"];

function changesDisk(name, [path, flags]) {
  if (name === "openSync") return typeof flags === "number" && (flags & fs.constants.O_CREAT) !== 0;
  if (name === "mkdirSync" || name === "rmSync") return fs.existsSync(path) === (name === "rmSync");
  return true;
}

/** Gives a function that ends the fault and says whether it was reached. */
function inject(kind, at) {
  const reals = Object.fromEntries([...NEEDS_ROOM, ...OTHERS].map((name) => [name, fs[name]]));
  let calls = 0;
  let isNested = false;
  for (const name of [...NEEDS_ROOM, ...OTHERS]) {
    const real = reals[name];
    fs[name] = (...args) => {
      if (isNested || !changesDisk(name, args)) return real(...args);
      isNested = true;
      try {
        calls++;
        const fails = kind === "kill" ? calls === at : kind === "full" && calls >= at && NEEDS_ROOM.includes(name);
        // A write is torn in the middle, which is worse than being stopped before or after it.
        if (fails && calls === at && name === "writeFileSync") real(args[0], args[1].slice(0, args[1].length >> 1));
        if (fails && kind === "kill") process.kill(process.pid, "SIGKILL");
        if (fails) throw Object.assign(new Error("ENOSPC: no space left on device"), { code: "ENOSPC" });
        if (!APPEND_TO) return real(...args);
        // The agent opens the file before our call and writes after it, so across a rename it writes to the old file.
        const descriptor = fs.openSync(APPEND_TO, "a");
        try {
          return real(...args);
        } finally {
          fs.writeSync(descriptor, `- appended ${calls}\n`);
          fs.closeSync(descriptor);
          fs.appendFileSync(TALLY, `- appended ${calls}\n`);
        }
      } finally {
        isNested = false;
      }
    };
  }
  syncBuiltinESMExports();
  return () => {
    Object.assign(fs, reals);
    syncBuiltinESMExports();
    return calls >= at;
  };
}

// Only a power cut could tell, and waiting for the disk is much of a run's time.
fs.fsyncSync = () => {};
syncBuiltinESMExports();
if (FAULT) {
  const end = inject(FAULT.split(":")[0], Number(FAULT.split(":")[1]));
  process.on("exit", () => end() || console.error("the fault was not reached"));
}
module.exports = { inject };
