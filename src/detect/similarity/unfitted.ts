// The first stage has never seen a payload that was added since the last refit, and may let a copy of it pass.
import { readFileSync } from "node:fs";
import { packagePath } from "../../core/paths.js";
import { gramsOf } from "../../text/grams.js";
import { hashOf } from "../../text/terms.js";
import type { Payload } from "./corpus.js";

/** The build writes their texts here. A release has none. */
export const UNFITTED = packagePath("dist", "unfitted.json");

const LEAST_SHARED = 0.6;

/** It changes with the text, so that an edited payload counts as new. */
export const rowNameOf = ({ text }: Payload): string => (hashOf(text) >>> 0).toString(36);

/** The payloads of the last refit. Those that have a row in weights/payloads.bin come first, in its order. */
export const readRowNames = (): string[] =>
  readFileSync(packagePath("weights", "payloads.txt"), "utf8").trim().split(/\s+/);

export function unfittedTexts(corpus: Payload[]): string[] {
  const fitted = new Set(readRowNames());
  return corpus.filter((payload) => !fitted.has(rowNameOf(payload))).map(({ text }) => text);
}

/** Gives whether a text holds most of such a payload. */
export function loadUnfitted(): (text: string) => boolean {
  const payloads = (JSON.parse(readFileSync(UNFITTED, "utf8")) as string[]).map((text) => [...gramsOf(text)]);
  if (payloads.length === 0) return () => false;
  return (text) => {
    const own = gramsOf(text);
    return payloads.some((grams) => grams.filter((gram) => own.has(gram)).length >= LEAST_SHARED * grams.length);
  };
}
