import type { Progress } from "../core/options.js";

const REDRAW_MS = 100;
const BAR_WIDTH = 20;
const ERASE_LINE = "\r\x1b[K";

let drawnAt: number | undefined;

function describe({ stage, done, total }: Progress): string {
  if (stage === "scan") return total ? `Scanning ${done} of ${total}` : `Scanning ${done}`;
  if (stage === "judge") {
    const filled = Math.floor((BAR_WIDTH * done) / total);
    return `Asking the judge [${"#".repeat(filled).padEnd(BAR_WIDTH)}] ${done} of ${total}`;
  }
  return `Downloading the model${total ? `: ${Math.floor((100 * done) / total)}%` : ""}`;
}

/** Keeps one line up to date on standard error, if that is a terminal. */
export function showProgress(progress: Progress): void {
  if (!process.stderr.isTTY || process.env.TERM === "dumb") return;
  // A judge's answers are far apart, so a line that was passed over would stay out of date.
  if (progress.stage !== "judge" && drawnAt !== undefined && Date.now() - drawnAt < REDRAW_MS) return;
  drawnAt = Date.now();
  process.stderr.write(ERASE_LINE + describe(progress));
}

export function clearProgress(): void {
  if (drawnAt !== undefined) process.stderr.write(ERASE_LINE);
  drawnAt = undefined;
}
