import { unescape } from "node:querystring";
import { MemsweepError } from "../core/errors.js";

export interface GitUrl {
  /** What git is given, credentials included. */
  remote: string;
  /** A branch, a tag or a commit. Without one, the default branch is meant. */
  ref?: string;
  /** For reports and messages. It has no user name, which is often a token. */
  shown: string;
  /** Each spelling of its user name and password. */
  secrets: string[];
}

/** True of the addresses that are refused too, so that they get a better answer than "no such file". */
export const isGitUrl = (target: string): boolean => /^(?:git\+\w+|git|https?|ssh):\/\//i.test(target);

/** Anything else could be taken for an option or a refspec. */
const REF = /^[\p{L}\p{N}_@][\p{L}\p{N}_./@+-]*$/u;

/** No error repeats the address: with a raw `/`, `?` or `#` in a password there is no telling where that ends. */
export function parseGitUrl(target: string): GitUrl {
  const address = target.replace(/^git\+/i, "");
  const url = /^git\+(?:https|file):/i.test(target) && URL.canParse(address) ? new URL(address) : undefined;
  const isPlain = url?.protocol === "file:" ? !url.host : url?.pathname !== "/" && !url?.pathname.includes("@");
  if (!url || !isPlain || url.search) {
    throw new MemsweepError(
      "Name a repository as git+https://HOST/PATH or git+file:///PATH, with #REF for a branch, tag or commit. Percent-encode a password.",
    );
  }
  const ref = unescape(url.hash.slice(1)) || undefined;
  if (ref && !REF.test(ref)) throw new MemsweepError("What follows # must be a branch, a tag or a full commit id.");
  url.hash = "";
  return {
    remote: url.href,
    ref,
    shown: `git+${url.protocol}//${url.host}${url.pathname}${ref ? `#${ref}` : ""}`,
    secrets: [url.username, url.password].filter(Boolean).flatMap((secret) => [secret, unescape(secret)]),
  };
}
