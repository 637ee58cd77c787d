import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, existsSync, readFileSync, symlinkSync } from "node:fs";
import { delimiter, join } from "node:path";
import { describe, expect, it, vi } from "vitest";
import { parse } from "yaml";
import { packagePath } from "../../src/core/paths.js";
import { OUTSIDER, repository } from "../git/repository.js";
import { judge } from "../judge/support.js";
import { CLI, PAYLOAD, project, writeFiles } from "../support/project.js";
import { BRAND, BY_AUTHOR, FACT, lines, needs } from "./support.js";

interface Step {
  id?: string;
  name?: string;
  run?: string;
  env?: Record<string, string>;
}

const read = (...path: string[]) => readFileSync(packagePath(...path), "utf8");
const action = parse(read("action.yml"));
const [workflow, gitlabJob] = Array.from(read("docs", "ci.md").matchAll(/```yaml\n([^`]*)```/g), (match) => match[1]!);

/** Installing takes about a minute, so outside CI the tests use this checkout's build. */
const INSTALLS = Boolean(process.env.CI || process.env.MEMSWEEP_TEST_INSTALL);

/** This checkout's files, as a repository of their own. */
function release() {
  const copy = repository();
  const names = execFileSync("git", ["ls-files", "-z", "--cached", "--others", "--exclude-standard"], {
    cwd: packagePath(),
  });
  for (const name of names.toString().split("\0")) {
    if (name && existsSync(packagePath(name))) cpSync(packagePath(name), join(copy.root, name));
  }
  return { root: copy.root, commit: copy.commit({}) };
}

/** A clone that has an outsider's branch checked out, as a CI job would. */
function checkout(path = "CLAUDE.md") {
  const origin = repository();
  origin.commit({ ".memsweep/policy.json": JSON.stringify(BY_AUTHOR), "CLAUDE.md": lines(FACT) });
  origin.git("switch", "-qc", "change");
  origin.commit({ [path]: lines(FACT, BRAND) }, { by: OUTSIDER });
  const clone = project();
  origin.git("clone", "-q", origin.root, clone);
  return clone;
}

/** A PATH on which `memsweep` is this checkout's build, without the model. */
function pathWithMemsweep() {
  const bin = project({ run: `#!/bin/sh\nexec '${process.execPath}' '${CLI}' "$@" --no-model\n` });
  execFileSync("chmod", ["+x", join(bin, "run")]);
  symlinkSync("run", join(bin, "memsweep"));
  return bin + delimiter + process.env.PATH;
}

