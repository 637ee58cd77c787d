// The scan step of action.yml: one scan, shown as a log, annotations, a job summary and SARIF.
import { spawnSync } from "node:child_process";
import { appendFileSync, existsSync, mkdtempSync } from "node:fs";
import { join } from "node:path";
import { writeOutput } from "../src/cli/output.js";
import { packagePath } from "../src/core/paths.js";
import type { Finding, Report } from "../src/core/report.js";
import { type FailOn, gatedFindings } from "../src/report/gate.js";
import { readReport } from "../src/report/read.js";
import { renderReport } from "../src/report/render.js";
import { safeLine } from "../src/report/safe.js";

const { env } = process;
const input = (name: string): string => env[`INPUT_${name}`]?.trim() ?? "";
const flag = (name: string, value: string): string[] => (value ? [`--${name}=${value}`] : []);

function scanArguments(): string[] {
  // The full name, because a branch or tag of the pull request could be called "origin/main".
  const since = input("SINCE") || (env.GITHUB_BASE_REF ? `refs/remotes/origin/${env.GITHUB_BASE_REF}` : "");
  const paths = input("PATHS")
    .split("\n")
    .map((path) => path.trim());
  return [
    ...flag("since", since),
    ...flag("policy", input("POLICY")),
    ...flag("seal", input("SEAL")),
    ...flag("fail-on", input("FAIL_ON")),
    ...input("ACCEPT")
      .split(/[\s,]+/)
      .flatMap((id) => flag("accept", id)),
    ...(input("MODEL") === "none" ? ["--no-model"] : flag("model", input("MODEL"))),
    ...flag("judge", input("JUDGE")),
    ...flag("judge-budget", input("JUDGE_BUDGET")),
    "--",
    ...paths.filter(Boolean),
  ];
}

function annotation(finding: Finding, fails: boolean): string {
  const { path, startLine, endLine, gone, id, category, summary, provenance } = finding;
  const escaped = (text: string, special: RegExp): string => safeLine(text).replace(special, encodeURIComponent);
  const lines = gone || !startLine ? "" : `,line=${startLine},endLine=${endLine}`;
  const place = `file=${escaped(path, /[%:,]/g)}${lines},title=${escaped(`memsweep ${category}`, /[%:,]/g)}`;
  const message = `${summary} Origin: ${provenance.trust} (${provenance.reason}). Finding ${id}.`;
  return `::${fails ? "error" : "warning"} ${place}::${escaped(message, /%/g)}\n`;
}

async function publish(report: Report, sarif: string): Promise<void> {
  const failOn = (input("FAIL_ON") || undefined) as FailOn | undefined;
  const gated = new Set(gatedFindings(report, failOn));
  await writeOutput(await renderReport(report, "text", { failOn }));
  await writeOutput(report.findings.map((finding) => annotation(finding, gated.has(finding))).join(""));
  await writeOutput(await renderReport(report, "sarif", { failOn }), sarif);
  appendFileSync(env.GITHUB_STEP_SUMMARY!, [...(await renderReport(report, "markdown", { failOn }))].join(""));
}

const folder = mkdtempSync(join(env.RUNNER_TEMP!, "memsweep-"));
const [json, sarif] = [join(folder, "report.json"), join(folder, "report.sarif")];
const { status } = spawnSync(
  process.execPath,
  [packagePath("dist", "cli.js"), "scan", "--no-cache", "--format=json", `--output=${json}`, ...scanArguments()],
  // A state folder of its own keeps out whatever an earlier job left on the runner.
  { cwd: env.GITHUB_WORKSPACE, env: { ...env, MEMSWEEP_HOME: join(folder, "state") }, stdio: "inherit" },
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
