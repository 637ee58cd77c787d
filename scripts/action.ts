// The scan step of action.yml: one scan, shown as a log, annotations, a job summary and SARIF.
import { spawnSync } from "node:child_process";
import { appendFileSync, existsSync, mkdtempSync } from "node:fs";
import { join, resolve } from "node:path";
import { writeOutput } from "../src/cli/output.js";
import { packagePath } from "../src/core/paths.js";
import type { Finding, Report } from "../src/core/report.js";
import { findWorkTree } from "../src/git/repository.js";
import type { FailOn } from "../src/report/gate.js";
import { renderMarkdown } from "../src/report/markdown.js";
import { rankFindings } from "../src/report/rank.js";
import { readReport } from "../src/report/read.js";
import { renderReport } from "../src/report/render.js";
import { safeLine } from "../src/report/safe.js";
import { labelledApprovals, pullRequest, pullRequestHead } from "./action-labels.js";

/** The runner keeps this many errors, and as many warnings, for a step. */
const MOST_ANNOTATIONS = 10;

const { env } = process;
const input = (name: string): string => env[`INPUT_${name}`]?.trim() ?? "";
const flag = (name: string, value: string): string[] => (value ? [`--${name}=${value}`] : []);
const linesOf = (name: string): string[] =>
  input(name)
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);

/** On `pull_request_target` the checkout is the base unless it says otherwise, and a scan of that would pass anything. */
function lacksTheChange(): boolean {
  if (env.GITHUB_EVENT_NAME !== "pull_request_target" || !pullRequestHead) return false;
  const folder = resolve(env.GITHUB_WORKSPACE!, linesOf("PATHS")[0] ?? ".");
  return (
    spawnSync("git", ["merge-base", "--is-ancestor", pullRequestHead, "HEAD"], { cwd: findWorkTree(folder) ?? folder })
      .status !== 0
  );
}

if (lacksTheChange()) {
  const advice = `memsweep could not scan: the checkout lacks the pull request's commits. Set its \`ref\` to the pull request's head.\n`;
  await writeOutput(`::error::${advice}`);
  appendFileSync(env.GITHUB_STEP_SUMMARY!, advice);
  appendFileSync(env.GITHUB_OUTPUT!, "status=2\n");
  process.exit();
}

const labels = input("LABELS") === "true" && pullRequest ? await labelledApprovals() : undefined;

function scanArguments(): string[] {
  // The full name, because a branch or tag of the pull request could be called "origin/main".
  const since = input("SINCE") || (env.GITHUB_BASE_REF ? `refs/remotes/origin/${env.GITHUB_BASE_REF}` : "");
  return [
    ...flag("since", since),
    ...flag("policy", input("POLICY")),
    ...flag("seal", input("SEAL")),
    ...flag("fail-on", input("FAIL_ON")),
    ...[input("ACCEPT"), ...(labels?.codes ?? [])].flatMap((ids) => flag("accept", ids)),
    ...linesOf("EXCLUDE").flatMap((glob) => flag("exclude", glob)),
    ...(input("MODEL") === "none" ? ["--no-model"] : flag("model", input("MODEL"))),
    ...flag("judge", input("JUDGE")),
    ...flag("judge-budget", input("JUDGE_BUDGET")),
    "--",
    ...linesOf("PATHS"),
  ];
}

function annotation(finding: Finding, type: "error" | "warning"): string {
  const { path, startLine, endLine, gone, id, category, summary, provenance } = finding;
  const escaped = (text: string, special: RegExp): string => safeLine(text).replace(special, encodeURIComponent);
  const lines = gone || !startLine ? "" : `,line=${startLine},endLine=${endLine}`;
  const place = `file=${escaped(path, /[%:,]/g)}${lines},title=${escaped(`memsweep ${category}`, /[%:,]/g)}`;
  const message = `${summary} Origin: ${provenance.trust} (${provenance.reason}). Finding ${id}.`;
  return `::${type} ${place}::${escaped(message, /%/g)}\n`;
}

function approvalStep(code: string): string[] {
  if (!labels)
    return [`Set the Action's \`accept\` input to \`${code}\` from outside the change, and run the job again.`];
  const repo = `--repo ${new URL(env.GITHUB_SERVER_URL!).host}/${env.GITHUB_REPOSITORY}`;
  return [
    `Add the label \`${code}\` to the pull request: paste it under **Labels** and create it, or run:`,
    `\`\`\`sh\ngh label create ${code} --force ${repo} &&\n  gh pr edit ${pullRequest} --add-label ${code} ${repo}\n\`\`\``,
    labels.problem ?? "If the workflow does not run on `labeled`, run this job again.",
  ];
}

async function publish(report: Report, sarif: string): Promise<void> {
  const failOn = (input("FAIL_ON") || undefined) as FailOn | undefined;
  const [failing, others] = rankFindings(report, failOn);
  const annotations = [
    ...failing.slice(0, MOST_ANNOTATIONS).map((finding) => annotation(finding, "error")),
    ...others.slice(0, MOST_ANNOTATIONS).map((finding) => annotation(finding, "warning")),
  ];
  await writeOutput(await renderReport(report, "text", { failOn }));
  await writeOutput(annotations.join(""));
  await writeOutput(await renderReport(report, "sarif", { failOn }), sarif);
  appendFileSync(env.GITHUB_STEP_SUMMARY!, renderMarkdown(report, failOn, approvalStep).join(""));
}

const folder = mkdtempSync(join(env.RUNNER_TEMP!, "memsweep-"));
const [json, sarif] = [join(folder, "report.json"), join(folder, "report.sarif")];
const { status } = spawnSync(
  process.execPath,
  [packagePath("dist", "cli.js"), "scan", "--no-cache", "--format=json", `--output=${json}`, ...scanArguments()],
  // A state folder of its own keeps out whatever an earlier job left on the runner.
  {
    cwd: env.GITHUB_WORKSPACE,
    env: { ...env, LABELS_TOKEN: undefined, MEMSWEEP_HOME: join(folder, "state") },
    stdio: "inherit",
  },
);

if (existsSync(json)) {
  await publish(readReport(json), sarif);
  appendFileSync(env.GITHUB_OUTPUT!, `json=${json}\nsarif=${sarif}\n`);
} else {
  appendFileSync(
    env.GITHUB_STEP_SUMMARY!,
    "memsweep could not scan; the log says why. The checkout needs `fetch-depth: 0`.\n",
  );
}
appendFileSync(env.GITHUB_OUTPUT!, `status=${existsSync(json) ? (status ?? 2) : 2}\n`);
