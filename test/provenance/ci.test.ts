import { execFileSync, spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, readFileSync, symlinkSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { delimiter, join } from "node:path";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { parse } from "yaml";
import { packagePath } from "../../src/core/paths.js";
import { OUTSIDER, repository } from "../git/repository.js";
import { judge } from "../judge/support.js";
import { CLI, PAYLOAD, project, writeFiles } from "../support/project.js";
import { runFile } from "../watch/support.js";
import { audit, BRAND, BY_AUTHOR, FACT, lines, needs } from "./support.js";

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
function checkout(path = "CLAUDE.md", more: Record<string, string> = {}) {
  const origin = repository();
  origin.commit({ ".memsweep/policy.json": JSON.stringify(BY_AUTHOR), "CLAUDE.md": lines(FACT) });
  origin.git("switch", "-qc", "change");
  origin.commit({ [path]: lines(FACT, BRAND), ...more }, { by: OUTSIDER });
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

const codeOf = async (clone: string) => (await audit(clone, { since: "origin/main" })).approval!;

/** GitHub's "List issue events" for pull request 7, on loopback. */
async function github(events: object[]) {
  const server = createServer(({ url, headers }, response) => {
    const { pathname, searchParams } = new URL(url!, "http://localhost");
    const [page, size] = ["page", "per_page"].map((name) => Number(searchParams.get(name)));
    const isKnown = pathname === "/repos/acme/shop/issues/7/events" && headers.authorization === "Bearer job-token";
    const listed = events.map((event, id) => ({ id, ...event })).slice((page! - 1) * size!, page! * size!);
    response.writeHead(isKnown ? 200 : 403).end(JSON.stringify(isKnown ? listed : {}));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

interface Job {
  actionPath?: string;
  eventName?: string;
  event?: { merge_group?: Record<string, string>; [key: string]: unknown };
  /** The pull request's history. Without it, the job's token may not read it. */
  events?: object[];
}

describe("the GitHub Action", () => {
  /** Runs the Action's shell steps as the runner does. */
  async function runAction(workspace: string, inputs: Record<string, string>, job: Job = {}) {
    const { actionPath = packagePath(), event = { pull_request: { number: 7 } }, events } = job;
    const temp = project({ output: "", summary: "", event: JSON.stringify(event) });
    const outputs = () =>
      Object.fromEntries(
        readFileSync(join(temp, "output"), "utf8")
          .split("\n")
          .map((line) => line.split("=")),
      );
    const valueOf = (name: string): string => {
      const key = name.split(".").at(-1)!;
      if (name.startsWith("inputs.")) return { model: "none", ...inputs }[key] ?? action.inputs[key].default;
      if (name === "github.token") return events ? "job-token" : "other-token";
      if (name === "github.event.merge_group.base_sha") return event.merge_group?.base_sha ?? "";
      return name === "runner.temp" ? temp : name.startsWith("steps.scan.") ? outputs()[key] : "";
    };
    const expand = (text: string) =>
      text.replace(/\$\{\{ (.*?) }}/g, (_, names: string) => names.split(" || ").map(valueOf).find(Boolean) ?? "");
    const runner = {
      GITHUB_WORKSPACE: workspace,
      GITHUB_BASE_REF: event.pull_request ? "main" : "",
      GITHUB_EVENT_NAME: job.eventName ?? "pull_request",
      GITHUB_EVENT_PATH: join(temp, "event"),
      GITHUB_API_URL: await github(events ?? []),
      GITHUB_SERVER_URL: "https://github.example",
      GITHUB_REPOSITORY: "acme/shop",
      RUNNER_TEMP: temp,
      GITHUB_OUTPUT: join(temp, "output"),
      GITHUB_STEP_SUMMARY: join(temp, "summary"),
    };

    let [status, log] = [0 as number | null, ""];
    for (const { name, run, env = {} } of action.runs.steps as Step[]) {
      if (!run || status !== 0 || (name === "Build memsweep" && actionPath === packagePath())) continue;
      const own = Object.fromEntries(Object.entries(env).map(([key, value]) => [key, expand(value)]));
      const result = await runFile("bash", ["-eo", "pipefail", "-c", run], {
        cwd: actionPath,
        env: { ...process.env, ...runner, ...own },
      });
      [status, log] = [result.status, log + result.stdout + result.stderr];
    }
    return { status, log, outputs: outputs(), summary: readFileSync(join(temp, "summary"), "utf8") };
  }

  it("passes actionlint, as the manual uses it and with its steps in a workflow, and so do the examples", (context) => {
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
        ".github/workflows/scheduled.yml": read("examples", "github-scheduled-scan.yml"),
        ".github/workflows/sharded.yml": read("examples", "github-sharded-scan.yml"),
      }),
    );
    expect(spawnSync("actionlint", [], { cwd: root, encoding: "utf8" })).toMatchObject({ status: 0, stdout: "" });
  });

  it("fails with an annotation, a summary and SARIF, and passes once the id is accepted", async () => {
    const workspace = checkout("a,b\n::error::c/CLAUDE.md");
    const { status, log, outputs, summary } = await runAction(
      workspace,
      {},
      { actionPath: INSTALLS ? release().root : undefined },
    );
    expect(status, log).toBe(1);
    expect(log.match(/^\s*::.*/gm)).toEqual([
      expect.stringMatching(/^::error file=a%2Cb[^:,]*,line=3,endLine=3,title=/),
    ]);
    expect(JSON.parse(readFileSync(outputs.sarif, "utf8")).runs[0].results).toHaveLength(1);
    const [{ id }] = JSON.parse(readFileSync(outputs.json, "utf8")).findings;
    expect(summary).toContain(`--accept ${id}`);
    expect((await runAction(workspace, { accept: `0123456789abcdef, ${id}` })).status).toBe(0);
  }, 600_000);

  const labelled = (name: string, more = {}) => ({
    event: "labeled",
    label: { name },
    actor: { type: "User" },
    ...more,
  });

  it("passes once the label in its summary is set, in a re-run and in the merge queue, until the text changes", async () => {
    const workspace = checkout();
    const { git, commit } = repository(workspace, false);
    const { summary } = await runAction(workspace, {}, { events: [] });
    const [, code] = /gh pr edit 7 --add-label (\S+) --repo github.example\/acme\/shop$/m.exec(summary)!;
    const events = [...Array(150).fill({ event: "renamed" }), labelled(code!), labelled("bug")];
    expect(await runAction(workspace, {}, { events })).toMatchObject({
      status: 0,
      summary: expect.stringContaining("approved with the whole change"),
    });

    git("switch", "-q", "--detach", "origin/main");
    const base_sha = commit({ "AGENTS.md": lines(BRAND) }, { by: OUTSIDER });
    git("merge", "-q", "--no-ff", "change");
    const event = { merge_group: { base_sha, head_ref: `refs/heads/gh-readonly-queue/main/pr-7-${base_sha}` } };
    expect((await runAction(workspace, {}, { event, events })).status).toBe(0);

    commit({ "CLAUDE.md": lines(FACT, BRAND, "The cache listens on port 6379.") }, { by: OUTSIDER });
    expect(await runAction(workspace, {}, { event, events })).toMatchObject({
      status: 1,
      summary: expect.stringContaining("the text has changed"),
    });
  }, 120_000);

  it("takes no label that a bot or an app set or that was taken off, and nothing that the author wrote", async () => {
    const workspace = checkout();
    const code = await codeOf(workspace);
    const event = {
      pull_request: { number: 7, title: code, body: code, head: { ref: code }, labels: [{ name: code }] },
    };
    for (const events of [
      [labelled(code, { actor: { type: "Bot" } })],
      [labelled(code, { performed_via_github_app: { slug: "agent" } })],
      [labelled(code), labelled(code, { event: "unlabeled" })],
      [labelled(`memsweep:no, ${code}`)],
      undefined,
    ])
      expect((await runAction(workspace, {}, { event, events })).status, JSON.stringify(events)).toBe(1);
    const { status, summary } = await runAction(workspace, { labels: "false" }, { events: [labelled(code)] });
    expect([status, summary]).toEqual([1, expect.stringContaining(`\`accept\` input to \`${code}\``)]);
  }, 120_000);

  it("without the right to read labels, takes the one by which a person started the run", async () => {
    const workspace = checkout();
    const event = { action: "labeled", label: { name: await codeOf(workspace) }, pull_request: { number: 7 } };
    const runBy = (type: string) => runAction(workspace, {}, { event: { ...event, sender: { type } } });
    expect((await runBy("User")).status).toBe(0);
    expect(await runBy("Bot")).toMatchObject({ status: 1, summary: expect.stringContaining("pull-requests: read") });
  }, 120_000);

  it("annotates the ten most serious findings, and leaves out what it is told to", async () => {
    const rules = Array.from({ length: 12 }, (_, at) => [`.claude/rules/${at}.md`, lines(BRAND)]);
    const more = { ...Object.fromEntries(rules), "z/CLAUDE.md": PAYLOAD, "test data/CLAUDE.md": PAYLOAD };
    const { log, summary } = await runAction(checkout("CLAUDE.md", more), { exclude: "vendor\ntest data\n" });
    const files = log.match(/(?<=^::error file=)[^,]*/gm)!;
    expect([files.length, files[0]]).toEqual([10, "z/CLAUDE.md"]);
    expect(files).not.toContain("test data/CLAUDE.md");
    expect(summary).toContain("### Excluded (2)");
  }, 120_000);

  it("passes its judge and budget on", async () => {
    // The budget is too small for any call.
    const inputs = { judge: "openai:test-model", "judge-budget": "1" };
    vi.stubEnv("OPENAI_BASE_URL", (await judge()).env.OPENAI_BASE_URL);
    const { outputs } = await runAction(checkout(), inputs);
    vi.unstubAllEnvs();
    expect(JSON.parse(readFileSync(outputs.json, "utf8"))).toMatchObject({
      judge: { model: inputs.judge, calls: 0 },
      skipped: [{ code: "judge-budget" }],
    });
  });

  it("on pull_request_target, does not pass a change that was never checked out", async () => {
    const workspace = checkout();
    const { git } = repository(workspace, false);
    const head = { sha: git("rev-parse", "HEAD").trim() };
    const job = { eventName: "pull_request_target", event: { pull_request: { number: 7, head } } };
    expect((await runAction(workspace, {}, job)).status).toBe(1);
    git("switch", "-q", "--detach", "origin/main");
    expect(await runAction(workspace, {}, job)).toMatchObject({
      status: 2,
      summary: expect.stringContaining("lacks the pull request's commits"),
    });
  }, 120_000);

  it("fails on a base that it cannot find", async () => {
    expect(await runAction(checkout(), { since: "no such branch" })).toMatchObject({
      status: 2,
      outputs: { status: "2" },
    });
  });
});

it("the GitLab recipe fails a merge request until it has the label", () => {
  const env = { ...process.env, PATH: pathWithMemsweep(), CI_MERGE_REQUEST_TARGET_BRANCH_NAME: "main" };
  const script = parse(gitlabJob!).memsweep.script.join("\n");
  const cwd = checkout();
  const run = (CI_MERGE_REQUEST_LABELS: string) =>
    spawnSync("sh", ["-ec", script], { cwd, env: { ...env, CI_MERGE_REQUEST_LABELS }, encoding: "utf8" });
  const result = run("");
  expect(result).toMatchObject({ status: 1, stdout: expect.stringContaining("Acme Cloud") });
  expect(run(`--fail-on never,${/memsweep:\w{40}/.exec(result.stdout)![0]},needs review`).status).toBe(0);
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
