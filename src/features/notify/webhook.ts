import { resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { codeOf, MemsweepError } from "../../core/errors.js";
import { basicLogin, httpClient } from "../../core/http.js";
import { decodeText } from "../../core/text.js";
import { readIfPresent } from "../../state/files.js";
import { type Alert, slackMessage } from "./alert.js";

// The URL is a secret, so no message here quotes it, or an error that might.

export interface Webhook {
  url: URL;
  format: "json" | "slack";
}

interface DeliveryFailure {
  reason: string;
  /** The server objected to this alert, so another may still get through. */
  isFinal: boolean;
}

const RETRY = { attempts: 3, timeoutMs: 10_000, pauseMs: 500 };
const LONGEST_PAUSE_MS = 10_000;

function urlText(given: string): string {
  if (given.startsWith("env:")) return process.env[given.slice("env:".length)] ?? "";
  if (!given.startsWith("@")) return given;
  return decodeText(readIfPresent(resolve(given.slice(1))) ?? Buffer.alloc(0));
}

/** `given` is a URL, `env:NAME` or `@FILE`. */
export function openWebhook(given: string, format?: Webhook["format"]): Webhook {
  const text = urlText(given).trim();
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url || !/^https?:$/.test(url.protocol)) {
    const fault = text ? "this is not one" : "this one is empty or missing";
    throw new MemsweepError(`--notify needs an http or https URL, or env:NAME or @FILE that holds one; ${fault}`);
  }
  return { url, format: format ?? (/^hooks\.slack(?:-gov)?\.com$/.test(url.hostname) ? "slack" : "json") };
}

function requestFor({ url, format }: Webhook, alert: Alert): [URL, RequestInit] {
  const headers: Record<string, string> = { "content-type": "application/json", "user-agent": "memsweep" };
  const login = basicLogin(url);
  if (login) headers.authorization = login;
  const body = JSON.stringify(format === "slack" ? slackMessage(alert) : alert);
  const bare = Object.assign(new URL(url), { username: "", password: "" });
  return [bare, { method: "POST", headers, body, redirect: "manual" }];
}

/** Gives nothing back once the alert is delivered. */
export async function post(webhook: Webhook, alert: Alert, retry = RETRY): Promise<DeliveryFailure | undefined> {
  const [url, init] = requestFor(webhook, alert);
  for (let attempt = 1; ; attempt++) {
    let pause = retry.pauseMs * 2 ** (attempt - 1);
    let reason: string;
    try {
      const signal = AbortSignal.timeout(retry.timeoutMs);
      const { ok, status, headers, body } = await httpClient()(url, { ...init, signal });
      await body?.cancel();
      if (ok) return undefined;
      reason = `the webhook answered with status ${status}`;
      if (status < 500 && status !== 408 && status !== 429) return { reason, isFinal: true };
      pause = Math.min(Math.max(pause, Number(headers.get("retry-after")) * 1000 || 0), LONGEST_PAUSE_MS);
    } catch (error) {
      const { name, cause } = error as Error;
      reason =
        name === "TimeoutError"
          ? "the webhook did not answer in time"
          : `the webhook cannot be reached (${error instanceof MemsweepError ? error.message : (codeOf(cause) ?? "no connection")})`;
    }
    if (attempt >= retry.attempts) return { reason, isFinal: false };
    await sleep(pause);
  }
}
