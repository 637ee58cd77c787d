// What the two vendors' SDKs share: their options, and the shape of their errors.
import { codeOf, MemsweepError, messageOf } from "../../../core/errors.js";
import { httpClient, rootCause } from "../../../core/http.js";
import { isLoopback, proxyFor } from "../../../core/proxy.js";
import { statusFailure, UNREACHABLE } from "./failures.js";
import { HOSTED, limitsOf, RETRIES } from "./settings.js";
import { type Limits, ProviderError } from "./types.js";

/** A model on a CPU is slow, and calls that wait in its queue would time out. */
const LOCAL: Limits = { seconds: 1200, concurrency: 1 };
/** Limits by the minute are worth waiting for. */
const LONGEST_WAIT_SECONDS = 60;

export function limitsAt(endpoint: string): Limits {
  return limitsOf(isLoopback(new URL(endpoint)) ? LOCAL : HOSTED);
}

function secondsToWait({ headers }: Response): number {
  const after = headers.get("retry-after") ?? "";
  return Number(headers.get("retry-after-ms")) / 1000 || Number(after) || (Date.parse(after) - Date.now()) / 1000;
}

export interface ClientOptions {
  baseURL: string;
  timeout: number;
  maxRetries: number;
  logLevel: "off";
  fetch: typeof globalThis.fetch;
}

export function clientOptions(baseURL: string, { seconds }: Limits): ClientOptions {
  // A proxy's URL that is not valid should fail now, and not at each call.
  proxyFor(new URL(baseURL));
  const request = httpClient();
  return {
    baseURL,
    // The call's own deadline comes first, so a slow model is not asked twice.
    timeout: Math.ceil(seconds + 1) * 1000,
    maxRetries: RETRIES,
    // OPENAI_LOG and ANTHROPIC_LOG would print requests into the report.
    logLevel: "off",
    async fetch(url, init) {
      // A redirect would take the text, and perhaps the key, to a host that the user did not name.
      const response = await request(url as string, { ...init, redirect: "manual" });
      if (response.ok || !(secondsToWait(response) > LONGEST_WAIT_SECONDS)) return response;
      // The SDK would sleep for as long as it is told to.
      const headers = { "x-should-retry": "false" };
      return new Response(await response.text(), { status: response.status, headers });
    },
  };
}

export const notTheApi = (): ProviderError =>
  new ProviderError("the server's reply is not the JSON of this API: check the base URL");

/** Puts an SDK's error in plain words. */
export function explain(error: unknown, endpoint: string): ProviderError {
  if (error instanceof SyntaxError) return notTheApi();
  const { status } = error as { status?: number };
  if (status !== undefined) return statusFailure(status, messageOf(error));
  const cause = rootCause(error);
  if (cause instanceof MemsweepError) {
    const isFatal = UNREACHABLE.test(cause.message) || /status 40[137]/.test(cause.message);
    return new ProviderError(`cannot connect to ${endpoint}: ${cause.message}`, { isFatal });
  }
  const code = codeOf(cause) ?? "";
  return UNREACHABLE.test(code)
    ? new ProviderError(`cannot connect to ${endpoint} (${code})`, { isFatal: true })
    : new ProviderError(`the call to ${endpoint} failed (${messageOf(cause)})`);
}
