import { MemsweepError, messageOf } from "./errors.js";
import type { Gap, GapCode } from "./report.js";

/** A gap in a part, before the runner adds the part's path. */
export type GapCause = Pick<Gap, "code" | "reason">;

/** An error that knows which gap it leaves. */
export class GapError extends MemsweepError {
  constructor(
    readonly gapCode: GapCode,
    message: string,
  ) {
    super(message);
  }
}

export const gapCodeOf = (error: unknown): GapCode => (error instanceof GapError ? error.gapCode : "unreadable");

export const cannotRead = (path: string, error: unknown): Gap => ({
  path,
  code: gapCodeOf(error),
  reason: `cannot be read: ${messageOf(error)}`,
});

export const tooLarge = (bytes: number): GapError =>
  new GapError("over-limit", `larger than the limit of ${bytes / 2 ** 20} MiB`);

/** What to do about a store that has no reader. */
export const PIPE_IT_IN =
  'Export its texts as {"id", "text"} lines, and pipe those to `memsweep scan - --format jsonl`';