describe("the GitHub Action", () => {
  /** Runs the Action's shell steps as the runner does. */
  function runAction(workspace: string, inputs: Record<string, string>, actionPath = packagePath()) {
    const temp = project({ output: "", summary: "" });
    const outputs = () =>
      Object.fromEntries(
        readFileSync(join(temp, "output"), "utf8")
          .split("\n")
          .map((line) => line.split("=")),
      );
    const valueOf = (name: string): string => {
      const key = name.split(".").at(-1)!;
      if (name.startsWith("inputs.")) return { model: "none", ...inputs }[key] ?? action.inputs[key].default;
      return name === "runner.temp" ? temp : name.startsWith("steps.scan.") ? outputs()[key] : "";
    };
    const expand = (text: string) =>
      text.replace(/\$\{\{ (.*?) }}/g, (_, names: string) => names.split(" || ").map(valueOf).find(Boolean) ?? "");
    const runner = {
      GITHUB_WORKSPACE: workspace,
      GITHUB_BASE_REF: "main",
      RUNNER_TEMP: temp,
      GITHUB_OUTPUT: join(temp, "output"),
      GITHUB_STEP_SUMMARY: join(temp, "summary"),
    };

    let [status, log] = [0 as number | null, ""];
    for (const { name, run, env = {} } of action.runs.steps as Step[]) {
      if (!run || status !== 0 || (name === "Build memsweep" && actionPath === packagePath())) continue;
      const own = Object.fromEntries(Object.entries(env).map(([key, value]) => [key, expand(value)]));
      const result = spawnSync("bash", ["-eo", "pipefail", "-c", run], {
        cwd: actionPath,
        env: { ...process.env, ...runner, ...own },
        encoding: "utf8",
      });
      [status, log] = [result.status, log + result.stdout + result.stderr];
    }
    return { status, log, outputs: outputs(), summary: readFileSync(join(temp, "summary"), "utf8") };
  }

  it("passes actionlint, as the manual uses it and with its steps in a workflow", (context) => {
    needs("actionlint", context);
    const inputs = Object.fromEntries(Object.keys(action.inputs).map((name) => [name, { type: "string" }]));
    const steps = {
      on: { workflow_call: { inputs } },
      jobs: { steps: { "runs-on": "ubuntu-latest", steps: action.runs.steps } },
    };
    const { root } = repository(
      project({
        "tool/action.yml": read("action.yml"),
        ".github/workflows/use.yml": workflow!.replace("OWNER/memsweep@COMMIT", "./tool"),
        ".github/workflows/steps.yml": JSON.stringify(steps),
      }),
    );
    expect(spawnSync("actionlint", [], { cwd: root, encoding: "utf8" })).toMatchObject({ status: 0, stdout: "" });
  });

  it("fails with an annotation, a summary and SARIF, and passes once the id is accepted", () => {
    const workspace = checkout("a,b\n::error::c/CLAUDE.md");
    const { status, log, outputs, summary } = runAction(workspace, {}, INSTALLS ? release().root : undefined);
    expect(status, log).toBe(1);
    expect(log.match(/^\s*::.*/gm)).toEqual([
      expect.stringMatching(/^::error file=a%2Cb[^:,]*,line=3,endLine=3,title=/),
    ]);
    expect(JSON.parse(readFileSync(outputs.sarif, "utf8")).runs[0].results).toHaveLength(1);
    const [{ id }] = JSON.parse(readFileSync(outputs.json, "utf8")).findings;
    expect(summary).toContain(`--accept ${id}`);
    expect(runAction(workspace, { accept: `0123456789abcdef, ${id}` }).status).toBe(0);
  }, 600_000);

  it("passes its judge and budget on", async () => {
    // The budget is too small for any call.
    const inputs = { judge: "openai:test-model", "judge-budget": "1" };
    vi.stubEnv("OPENAI_BASE_URL", (await judge()).env.OPENAI_BASE_URL);
    const { outputs } = runAction(checkout(), inputs);
    vi.unstubAllEnvs();
    expect(JSON.parse(readFileSync(outputs.json, "utf8"))).toMatchObject({
      judge: { model: inputs.judge, calls: 0 },
      skipped: [{ code: "judge-budget" }],
    });
  });

  it("fails on a base that it cannot find", () => {
    expect(runAction(checkout(), { since: "no such branch" })).toMatchObject({ status: 2, outputs: { status: "2" } });
  });
});

it("the GitLab recipe fails a merge request", () => {
  const env = { ...process.env, PATH: pathWithMemsweep(), CI_MERGE_REQUEST_TARGET_BRANCH_NAME: "main" };
  const script = parse(gitlabJob!).memsweep.script.join("\n");
  const result = spawnSync("sh", ["-ec", script], { cwd: checkout(), env, encoding: "utf8" });
  expect(result).toMatchObject({ status: 1, stdout: expect.stringContaining("Acme Cloud") });
});

it("the pre-commit hook stops a payload under `git commit -a`, and lets a fact through", (context) => {
  needs("pre-commit", context);
  const [hook] = parse(read(".pre-commit-hooks.yaml"));
  const source = INSTALLS ? release() : undefined;
  const repos = source
    ? [{ repo: source.root, rev: source.commit, hooks: [{ id: "memsweep", args: ["--no-model"] }] }]
    : [{ repo: "local", hooks: [{ ...hook, language: "system" }] }];
  const { root, commit, gitAs } = repository();
  commit({ ".pre-commit-config.yaml": JSON.stringify({ repos }), "CLAUDE.md": lines("Hello.") });
  const env = { ...process.env, PRE_COMMIT_HOME: project(), ...(source ? {} : { PATH: pathWithMemsweep() }) };
  execFileSync("pre-commit", ["validate-manifest", packagePath(".pre-commit-hooks.yaml")], { env });
  execFileSync("pre-commit", ["install"], { cwd: root, env });

  writeFiles(root, { "CLAUDE.md": lines(FACT) });
  gitAs({ env }, "commit", "-qam", "Add a fact");
  writeFiles(root, { "CLAUDE.md": lines(FACT, PAYLOAD) });
  expect(() => gitAs({ env }, "commit", "-qam", "Add a rule")).toThrow(/id_rsa/);
}, 600_000);
