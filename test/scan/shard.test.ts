import { execFileSync, spawnSync } from "node:child_process";
import { chmodSync, existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parse, parseAllDocuments } from "yaml";
import { packagePath } from "../../src/core/paths.js";
import { needs } from "../provenance/support.js";
import { CLI, memsweep, project, writeFiles } from "../support/project.js";
import { FILES, user } from "./support.js";

const WORKFLOW = packagePath("examples", "github-sharded-scan.yml");
const JOB = packagePath("examples", "kubernetes-indexed-job.yaml");
const VALIDATE = join(process.env.MEMSWEEP_TEST_WATCH ?? "/opt/memsweep-watch", "venv/bin/kubernetes-validate");

function shard(root: string, part: string, flags: string[] = []) {
  const output = join(project(), "report.json");
  user().scan(root, ["--no-model", "--shard", part, "--output", output, ...flags]);
  return output;
}

test("merged shards are the report of one run, with untrusted orders and two clones", () => {
  const root = project();
  for (const clone of ["one", "two"]) {
    writeFiles(join(root, clone), FILES);
    const git = (...args: string[]) =>
      execFileSync("git", ["-c", "user.name=A", "-c", "user.email=a@example.net", ...args], { cwd: join(root, clone) });
    git("init", "-q");
    git("add", ".");
    git("commit", "-qm", "Add");
  }
  const flags = ["--policy", join(project({ "p.json": '{"trust":{"authors":["*@example.com"]}}' }), "p.json")];
  const whole = user().scan(root, ["--no-model", ...flags]);
  expect(whole.json().copies.length).toBeGreaterThan(1);
  const parts = ["3/3", "1/3", "2/3"].map((part) => shard(root, part, flags));
  for (const part of parts) expect(JSON.parse(readFileSync(part, "utf8")).scanned.length).toBeLessThan(24);
  const merged = memsweep(root, ["merge", ...parts, "--format", "json"]);
  expect([merged.status, merged.json()]).toEqual([1, { ...whole.json(), time: expect.any(String) }]);
});

test("merge refuses anything but every shard of one scan, once", () => {
  const root = project(FILES);
  const first = shard(root, "1/2");
  const whole = join(project({ "whole.json": user().scan(root, ["--no-model"]).stdout }), "whole.json");
  const faults: [string[], RegExp][] = [
    [[], /no report was given for shard 2\/2/],
    [[first], /are both shard 1\/2/],
    [[shard(root, "2/3")], /is one of 3 shards/],
    [[shard(root, "2/2", ["--deep"])], /other rules/],
    [
      [shard(root, "2/2", ["--policy", join(project({ "p.json": '{"trust":{"authors":[]}}' }), "p.json")])],
      /other rules/,
    ],
    [[shard(root, "2/2", ["p1"])], /covers other files/],
    [[shard(root, "2/2"), first], /are both shard 1\/2/],
  ];
  for (const [others, message] of faults) {
    expect(memsweep(root, ["merge", first, ...others])).toMatchObject({
      status: 2,
      stdout: "",
      stderr: expect.stringMatching(message),
    });
  }
  const mixed = memsweep(root, ["merge", first, whole, "--fail-on", "never"]);
  expect([mixed.status, mixed.stdout]).toEqual([2, expect.stringContaining("no report was given for shard 2/2")]);
});

test.each(["0/2", "3/2", "2"])("--shard %s is refused", (part) => {
  expect(user().scan(project(), ["--shard", part])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("I/N"),
  });
});

test("the workflow passes actionlint", (context) => {
  needs("actionlint", context);
  expect(spawnSync("actionlint", [WORKFLOW], { encoding: "utf8" })).toMatchObject({ status: 0, stdout: "" });
});

test("the Indexed Job passes kubernetes-validate", ({ skip }) => {
  if (!existsSync(VALIDATE) && !process.env.CI) skip("kubernetes-validate is missing; run .ci/setup/watch.sh");
  const { status, stdout } = spawnSync(VALIDATE, ["--strict", JOB], { encoding: "utf8" });
  expect([status, stdout.match(/passed for resource job/g)?.length]).toEqual([0, 2]);
});

test("both recipes' commands run, and gate on the merge", () => {
  const [root, reports] = [project(FILES), project()];
  const bin = project({ memsweep: `#!/bin/sh\nexec "${process.execPath}" "${CLI}" "$@"\n` });
  chmodSync(join(bin, "memsweep"), 0o755);
  const env = {
    ...process.env,
    PATH: `${bin}:${process.env.PATH}`,
    RUNNER_TEMP: reports,
    REPORTS: reports,
    SHARDS: "2",
  };
  const run = (script: string, more = {}) =>
    spawnSync("sh", ["-ec", script], { cwd: root, env: { ...env, ...more } }).status;

  const { jobs } = parse(readFileSync(WORKFLOW, "utf8"));
  const [scan, merge] = [jobs.scan.steps.at(-2).run, jobs.merge.steps.at(-1).run];
  expect([run(scan, { SHARD: "1" }), run(merge), run(scan, { SHARD: "2" }), run(merge)]).toEqual([0, 2, 0, 1]);

  rmSync(join(reports, "shard-2.json"));
  const [, indexed, last] = parseAllDocuments(readFileSync(JOB, "utf8")).map(
    (document) => document.toJS().spec.template?.spec.containers[0].args[0],
  );
  expect([run(indexed, { JOB_COMPLETION_INDEX: "0" }), run(indexed, { JOB_COMPLETION_INDEX: "1" }), run(last)]).toEqual(
    [0, 0, 1],
  );
});
