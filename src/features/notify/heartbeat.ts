// A dead man's switch counts any ping at its URL as health, whatever the body says. So a bad run pings another URL.
import { originOf, type Run, summaryOf } from "../../report/summary.js";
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
  const content = { version: 1, event: "heartbeat", ...originOf(run.report), healthy, ...summaryOf(run) };
  const failure = await sendTo(url, "server", content);
  // Uptime Kuma takes only a GET.
  const takesNoPost = failure?.status === 404 || failure?.status === 405;
  return (takesNoPost ? await sendTo(url, "server") : failure)?.reason;
}
