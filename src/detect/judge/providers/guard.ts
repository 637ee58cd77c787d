import { once } from "node:events";
import { escapeRegExp } from "es-toolkit/string";
import { messageOf } from "../../../core/errors.js";
import { showInline } from "../../../core/escape.js";
import { MASK, maskSecrets } from "../../../core/mask.js";
import { TIMEOUT } from "./settings.js";
import { ProviderError } from "./types.js";

const LONGEST_MESSAGE = 400;
/** A shorter key, such as "x" for a server that checks none, is masked only as a whole word. */
const SHORTEST_KEY = 8;

/** A server may echo the key, or anything else. */
function safeLine(text: string, keys: string[]): string {
  const keyless = keys
    .map((key) => (key.length < SHORTEST_KEY ? new RegExp(`(?<!\\w)${escapeRegExp(key)}(?!\\w)`, "g") : key))
    .reduce<string>((masked, key) => masked.replaceAll(key, MASK), text);
  return showInline(maskSecrets(keyless).replace(/\s+/g, " ").slice(0, LONGEST_MESSAGE));
}

/** Runs a call until it ends, is cancelled or times out. Whatever it throws becomes one line with no key in it. */
export async function guarded<T>(
  { seconds, keys, signal }: { seconds: number; keys: string[]; signal?: AbortSignal },
  call: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  const controller = new AbortController();
  const cancel = (): void => controller.abort("the call was cancelled");
  const timer = setTimeout(
    () => controller.abort(`no answer came in ${seconds} s: ${TIMEOUT} sets the limit`),
    seconds * 1000,
  );
  signal?.addEventListener("abort", cancel);
  try {
    if (signal?.aborted) cancel();
    controller.signal.throwIfAborted();
    // OpenAI's SDK does not watch the signal while it waits to retry.
    const aborted = once(controller.signal, "abort").then(() => Promise.reject(new Error()));
    return await Promise.race([aborted, call(controller.signal)]);
  } catch (thrown) {
    const error: unknown = controller.signal.reason ?? thrown;
    throw new ProviderError(safeLine(messageOf(error), keys), error instanceof ProviderError ? error : {});
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", cancel);
  }
}
