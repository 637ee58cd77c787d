import { recordsSource } from "./records.js";
import type { NamedSource } from "./types.js";

/** The path of standard input in a report. */
export const INPUT = "<stdin>";

export const isInput = (target: string): boolean => target === "-";

export const inputSource = (): NamedSource =>
  recordsSource(INPUT, async function* () {
    yield* (await import("./input-records.js")).pagesIn(process.stdin);
  });
