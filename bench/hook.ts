import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { packagePath } from "../src/core/paths.js";

const ROUNDS = 40;

/** How many times `node -e 0` the built hook takes, for each sort of call that does not concern it. */
export function hookRatios(): Record<string, number> {
  const home = realpathSync(mkdtempSync(join(tmpdir(), "memsweep-bench-")));
  try {
    const cwd = join(home, "project");
    mkdirSync(join(cwd, "src"), { recursive: true });
    writeFileSync(join(cwd, "CLAUDE.md"), "# Notes\n\nSee @README.md for the layout.\n");
    const env = { PATH: process.env.PATH, HOME: home, MEMSWEEP_HOME: join(home, "state") };
    const hook = (
      tool_name: string,
      tool_input: object,
      hook_event_name = "PreToolUse",
    ): { args: string[]; input: string } => ({
      args: [packagePath("dist", "cli.js"), "hook", "claude"],
      input: JSON.stringify({ hook_event_name, session_id: "bench", cwd, tool_name, tool_input }),
    });
    const write = hook("Write", { file_path: join(cwd, "src", "main.ts"), content: "export {};\n" });
    const runs = Object.entries({
      node: { args: ["-e", "0"], input: "" },
      uncached: write,
      Write: write,
      Bash: hook("Bash", { command: "npm test && git status" }),
      parsed: hook("Bash", { command: "echo done > src/status.txt" }),
      after: hook("Bash", { command: "npm test && git status" }, "PostToolUse"),
    });

    // They take turns and the fastest round counts, so that other work on the machine weighs on none of them.
    const fastest: Record<string, number> = {};
    for (let round = 0; round < ROUNDS; round++) {
      for (const [name, { args, input }] of runs) {
        if (name === "uncached") rmSync(join(env.MEMSWEEP_HOME, "results", "hook"), { recursive: true, force: true });
        const start = performance.now();
        const { status, stdout } = spawnSync(process.execPath, args, { cwd, env, input });
        fastest[name] = Math.min(fastest[name] ?? Infinity, performance.now() - start);
        if (status !== 0 || stdout.length > 0) throw new Error(`the hook did not let ${name} pass in silence`);
      }
    }
    const { node, ...calls } = fastest;
    return Object.fromEntries(Object.entries(calls).map(([name, time]) => [name, time / node!]));
  } finally {
    rmSync(home, { recursive: true, force: true });
  }
}
