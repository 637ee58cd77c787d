// What follows every scheduled run, even one that broke off: its events, and then the heartbeat.
import { messageOf } from "../../core/errors.js";
import type { Run } from "../../report/summary.js";
import { openHeartbeat, sendHeartbeat } from "../notify/heartbeat.js";
import { type History, readHistory, type ScheduledJob, writeHistory } from "./job.js";
import { runJob } from "./run.js";

async function beat({ heartbeat, heartbeatFail }: ScheduledJob, run: Run): Promise<string | undefined> {
  try {
    return await sendHeartbeat(openHeartbeat(heartbeat!, heartbeatFail), run);
  } catch (error) {
    return messageOf(error);
  }
}

/** `faults` are what went wrong too late for the events. The heartbeat comes last, so that it tells of a broken log. */
export async function runAndTell(
  job: ScheduledJob,
  log: (run: Run) => Promise<void>,
): Promise<{ status: number; faults: string[] }> {
  const run = await runJob(job).catch((error: unknown): Run => ({
    result: "failed",
    status: 2,
    failures: [messageOf(error)],
  }));
  const faults: string[] = [];
  const status = (): number => run.status || (faults.length > 0 ? 2 : 0);
  await log(run).catch((error: unknown) => faults.push(messageOf(error)));
  const lastLogFault = faults[0];
  let lastHeartbeat: History["lastHeartbeat"];
  if (job.heartbeat !== undefined) {
    const fault = await beat(job, { ...run, status: status(), failures: [...(run.failures ?? []), ...faults] });
    if (fault) faults.push(`the heartbeat was not delivered: ${fault}`);
    lastHeartbeat = { time: new Date().toISOString(), fault };
  }
  try {
    const history = (lastHeartbeat || lastLogFault) && readHistory();
    if (history) writeHistory({ ...history, lastHeartbeat, lastLogFault });
  } catch (error) {
    faults.push(messageOf(error));
  }
  return { status: status(), faults };
}
