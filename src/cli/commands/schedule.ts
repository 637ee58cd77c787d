import { Command, Option } from "commander";
import { MemsweepError } from "../../core/errors.js";
import { isBlocked } from "../../core/levels.js";
import {
  describeSchedule,
  type InstallRequest,
  installSchedule,
  removeSchedule,
} from "../../features/schedule/install.js";
import {
  PERIOD_HOURS,
  readInstallation,
  type ScheduledJob,
  SCHEDULER_NAMES,
  type SchedulerName,
} from "../../features/schedule/job.js";
import { readStatus, scopeOf, statusLines } from "../../features/schedule/status.js";
import { runAndTell } from "../../features/schedule/tell.js";
import { FAIL_ON } from "../../report/gate.js";
import { safeJson } from "../../report/json.js";
import type { Run } from "../../report/summary.js";
import { deliverReport } from "../deliver.js";
import { checkLog, logRun } from "../events.js";
import {
  addDetectFlags,
  addJudgeFlags,
  addNotifyFlags,
  collect,
  EXCLUDE,
  formatOption,
  POLICY,
  SEAL,
} from "../flags.js";
import { print, warn } from "../output.js";

function addJobFlags(command: Command): Command {
  const gate = new Option("--fail-on <action>", "the mildest new finding that gives status 1");
  command
    .argument("[path...]", "folders or files (default: ., or none with --sweep)")
    .option("--sweep", "also audit your agents' user-level files")
    .option(...POLICY)
    .option(...SEAL)
    .option(...EXCLUDE)
    .addOption(gate.choices(FAIL_ON).default("quarantine"))
    .addOption(
      new Option("--format <format>", "jsonl gives every run's events, for a log collector").choices(["text", "jsonl"]),
    )
    .option("--output <file>", "append those events to this file, and print the usual text")
    .option("--heartbeat <url>", "post every run's result here, so that silence is noticed; also env:NAME or @FILE")
    .option("--heartbeat-fail <url>", "where a failed or incomplete run posts it instead (default: that URL/fail)");
  return addJudgeFlags(addDetectFlags(addNotifyFlags(command)));
}

function checked<Job extends ScheduledJob>(job: Job): Job {
  if (job.heartbeatFail !== undefined && job.heartbeat === undefined)
    throw new MemsweepError("--heartbeat-fail needs --heartbeat");
  if (job.output !== undefined && job.format === "text")
    throw new MemsweepError("a scheduled scan's --output takes only --format jsonl");
  return job.output === "-" ? { ...job, format: "jsonl", output: undefined } : job;
}

export function define(command: Command): void {
  const scheduler = () => new Option("--scheduler <name>", "default: the system's own").choices(SCHEDULER_NAMES);
  addJobFlags(command.command("install"))
    .description("have the system's scheduler run the scan, in place of an earlier schedule")
    .addOption(new Option("--every <period>", "how often").choices(Object.keys(PERIOD_HOURS)).default("daily"))
    .addOption(scheduler())
    .option("--print", "show what would be installed, and install nothing")
    .action((paths: string[], flags: InstallRequest) => install(checked({ ...flags, paths })));
  command
    .command("status")
    .description("show the last result, what is still open, and whether runs have stopped")
    .addOption(formatOption())
    .action(status);
  command.command("remove").description("take the job out of the scheduler").addOption(scheduler()).action(remove);
  addRunFlags(command.command("run", { hidden: true }))
    .description("do one scheduled run now; with no arguments, that of the installed schedule")
    .action((_paths, _flags, own: Command) => run(jobOf(installedRun(own) ?? own)));
}

const addRunFlags = (command: Command): Command =>
  addJobFlags(command)
    .addOption(
      new Option("--env <setting>", "set NAME=VALUE, which Task Scheduler cannot").argParser(collect).hideHelp(),
    )
    .addOption(
      new Option("--star-is-percent", "read * in the arguments as %, which Task Scheduler would expand").hideHelp(),
    );

const jobOf = (command: Command): ScheduledJob =>
  checked({ ...command.opts<ScheduledJob>(), paths: command.processedArgs[0] as string[] });

/** A run replaces the schedule's result and baseline, so a bare one must not scan whatever folder it starts in. */
function installedRun(given: Command): Command | undefined {
  const isBare =
    given.args.length === 0 && Object.keys(given.opts()).every((key) => given.getOptionValueSource(key) === "default");
  const installed = isBare ? readInstallation() : undefined;
  if (!installed) return undefined;
  const { command, env = {} } = installed;
  // The job's variables say which machine this is, where the agents' folders are, and where its secrets lie.
  const settings = Object.entries(env).flatMap(([name, value]) => (name === "PATH" ? [] : `--env=${name}=${value}`));
  return addRunFlags(new Command()).parse([...settings, ...command.slice(command.indexOf("run") + 1)], {
    from: "user",
  });
}

async function install(request: InstallRequest & { print?: boolean }): Promise<void> {
  if (request.output !== undefined) checkLog(request.output);
  if (request.print) {
    const { parts, privateFiles } = await describeSchedule(request);
    if (privateFiles.length > 0)
      warn(`the job reads its secrets from files that --print does not write: ${privateFiles.join(", ")}`);
    // A single file is printed bare, so that it can be saved as it is.
    if (parts.length === 1) warn(`this would go in ${parts[0]!.place}`);
    return print(parts.map(({ place, text }) => (parts.length > 1 ? `# ${place}\n${text}` : text)).join("\n"));
  }
  const { now, earlier, secretsAt } = await installSchedule(request);
  if (secretsAt)
    warn(`the job has no environment, so its keys and passwords were saved in ${secretsAt}, which only you can read`);
  if (earlier) warn(`replaced the ${earlier.every} scan of ${scopeOf(earlier)}`);
  warn(`${now.scheduler} will scan ${scopeOf(now)} ${now.every}. "memsweep schedule status" shows the results.`);
}

async function status({ format }: { format: string }): Promise<void> {
  const state = readStatus();
  await print(format === "json" ? `${safeJson(state)}\n` : statusLines(state));
  process.exitCode = state.open.some(isBlocked) ? 1 : state.warnings.length > 0 ? 2 : 0;
}

function remove({ scheduler }: { scheduler?: SchedulerName }): void {
  warn(removeSchedule(scheduler) ? "removed the scheduled scan; its past results are kept" : "no scan is scheduled");
}

/** Prints nothing unless something is new, fixed, changed or wrong. */
async function printNews({ report, changes = [], failures = [] }: Run, { failOn }: ScheduledJob): Promise<void> {
  const hasNews =
    report && (!report.complete || report.fixed?.length || report.findings.some(({ baseline }) => baseline !== "open"));
  if (hasNews) await deliverReport(report, { failOn });
  failures.forEach(warn);
  for (const change of changes) warn(`its own policy, state or hook differs from the last run; ${change}`);
}

/** `env` and `starIsPercent` make up for what Task Scheduler cannot pass. */
async function run(given: ScheduledJob & { env?: string[]; starIsPercent?: boolean }): Promise<void> {
  const job = given.starIsPercent ? (JSON.parse(JSON.stringify(given).replaceAll("*", "%")) as typeof given) : given;
  for (const [name, value] of (job.env ?? []).map((setting) => setting.split(/=(.*)/s))) process.env[name!] = value;
  const { status, faults } = await runAndTell(job, async (done) => {
    if (job.output !== undefined || job.format !== "jsonl") await printNews(done, job);
    if (job.output !== undefined || job.format === "jsonl") await logRun(done, job.output);
  });
  faults.forEach(warn);
  process.exitCode = status;
}
