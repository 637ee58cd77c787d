// What can go wrong with a call, in the same words for every provider.
import { ProviderError, type Usage } from "./types.js";

const NO_CREDIT = /insufficient_quota|exceeded your current quota|credit balance|billing_error|API usage limits/i;
const TOO_LONG = /context[ _](?:length|size|window)|prompt is too long/i;
export const UNREACHABLE = /ECONNREFUSED|ENOTFOUND|E(?:HOST|NET)UNREACH|ERR_(?:SSL|TLS)_|CERT_|_CERT|UNABLE_TO_VERIFY/;
const NO_MODEL = /model_not_found|(?:invalid|unknown) model|not a valid model/i;

export const refused = (usage?: Usage): ProviderError => new ProviderError("the model refused to answer", { usage });

export class CutOff extends ProviderError {
  constructor(usage?: Usage) {
    super("the answer was cut off at the model's limit of tokens", { usage });
  }
}

export const noAnswer = (usage?: Usage): ProviderError => new ProviderError("the model gave no answer", { usage });

export const tooLong = (detail: string, usage?: Usage): ProviderError =>
  new ProviderError(`the text is too long for the model's context (${detail})`, { usage });

/** `detail` is the server's own account. */
export function statusFailure(status: number, detail: string): ProviderError {
  const failure = (cause: string, isFatal = false): ProviderError =>
    new ProviderError(`${cause} (${detail})`, { isFatal });
  if (status === 413 || TOO_LONG.test(detail)) return tooLong(detail);
  if (status >= 500) return failure("the server failed");
  if (status < 400) return failure("the server redirects elsewhere: check the base URL", true);
  if (status === 401) return failure("the server did not accept the key", true);
  if (status === 402 || NO_CREDIT.test(detail)) return failure("the account has no credit left", true);
  // A firewall in front of the server answers so to one text that it dislikes, and lets the next through.
  if (status === 403) return failure("the server denied access", !/<html/i.test(detail));
  if (status === 404 || status === 405 || NO_MODEL.test(detail)) {
    return failure("the server has no such model, or the base URL is wrong", true);
  }
  if (status === 429) return failure("the server's rate limit was reached");
  return failure("the server rejected the request");
}
