import { rmSync } from "node:fs";
import { MemsweepError } from "../../../core/errors.js";
import { writePrivate } from "../../../state/files.js";
import { scheduleFile } from "../job.js";
import { AT, attempt, escapeXml, insist, type JobDefinition, type Scheduler } from "./types.js";

const TASK = "memsweep";
const DAILY = "<ScheduleByDay><DaysInterval>1</DaysInterval></ScheduleByDay>";
const WEEKLY = "<ScheduleByWeek><DaysOfWeek><Monday /></DaysOfWeek><WeeksInterval>1</WeeksInterval></ScheduleByWeek>";
const HOURLY = "<Repetition><Interval>PT1H</Interval><Duration>P1D</Duration></Repetition>";

/** By the rules of the C runtime, in which a backslash is special only before a quote. */
const quote = (word: string): string =>
  /^[^\s"]+$/.test(word)
    ? word
    : `"${word.replace(/(\\+)("|$)?|"/g, (all, slashes = "", end?: string) => (all === '"' ? '\\"' : end === undefined ? all : slashes + slashes + (end && '\\"')))}"`;

/** Task Scheduler expands `%NAME%` and has no escape for it, so `%` travels as `*`, which no Windows path holds. */
function argumentsFor({ command: [node, cli, ...args], env }: JobDefinition): string {
  if (/%.*%/.test(`${node}${cli}`))
    throw new MemsweepError(`Task Scheduler cannot start ${cli}, because of the % in its path`);
  // A task gets the user's usual environment, and Windows has no `env` to add to it.
  const added = Object.entries(env).flatMap(([name, value]) =>
    /^(?:HOME|PATH)$/.test(name) ? [] : ["--env", `${name}=${value}`],
  );
  const [name, verb, ...rest] = args;
  const words = [...added, ...rest];
  const flag = words.some((word) => word.includes("%")) ? ["--star-is-percent"] : [];
  const starred = flag.length > 0 && words.find((word) => word.includes("*"));
  if (starred) throw new MemsweepError(`Task Scheduler cannot take both a % in a path and the * in ${starred}`);
  return [cli!, name!, verb!, ...flag, ...words.map((word) => word.replaceAll("%", "*"))].map(quote).join(" ");
}

const taskXml = (plan: JobDefinition): string => `<?xml version="1.0"?>
<Task version="1.2" xmlns="http://schemas.microsoft.com/windows/2004/02/mit/task">
  <RegistrationInfo><Description>memsweep: scan what AI agents load</Description></RegistrationInfo>
  <Triggers>
    <CalendarTrigger>
      <StartBoundary>2024-01-01T${AT.hour}:${AT.minute}:00</StartBoundary>
      ${{ hourly: HOURLY + DAILY, daily: DAILY, weekly: WEEKLY }[plan.every]}
    </CalendarTrigger>
  </Triggers>
  <Settings>
    <MultipleInstancesPolicy>IgnoreNew</MultipleInstancesPolicy>
    <DisallowStartIfOnBatteries>false</DisallowStartIfOnBatteries>
    <StopIfGoingOnBatteries>false</StopIfGoingOnBatteries>
    <StartWhenAvailable>true</StartWhenAvailable>
    <ExecutionTimeLimit>PT6H</ExecutionTimeLimit>
  </Settings>
  <Actions>
    <Exec>
      <Command>${escapeXml(quote(plan.command[0]!))}</Command>
      <Arguments>${escapeXml(argumentsFor(plan))}</Arguments>
    </Exec>
  </Actions>
</Task>
`;

export const windows: Scheduler = {
  describe: (plan) => [{ place: `Task Scheduler, task "${TASK}"`, text: taskXml(plan) }],
  install(plan) {
    const file = scheduleFile("task.xml");
    writePrivate(file, Buffer.from(`\uFEFF${taskXml(plan)}`, "utf16le"));
    try {
      insist("schtasks", ["/Create", "/TN", TASK, "/XML", file, "/F"]);
    } finally {
      rmSync(file);
    }
  },
  isActive: () => attempt("schtasks", ["/Query", "/TN", TASK]).ok,
  remove() {
    if (windows.isActive()) insist("schtasks", ["/Delete", "/TN", TASK, "/F"]);
  },
};
