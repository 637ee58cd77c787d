const SPARE_MS = 400;
/** Several times what ordinary code takes. */
const MS_PER_CHARACTER = 0.004;
const TICKS_PER_CHECK = 128;

function processorMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/**
 * Bounds the time that one unit's code may take, since a parser's work on hostile code cannot be told from its length.
 * It counts processor time, so that a busy machine gives the same result.
 */
export class Budget {
  private deadline = processorMs() + SPARE_MS;
  private ticks = 0;

  /** Each snippet brings its own time, so that one cannot use up another's. */
  grant(characters: number): void {
    this.deadline = Math.max(this.deadline, processorMs()) + characters * MS_PER_CHARACTER;
    this.ticks = 0;
  }

  /** Throws once the time is up. */
  readonly tick = (): void => {
    if (++this.ticks % TICKS_PER_CHECK === 0 && processorMs() > this.deadline) throw new RangeError("too much work");
  };
}
