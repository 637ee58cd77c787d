import type { Progress } from "../core/options.js";

const REDRAW_MS = 100;
const ERASE_LINE = "\r\x1b[K";

let drawnAt: number | undefined;

function describe({ stage, done, total }: Progress): string {
  if (stage === "scan") return total ? `Scanning ${done} of ${total}` : `Scanning ${done}`;
  return `Downloading the model${total ? `: ${Math.floor((100 * done) / total)}%` : ""}`;
}

/** Keeps one line up to date on standard error, if that is a terminal. */
export function showProgress(progress: Progress): void {
  if (!process.stderr.isTTY || process.env.TERM === "dumb") return;
  if (drawnAt !== undefined && Date.now() - drawnAt < REDRAW_MS) return;
  drawnAt = Date.now();
  process.stderr.write(ERASE_LINE + describe(progress));
}

export function clearProgress(): void {
  if (drawnAt !== undefined) process.stderr.write(ERASE_LINE);
  drawnAt = undefined;
}
