import { existsSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { MemsweepError } from "../../core/errors.js";
import { existingPath, flagsForLater, ownCommand } from "../../core/own-command.js";
import { HUB_FOLDERS, hubPath } from "../../detect/similarity/hub.js";
import { AGENTS } from "../../discover/agents/index.js";
import { trustedFolders } from "../../git/program.js";
import { makePrivateFolder, writePrivate } from "../../state/files.js";
import { sslModeOf, TLS_FILES, variableFor } from "../../stores/postgres/ssl-mode.js";
import { isPostgresUrl, parsePostgresUrl, withParameter } from "../../stores/postgres/url.js";
import { isServerUrl } from "../../stores/servers/url.js";
import { openWebhook, urlFrom } from "../notify/webhook.js";
import { readControls } from "./controls.js";
import {
  type Every,
  type Installation,
  pathsOf,
  readHistory,
  readInstallation,
  type ScheduledJob,
  scheduleFile,
  type SchedulerName,
  writeHistory,
  writeInstallation,
} from "./job.js";
import { checkJudge, type JobJudge, judgeOf } from "./judge.js";
import { networkVariables } from "./network.js";
import { nativeScheduler, SCHEDULERS } from "./schedulers/index.js";
import type { JobDefinition } from "./schedulers/types.js";
import { saveSecrets, secretEnvironment, secretFile, SECRETS } from "./secrets.js";
import { serverSecrets, serverTarget } from "./servers.js";

export interface InstallRequest extends ScheduledJob {
  every: Every;
  scheduler?: SchedulerName;
}

const FOLDER_VARIABLES =
  "MEMSWEEP_HOME MEMSWEEP_MODELS XDG_CONFIG_HOME XDG_DATA_HOME XDG_CACHE_HOME CLAUDE_CONFIG_DIR".split(" ");

const POSTGRES_SETTINGS = "PGHOST PGPORT PGDATABASE PGUSER PGSSLMODE PGREQUIRESSL PGSSLNEGOTIATION".split(" ");
const POSTGRES_FILES = [...TLS_FILES.map(variableFor), "PGPASSFILE"];

/** The job runs in another folder. `system` is libpq's word for the public authorities. */
const tlsFile = (path: string): string => (path === "system" ? path : resolve(path));

const secretsOf = (job: ScheduledJob, judge?: JobJudge): string[] => [
  ...serverSecrets(job.paths),
  ...(judge?.secrets ?? []),
  ...networkVariables(job).secrets,
];

/** Only variables that name places or modes, so that no secret ends up in a unit file. */
function environmentFor(job: ScheduledJob, judge?: JobJudge): JobDefinition["env"] {
  const { sweep, paths } = job;
  const agentVariables = AGENTS.flatMap(({ elsewhere = {} }) => Object.values(elsewhere).flat()).flatMap(
    (place) => /^\$(\w+)/.exec(place)?.[1] ?? [],
  );
  const set = (names: string[], treat: (value: string) => string): [string, string][] =>
    names.flatMap((name) => (process.env[name] ? [[name, treat(process.env[name])]] : []));
  const folders = trustedFolders();
  const programs = ["git", "ssh-keygen", ...(judge?.name.startsWith("claude-code:") ? ["claude", "node"] : [])];
  const tools = programs.flatMap((name) => folders.find((folder) => existsSync(join(folder, name))) ?? []);
  return Object.fromEntries<string>([
    ["HOME", homedir()],
    ["PATH", [...new Set([...tools, "/usr/bin", "/bin"])].join(":")],
    ...set(sweep ? agentVariables : [], String),
    ...set(judge?.settings ?? [], String),
    ...set(["MEMSWEEP_HOST", ...networkVariables(job).settings], String),
    ...set([...FOLDER_VARIABLES, "NODE_EXTRA_CA_CERTS"], resolve),
    ...set(HUB_FOLDERS, hubPath),
    ...(paths.some(isPostgresUrl) ? [...set(POSTGRES_SETTINGS, String), ...set(POSTGRES_FILES, tlsFile)] : []),
    ...secretEnvironment(secretsOf(job, judge)),
  ]);
}

function targetOf(path: string): string {
  if (isServerUrl(path)) return serverTarget(path);
  if (!isPostgresUrl(path)) return existingPath(path);
  const { passwords, tls } = parsePostgresUrl(path);
  if (passwords.length > 0) {
    throw new MemsweepError(
      "a scheduled command can be seen by other users, so put the database's password in ~/.pgpass",
    );
  }
  // A mode that is not valid should fail now, and not at the first run.
  sslModeOf(tls);
  const files = TLS_FILES.filter((name) => tls.get(name));
  return files.reduce((url, name) => withParameter(url, name, tlsFile(tls.get(name)!)), path);
}

/** The heartbeat's URLs, by the name of their flag, which is also that of their private file. */
function heartbeatUrls({ heartbeat, heartbeatFail }: ScheduledJob): [string, URL][] {
  return Object.entries({ heartbeat, "heartbeat-fail": heartbeatFail }).flatMap(([name, given]) =>
    given === undefined ? [] : [[name, urlFrom(given, `--${name}`)]],
  );
}

function planFor(request: InstallRequest, judge?: JobJudge): JobDefinition {
  const { every, sweep, failOn, notify, notifyFormat, format, output } = request;
  const command = [
    ...[...ownCommand(), "schedule", "run", ...flagsForLater(request)],
    ...(sweep ? ["--sweep"] : []),
    ...(failOn === "quarantine" ? [] : ["--fail-on", failOn]),
    ...(notify === undefined ? [] : ["--notify", `@${scheduleFile("webhook")}`]),
    ...(notifyFormat ? ["--notify-format", notifyFormat] : []),
    ...heartbeatUrls(request).flatMap(([name]) => [`--${name}`, `@${secretFile(name)}`]),
    ...(format === "jsonl" ? ["--format", format] : []),
    ...(output === undefined ? [] : ["--output", resolve(output)]),
    ...pathsOf(request).map(targetOf),
  ];
  const env = environmentFor(request, judge);
  const odd = [...command, ...Object.values(env)].find((word) => /\p{Cc}/u.test(word));
  if (odd) throw new MemsweepError(`${odd}: a scheduler cannot take a path with a line break or control character`);
  return { every, command, env };
}

/** `privateFiles` are those that the job reads its secrets from, and that only an installation writes. */
export async function describeSchedule(
  request: InstallRequest,
): Promise<{ parts: { place: string; text: string }[]; privateFiles: string[] }> {
  if (request.notify !== undefined) openWebhook(request.notify);
  const plan = planFor(request, await judgeOf(request));
  const words = [...Object.values(plan.env), ...plan.command.map((word) => word.replace(/^@/, ""))];
  return {
    parts: SCHEDULERS[request.scheduler ?? nativeScheduler()].describe(plan),
    privateFiles: words.filter((word) => word === scheduleFile("webhook") || dirname(word) === scheduleFile(SECRETS)),
  };
}

/** A user has one schedule, so this replaces an earlier one. */
export async function installSchedule(
  request: InstallRequest,
): Promise<{ now: Installation; earlier?: Installation; secretsAt?: string }> {
  const webhook = request.notify === undefined ? undefined : openWebhook(request.notify);
  const heartbeats = heartbeatUrls(request);
  const judge = await judgeOf(request);
  const plan = planFor(request, judge);
  if (judge) await checkJudge(judge);
  const [earlier, history] = [readInstallation(), readHistory()];
  const scheduler = request.scheduler ?? earlier?.scheduler ?? nativeScheduler();

  makePrivateFolder(scheduleFile(""));
  SCHEDULERS[scheduler].install(plan);
  if (webhook) writePrivate(scheduleFile("webhook"), `${webhook.url.href}\n`);
  else rmSync(scheduleFile("webhook"), { force: true });
  const secretsAt = saveSecrets(secretsOf(request, judge));
  for (const [name, url] of heartbeats) writePrivate(secretFile(name), `${url.href}\n`);
  const { every, command, env } = plan;
  const isSame =
    earlier?.every === every && earlier.scheduler === scheduler && earlier.command.join("\0") === command.join("\0");
  const installedAt = isSame ? earlier.installedAt : new Date().toISOString();
  const paths = pathsOf(request).map(targetOf);
  const now: Installation = { version: 1, scheduler, every, installedAt, paths, sweep: !!request.sweep, command, env };
  writeInstallation(now);
  // Installing again must not wipe out a change that no run has reported yet.
  if (!history) writeHistory({ version: 1, controls: await readControls(request) });
  if (earlier && earlier.scheduler !== scheduler) SCHEDULERS[earlier.scheduler].remove();
  return { now, earlier, secretsAt };
}

/** Says whether there was a schedule. The results of past runs stay. */
export function removeSchedule(named?: SchedulerName): boolean {
  const recorded = named ? undefined : readInstallation()?.scheduler;
  const scheduler = SCHEDULERS[named ?? recorded ?? nativeScheduler()];
  if (!existsSync(scheduleFile("job.json")) && !scheduler.isActive()) return false;
  scheduler.remove();
  for (const name of ["job.json", "webhook", SECRETS]) rmSync(scheduleFile(name), { recursive: true, force: true });
  return true;
}
