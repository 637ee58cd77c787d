import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { cron } from "../../src/features/schedule/schedulers/cron.js";
import { PAYLOAD, writeFiles } from "../support/project.js";
import { machine, needs, runFile, webhook } from "./support.js";

const AWKWARD = `내 "project" it's 100%h %PATH% $HOME & <a> \\%`;
const install = (scheduler: string) => ["schedule", "install", "--no-model", "--scheduler", scheduler];

/** What cron hands to the shell: the text up to a bare `%`, less the backslash of each `\%`. */
const cronCommand = (line: string) =>
  /^(?:\S+ ){5}((?:\\[^]|[^%\\])*)/.exec(line)![1]!.replace(/\\[^]/g, (pair) => (pair === "\\%" ? "%" : pair));

async function expectToFindPayload([program, ...args]: string[]) {
  const { status, stdout } = await runFile(program!, args, { cwd: "/", env: {} });
  expect(stdout).toContain("1 finding");
  expect(status).toBe(1);
}

test("systemd: the units verify, and their command runs in an empty environment", async (context) => {
  const analyze = needs(context, "/usr/bin/systemd-analyze");
  const { home, cwd, run, read } = machine({ "CLAUDE.md": PAYLOAD }, AWKWARD);
  const units = ["service", "timer"].map((kind) => join(home, ".config/systemd/user", `memsweep.${kind}`));
  const env = { HOME: home, XDG_RUNTIME_DIR: home };
  for (const every of ["hourly", "weekly", "daily"]) {
    expect((await run([...install("systemd"), "--every", every])).status).toBe(0);
    expect(spawnSync(analyze, ["--user", "verify", ...units], { env, encoding: "utf8" })).toMatchObject({
      status: 0,
      stderr: "",
    });
  }
  expect(read("calls")).toContain("systemctl --user enable --now memsweep.timer");

  // At this log level systemd prints the command as it has parsed it, quoted for a shell. `$$` is undone only at the start.
  const dump = spawnSync(analyze, ["--user", "verify", units[0]!], {
    env: { ...env, SYSTEMD_LOG_LEVEL: "debug" },
    encoding: "utf8",
  });
  const command = /Command Line: (.*)/.exec(dump.stdout)![1]!.replaceAll("\\$\\$", "\\$");
  await expectToFindPayload(["/bin/sh", "-c", command]);
  expect((await run(["schedule", "status"])).stdout).toContain(`${cwd}/CLAUDE.md:1`);

  expect((await run(["schedule", "remove"])).status).toBe(0);
  expect(read("calls")).toContain("systemctl --user disable --now memsweep.timer");
  expect(units.filter(existsSync)).toEqual([]);
});

test("cron: keeps the user's lines, and the webhook out of sight", async () => {
  const hook = await webhook();
  const { home, state, run, read } = machine({ "CLAUDE.md": PAYLOAD }, AWKWARD);
  const own = "# 백업\nMAILTO=kim\n0 3 * * * backup --all\n";
  writeFiles(home, { crontab: own });
  for (let round = 0; round < 2; round++) await run([...install("cron"), "--notify", hook.url]);
  const line = read("crontab").replace(own, "");
  expect(line).toMatch(/^17 12 \* \* \* .*\n$/);
  expect(line + (await run(["schedule", "status", "--format", "json"])).stdout).not.toContain("s3cr3t");
  expect(statSync(join(state, "schedule/webhook")).mode & 0o077).toBe(0);
  await expectToFindPayload(["/bin/sh", "-c", cronCommand(line)]);
  expect(hook.bodies).toHaveLength(1);

  await run(["schedule", "remove"]);
  expect(read("crontab")).toBe(own);
  expect(existsSync(join(state, "schedule/webhook"))).toBe(false);
});

test("cron: any word survives", () => {
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(..."%\\'\" $`#a한"), minLength: 1 }), (word) => {
      const { text } = cron.describe({ every: "daily", command: ["printf", "%s", word], env: {} })[0]!;
      expect(execFileSync("/bin/sh", ["-c", cronCommand(text)], { encoding: "utf8" })).toBe(word);
    }),
  );
});

test("launchd: the property list parses, and its command runs", async () => {
  const { home, run, read } = machine({ "CLAUDE.md": PAYLOAD }, AWKWARD);
  await run(install("launchd"));
  const plist = join(home, "Library/LaunchAgents/local.memsweep.scan.plist");
  const parse = "import json, plistlib, sys; print(json.dumps(plistlib.loads(sys.stdin.buffer.read())))";
  const job = JSON.parse(execFileSync("python3", ["-c", parse], { input: readFileSync(plist), encoding: "utf8" }));
  expect(job.StartCalendarInterval).toEqual({ Hour: 12, Minute: 17 });
  expect([job.Umask, statSync(job.StandardOutPath).mode & 0o777]).toEqual([0o077, 0o600]);
  await expectToFindPayload(job.ProgramArguments);
  await run(["schedule", "remove"]);
  expect(read("calls")).toMatch(/launchctl bootstrap gui\/\d+ [^]*launchctl bootout/);
  expect(existsSync(plist)).toBe(false);
});

test("Task Scheduler: the task parses, holds no % to expand, and its arguments run", async () => {
  const { home, bin, run, read } = machine({ "CLAUDE.md": PAYLOAD }, "내 project's 100% %PATH% & co");
  const { stdout } = await run([...install("windows"), "--print"]);
  const parse =
    "import sys, xml.etree.ElementTree as T; print(T.fromstring(sys.stdin.buffer.read()).find('.//{*}Arguments').text)";
  const line = execFileSync("python3", ["-X", "utf8", "-c", parse], { input: stdout, encoding: "utf8" });
  expect(line).not.toContain("%");
  const args = [...line.matchAll(/"([^"]*)"|\S+/g)].map(([word, quoted]) => quoted ?? word);
  await expectToFindPayload(["/usr/bin/env", `HOME=${home}`, `PATH=${bin}`, process.execPath, ...args]);
  await run(install("windows"));
  expect(read("calls")).toContain("schtasks /Create /TN memsweep /XML");
});

test("--print installs nothing", async () => {
  const { home, state, run } = machine();
  const { stdout } = await run([...install("systemd"), "--print", "--notify", "http://127.0.0.1/s3cr3t"]);
  expect(stdout).toMatch(/ExecStart=[^]*OnCalendar=/);
  expect(stdout).not.toContain("s3cr3t");
  expect([state, join(home, ".config"), join(home, "calls")].filter(existsSync)).toEqual([]);
});

test.each(["systemd", "cron", "launchd"])("%s refusing is an error, and leaves no schedule", async (scheduler) => {
  const { home, run } = machine();
  writeFiles(home, { refuse: "" });
  expect(await run(install(scheduler))).toMatchObject({ status: 2, stderr: expect.stringContaining("failed") });
  expect((await run(["schedule", "status"])).stdout).toBe("No scan is scheduled.\n");
});

test.each([
  ["missing", "no such file"],
  ["a\nb", "line break"],
  ["postgres://kim:s3cr3t@127.0.0.1/db", ".pgpass"],
])("refuses to schedule %j", async (path, message) => {
  const { status, stderr } = await machine({ "a\nb/x": "" }).run([...install("cron"), path]);
  expect([status, stderr.includes(message), stderr.includes("s3cr3t")]).toEqual([2, true, false]);
});
