import { MemsweepError } from "../../../core/errors.js";
import { variable } from "../../../core/variables.js";
import type { Limits } from "./types.js";

export const TIMEOUT = "MEMSWEEP_JUDGE_TIMEOUT";
export const CONCURRENCY = "MEMSWEEP_JUDGE_CONCURRENCY";

export const RETRIES = 3;
export const HOSTED: Limits = { seconds: 300, concurrency: 4 };

/** A pasted key often ends in a space, which no header may hold. */
export const setting = (name: string): string | undefined => variable(name)?.trim() || undefined;

function numberIn(name: string, isValid: (value: number) => boolean, expected: string): number | undefined {
  const text = setting(name);
  if (text === undefined) return undefined;
  if (!isValid(Number(text))) throw new MemsweepError(`${name} must be ${expected}`);
  return Number(text);
}

export function limitsOf(defaults: Limits): Limits {
  const seconds = numberIn(TIMEOUT, (n) => n > 0 && n <= 86_400, "a number of seconds above 0, up to 86400");
  const concurrency = numberIn(CONCURRENCY, (n) => Number.isInteger(n) && n > 0, "a whole number above 0");
  return { seconds: seconds ?? defaults.seconds, concurrency: concurrency ?? defaults.concurrency };
}

/** It is printed, and kept in a scheduled job's definition, so it may hold no credentials. */
export function baseUrlIn(name: string): string | undefined {
  const text = setting(name);
  if (text === undefined) return undefined;
  if (!/^https?:\/\//i.test(text) || !URL.canParse(text)) {
    throw new MemsweepError(`${name} must be a URL that starts with http:// or https://`);
  }
  if (/[@?#]/.test(text)) {
    throw new MemsweepError(`${name} may hold no user, password or query: put the key in its own variable`);
  }
  return new URL(text).href.replace(/\/+$/, "");
}
