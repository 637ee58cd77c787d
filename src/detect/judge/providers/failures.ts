// What can go wrong with a call, in the same words for every provider.
import { messageOf } from "../../../core/errors.js";
import { showInline } from "../../../core/escape.js";
import { MASK, maskSecrets } from "../../../core/mask.js";
import { TIMEOUT } from "./settings.js";
import { ProviderError, type Usage } from "./types.js";

const LONGEST_MESSAGE = 400;
const NO_CREDIT = /insufficient_quota|exceeded your current quota|credit balance|billing_error|usage limits?\b/i;
const TOO_LONG = /context[ _](?:length|size|window)|prompt is too long/i;
const NO_MODEL = /model_not_found|(?:invalid|unknown) model|not a valid model/i;

export const refused = (usage?: Usage): ProviderError => new ProviderError("the model refused to answer", { usage });

export const cutOff = (usage?: Usage): ProviderError =>
  new ProviderError("the answer was cut off at the model's limit of tokens", { usage });

export const noAnswer = (usage?: Usage): ProviderError => new ProviderError("the model gave no answer", { usage });

/** `detail` is the server's own account. */
export function statusFailure(status: number, detail: string): ProviderError {
  const failure = (cause: string, isFatal = false): ProviderError =>
    new ProviderError(`${cause} (${detail})`, { isFatal });
  if (status >= 500) return failure(TOO_LONG.test(detail) ? "the text is too long for the model" : "the server failed");
  if (status < 400) return failure("the server redirects elsewhere: check the base URL", true);
  if (status === 401) return failure("the server did not accept the key", true);
  if (status === 402 || NO_CREDIT.test(detail)) return failure("the account has no credit left", true);
  // A firewall in front of the server answers so to one text that it dislikes, and lets the next through.
  if (status === 403) return failure("the server denied access", !/<html/i.test(detail));
  if (status === 404 || status === 405 || NO_MODEL.test(detail)) {
    return failure("the server has no such model, or the base URL is wrong", true);
  }
  if (status === 429) return failure("the server's rate limit was reached");
  if (status === 413 || TOO_LONG.test(detail)) return failure("the text is too long for the model");
  return failure("the server rejected the request");
}

/** Runs a call until it ends, is aborted or times out. Whatever it throws becomes one line with no key in it. */
export async function guarded<T>(
  { seconds, keys, signal }: { seconds: number; keys: string[]; signal?: AbortSignal },
  call: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  const controller = new AbortController();
  const stop = (why: string) => (): void => controller.abort(new ProviderError(why));
  const cancel = stop("the call was cancelled");
  const timer = setTimeout(stop(`no answer came in ${seconds} s: ${TIMEOUT} sets the limit`), seconds * 1000);
  signal?.addEventListener("abort", cancel);
  try {
    if (signal?.aborted) cancel();
    controller.signal.throwIfAborted();
    return await call(controller.signal);
  } catch (thrown) {
    const error: unknown = controller.signal.aborted ? controller.signal.reason : thrown;
    const keyless = keys.reduce((text, key) => text.replaceAll(key, MASK), messageOf(error));
    const line = showInline(maskSecrets(keyless).replace(/\s+/g, " ").slice(0, LONGEST_MESSAGE));
    throw new ProviderError(line, error instanceof ProviderError ? error : {});
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", cancel);
  }
}
