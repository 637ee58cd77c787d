import { existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { messageOf } from "../../core/errors.js";
import { plural } from "../../report/wording.js";
import { readState, writeState } from "../../state/store.js";
import { type Alert, alertSchema } from "./alert.js";
import { post, type Webhook } from "./webhook.js";

/** No further alert is started after this long. */
const BUDGET_MS = 60_000;

export const waitingIn = (outbox: string): string[] =>
  (existsSync(outbox) ? readdirSync(outbox) : []).filter((name) => name.endsWith(".json"));

/** Keeps an alert until it is delivered. The same news twice over is one alert. */
export function enqueue(outbox: string, alert: Alert): void {
  const file = join(outbox, `${alert.id}.json`);
  if (!existsSync(file)) writeState(file, alert);
}

/** Sends what earlier runs left, oldest first, and then `alert`. It gives back what went wrong. */
export async function send(webhook: Webhook, outbox: string, alert?: Alert): Promise<string[]> {
  const faults: string[] = [];
  const queue: { alert: Alert; file: string }[] = [];
  try {
    if (alert) enqueue(outbox, alert);
  } catch (error) {
    // A full or read-only disk is no reason to keep quiet.
    const failure = await post(webhook, alert!);
    if (failure) return [`the alert was not delivered (${failure.reason}) and cannot be kept: ${messageOf(error)}`];
  }
  for (const file of waitingIn(outbox).map((name) => join(outbox, name))) {
    try {
      const waiting = readState(file, alertSchema);
      if (waiting) queue.push({ alert: waiting, file });
    } catch (error) {
      faults.push(messageOf(error));
    }
  }
  queue.sort((first, second) => Date.parse(first.alert.time) - Date.parse(second.alert.time));

  const deadline = Date.now() + BUDGET_MS;
  let left = queue.length;
  let reason = "time ran out";
  for (const { alert: next, file } of queue) {
    const failure = await post(webhook, next);
    if (failure) reason = failure.reason;
    else {
      rmSync(file, { force: true });
      left--;
    }
    if ((failure && !failure.isFinal) || Date.now() > deadline) break;
  }
  if (left > 0) faults.push(`${plural(left, "alert")} not delivered: ${reason}. The next run tries again.`);
  return faults;
}
