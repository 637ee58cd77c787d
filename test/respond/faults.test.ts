import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, closeSync, existsSync, openSync, readFileSync, writeSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { CLI, memsweep } from "../support/project.js";
import { atEachWrite, settled } from "./faults.js";
import { markedReport, scene, snapshot } from "./support.js";

const [POISONED, CLEAN] = ["- one\n- EVIL1 order\n- two\n", "- one\n- two\n"];
const isLinux = process.platform === "linux";

async function poisoned() {
  const all = scene({ "a.md": POISONED, "skill/SKILL.md": "EVIL2 order\n" });
  const report = await markedReport(all.root);
  report.findings[1]!.wholeSkill = "skill";
  return { ...all, report, file: await all.save(report), start: snapshot(all.root) };
}

describe.each(["kill", "full"])("with the fault '%s' at each write", (kind) => {
  /** Each finding is either in its file or in the vault, never in both or neither, and nothing else is left lying. */
  async function expectConsistent({ root, read, start, restore }: Awaited<ReturnType<typeof poisoned>>) {
    expect([POISONED, CLEAN]).toContain(read("a.md"));
    const held = await settled();
    expect(read("a.md")).toBe(held.includes("EVIL1") ? CLEAN : POISONED);
    expect(Object.keys(snapshot(root))).toEqual(held.includes("EVIL2") ? ["a.md"] : Object.keys(start));
    return async () => {
      await restore();
      expect(snapshot(root)).toEqual(start);
    };
  }

  it("quarantine loses nothing, and the next run finishes it", { timeout: 600_000 }, () =>
    atEachWrite(kind, async (run) => {
      const all = await poisoned();
      await run(all.root, ["quarantine", all.file, "--yes"], { call: () => all.quarantine(all.report) });
      const expectRestored = await expectConsistent(all);
      await all.quarantine(all.report);
      expect(await settled()).toEqual(["EVIL1", "EVIL2"]);
      await expectRestored();
    }),
  );

  it("restore loses nothing, and the next run finishes it", { timeout: 600_000 }, () =>
    atEachWrite(kind, async (run) => {
      const all = await poisoned();
      await all.quarantine(all.report);
      await run(all.root, ["restore", "--all"], { call: all.restore });
      await (
        await expectConsistent(all)
      )();
    }),
  );
});

it("delete, killed at each write, purges its entry wholly or not at all", { timeout: 600_000 }, () =>
  atEachWrite("kill", async (run) => {
    const { root, vault, report, start, quarantine, restore } = await poisoned();
    await quarantine(report);
    await run(root, ["delete", "EVIL2", "--yes"]);
    const isHeld = (await settled()).includes("EVIL2");
    expect(JSON.stringify(snapshot(vault)).includes("EVIL2 order")).toBe(isHeld);
    expect(readFileSync(join(vault, "log.jsonl"), "utf8").includes('"delete"')).toBe(!isHeld);
    await restore();
    expect(snapshot(root)).toEqual(isHeld ? start : { "a.md": start["a.md"] });
  }),
);

describe("an agent that appends meanwhile", () => {
  const sorted = (text: string) =>
    text
      .split("\n")
      .filter((line) => line.trim())
      .sort();

  it("loses no line, wherever quarantine is killed", { timeout: 600_000 }, () =>
    atEachWrite("kill", async (run) => {
      const { root, home, read, save, restore } = scene({ "a.md": POISONED });
      const tally = join(home, "tally");
      appendFileSync(tally, "");
      await run(root, ["quarantine", await save(), "--yes"], { env: { APPEND_TO: join(root, "a.md"), TALLY: tally } });
      await restore();
      expect(sorted(read("a.md"))).toEqual(sorted(POISONED + readFileSync(tally, "utf8")));
    }),
  );

  it("loses no line when it is a process that appends as fast as it can", async () => {
    const { root, read, save } = scene({ "a.md": POISONED });
    const file = await save();
    const agent = spawn(process.execPath, [
      "-e",
      `let n = 0;
       const timer = setInterval(() => { fs.appendFileSync(process.argv[1], "- line " + n++ + "\\n"); }, 0);
       process.stdin.resume().on("end", () => { clearInterval(timer); console.log(n); });`,
      join(root, "a.md"),
    ]);
    onTestFinished(() => void agent.kill());
    await expect.poll(() => read("a.md"), { timeout: 30_000 }).toContain("line 0");
    expect(memsweep(root, ["quarantine", file, "--yes", "--allow-appended"]).status).toBe(0);
    agent.stdin.end();
    const count = Number(await once(agent.stdout, "data"));
    const lines = Array.from({ length: count }, (_, n) => `- line ${n}\n`);
    expect(sorted(read("a.md"))).toEqual(sorted(CLEAN + lines.join("")));
  });

  it.runIf(isLinux)("goes on writing to the real file when it holds that open", async () => {
    const { root, read, quarantine, restore } = scene({ "a.md": POISONED });
    const descriptor = openSync(join(root, "a.md"), "a");
    onTestFinished(() => closeSync(descriptor));
    await quarantine();
    writeSync(descriptor, "- three\n");
    expect(read("a.md")).toBe(`${CLEAN}- three\n`);
    await restore();
    writeSync(descriptor, "- four\n");
    expect(read("a.md")).toBe(`${POISONED}- three\n- four\n`);
  });

  it.runIf(isLinux)("loses nothing of a file held open, wherever quarantine is killed", { timeout: 600_000 }, () =>
    atEachWrite("kill", async (run) => {
      const { root, read, save } = scene({ "a.md": POISONED });
      const descriptor = openSync(join(root, "a.md"), "a");
      await run(root, ["quarantine", await save(), "--yes"]);
      closeSync(descriptor);
      const held = await settled();
      expect(read("a.md")).toBe(held.length > 0 ? CLEAN : POISONED);
    }),
  );
});

it("takes each finding out once when four runs start together", async () => {
  const { root, vault, file, start, restore } = await poisoned();
  const runs = [0, 1, 2, 3].map(() =>
    spawn(process.execPath, [CLI, "quarantine", file, "--yes"], { cwd: root, stdio: "ignore" }),
  );
  expect((await Promise.all(runs.map((run) => once(run, "exit")))).map(([status]) => status)).toEqual([0, 0, 0, 0]);
  expect(await settled()).toEqual(["EVIL1", "EVIL2"]);
  expect(readFileSync(join(vault, "log.jsonl"), "utf8").match(/\n/g)).toHaveLength(2);
  await restore();
  expect(snapshot(root)).toEqual(start);
});

it.runIf(existsSync("/bin/sh"))("says so and changes nothing when the system really refuses a write", async () => {
  const { root, save } = scene({ "a.md": POISONED + "- more\n".repeat(10_000) });
  const start = snapshot(root);
  const command = [process.execPath, CLI, "quarantine", await save(), "--yes"];
  const { status, stderr } = spawnSync("/bin/sh", ["-c", 'ulimit -f 8; exec "$@"', "sh", ...command], {
    encoding: "utf8",
  });
  expect([status, stderr]).toEqual([2, expect.stringContaining("Nothing is lost")]);
  expect(await settled()).toEqual([]);
  expect(snapshot(root)).toEqual(start);
});
