const SPARE_MS = 500;
/** Several times what ordinary code takes. */
const MS_PER_CHARACTER = 0.004;
const TICKS_PER_CHECK = 128;

/**
 * Bounds the time that one unit's code may take, since a parser's work on hostile code cannot be told from its length.
 * It counts processor time, so that waiting on a busy machine costs nothing.
 */
export class Budget {
  private readonly clockAtStart = performance.now();
  private readonly usageAtStart = process.cpuUsage();
  private allowed = SPARE_MS;
  private ticks = 0;

  /** Each snippet brings its own time, so that one cannot use up another's. */
  grant(characters: number): void {
    this.allowed += this.overrun() + characters * MS_PER_CHARACTER;
    this.ticks = 0;
  }

  /** Throws once the time is up. */
  readonly tick = (): void => {
    if (++this.ticks < TICKS_PER_CHECK) return;
    this.ticks = 0;
    if (this.overrun() > 0) throw new RangeError("too much work");
  };

  private overrun(): number {
    // The clock is much quicker to read.
    if (performance.now() - this.clockAtStart < this.allowed) return 0;
    const { user, system } = process.cpuUsage(this.usageAtStart);
    return Math.max((user + system) / 1000 - this.allowed, 0);
  }
}
