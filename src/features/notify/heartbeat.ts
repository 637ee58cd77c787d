// A dead man's switch counts any ping at its URL as health, whatever the body says. So a bad run pings another URL.
import { machineName, userName } from "../../core/machine.js";
import { VERSION } from "../../core/version.js";
import { type Run, summaryOf } from "../../report/summary.js";
import { sendTo, urlFrom } from "./webhook.js";

export interface HeartbeatOptions {
  heartbeat?: string;
  heartbeatFail?: string;
}

/** By default a bad run adds `/fail`, as Healthchecks has it. A service that lacks that path gets no ping, and notices. */
export function openHeartbeat(heartbeat: string, heartbeatFail?: string): { good: URL; bad: URL } {
  const good = urlFrom(heartbeat, "--heartbeat");
  if (heartbeatFail !== undefined) return { good, bad: urlFrom(heartbeatFail, "--heartbeat-fail") };
  return { good, bad: Object.assign(new URL(good), { pathname: good.pathname.replace(/\/?$/, "/fail") }) };
}

/** Gives the reason if it was not delivered. It is not kept: sent later, it would vouch for another run. */
export async function sendHeartbeat({ good, bad }: { good: URL; bad: URL }, run: Run): Promise<string | undefined> {
  const healthy = run.result === "complete" && !run.failures?.length;
  const url = healthy ? good : bad;
  const failure = await sendTo(url, "server", {
    version: 1,
    event: "heartbeat",
    time: new Date().toISOString(),
    host: machineName(),
    user: userName(),
    tool: run.report?.tool ?? { name: "memsweep", version: VERSION },
    healthy,
    ...summaryOf(run),
  });
  // Uptime Kuma takes only a GET.
  const takesNoPost = failure?.status === 404 || failure?.status === 405;
  return (takesNoPost ? await sendTo(url, "server") : failure)?.reason;
}
