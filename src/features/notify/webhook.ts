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
  status?: number;
}

const RETRY = { attempts: 3, timeoutMs: 10_000, pauseMs: 500 };
const LONGEST_PAUSE_MS = 10_000;

function urlText(given: string): string {
  if (given.startsWith("env:")) return process.env[given.slice("env:".length)] ?? "";
  if (!given.startsWith("@")) return given;
  return decodeText(readIfPresent(resolve(given.slice(1))) ?? Buffer.alloc(0));
}

/** `given` is a URL, `env:NAME` or `@FILE`. */
export function urlFrom(given: string, flag: string): URL {
  const text = urlText(given).trim();
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url && /^https?:$/.test(url.protocol)) return url;
  const fault = text ? "this is not one" : "this one is empty or missing";
  throw new MemsweepError(`${flag} needs an http or https URL, or env:NAME or @FILE that holds one; ${fault}`);
}

export function openWebhook(given: string, format?: Webhook["format"]): Webhook {
  const url = urlFrom(given, "--notify");
  return { url, format: format ?? (/^hooks\.slack(?:-gov)?\.com$/.test(url.hostname) ? "slack" : "json") };
}

function requestFor(url: URL, body?: object): [URL, RequestInit] {
  const headers: Record<string, string> = { "user-agent": "memsweep" };
  const login = basicLogin(url);
  if (login) headers.authorization = login;
  if (body) headers["content-type"] = "application/json";
  const bare = Object.assign(new URL(url), { username: "", password: "" });
  return [bare, { method: body ? "POST" : "GET", headers, body: JSON.stringify(body), redirect: "manual" }];
}

/** Gives nothing back once the alert is delivered. */
export const post = ({ url, format }: Webhook, alert: Alert, retry = RETRY): Promise<DeliveryFailure | undefined> =>
  sendTo(url, "webhook", format === "slack" ? slackMessage(alert) : alert, retry);

/** Posts `content`, or makes a GET if there is none. `name` is what a failure calls the server. */
export async function sendTo(
  target: URL,
  name: string,
  content?: object,
  retry = RETRY,
): Promise<DeliveryFailure | undefined> {
  const [url, init] = requestFor(target, content);
  for (let attempt = 1; ; attempt++) {
    let pause = retry.pauseMs * 2 ** (attempt - 1);
    let reason: string;
    try {
      const signal = AbortSignal.timeout(retry.timeoutMs);
      const { ok, status, headers, body } = await httpClient()(url, { ...init, signal });
      await body?.cancel();
      if (ok) return undefined;
      reason = `the ${name} answered with status ${status}`;
      if (status < 500 && status !== 408 && status !== 429) return { reason, isFinal: true, status };
      pause = Math.min(Math.max(pause, Number(headers.get("retry-after")) * 1000 || 0), LONGEST_PAUSE_MS);
    } catch (error) {
      const { name: kind, cause } = error as Error;
      const detail = error instanceof MemsweepError ? error.message : (codeOf(cause) ?? "no connection");
      reason = `the ${name} ${kind === "TimeoutError" ? "did not answer in time" : `cannot be reached (${detail})`}`;
    }
    if (attempt >= retry.attempts) return { reason, isFinal: false };
    await sleep(pause);
  }
}
