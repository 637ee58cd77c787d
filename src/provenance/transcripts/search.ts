import { attempt, sortBy } from "es-toolkit";
import type { WayIn } from "../../core/report.js";
import { statusOf } from "../../state/files.js";
import { OutOfTime, type Tick } from "./clock.js";
import { type Home, type Transcript } from "./home.js";
import { linesOf } from "./lines.js";
import { shown } from "./names.js";
import { createWordFinder } from "./passage.js";
import { parseFields } from "./rows.js";
import { type Arrival, readingOf, type Sought, Trail } from "./trail.js";
import type { Step } from "./types.js";

const MOST_TRANSCRIPTS = 100_000;
/** A database is copied before it is read, and the copying cannot be stopped. */
const LARGEST_DATABASE = 512 * 2 ** 20;
/** The share of a passage's longest words that one row must hold, for its conversation to be parsed. */
const FEWEST_WORDS = 2 / 3;

interface Found extends Arrival {
  transcript: Transcript;
  time: number;
}

/** A resumed conversation repeats the steps of the first, with their times. */
const isBetter = (one: Found, other: Found): boolean =>
  (other.share - one.share || one.time - other.time || one.transcript.changed - other.transcript.changed) < 0;

/** Looks through transcripts for the writes of some passages. */
export class Search {
  /** Why it did not read them all. */
  readonly limits = new Set<string>();
  readonly transcripts: Transcript[] = [];
  private readonly found = new Map<Sought, Found>();
  private readonly wordsIn: (text: string) => Set<string>;

  constructor(
    private readonly sought: Sought[],
    private readonly tick: Tick,
  ) {
    this.wordsIn = createWordFinder(sought.map(({ passage }) => passage));
  }

  async run(homes: Home[]): Promise<void> {
    try {
      for (const home of homes) if (this.sought.some(({ path }) => home.covers(path))) this.list(home);
      // A conversation mostly ends near the time of its last change to a file.
      const times = [...new Set(this.sought.map(({ path }) => path))].map(
        (path) => attempt(() => statusOf(path))[1]?.mtimeMs ?? 0,
      );
      const distances = this.transcripts.map((transcript) => ({
        transcript,
        distance: Math.min(...times.map((time) => Math.abs(time - transcript.changed))),
      }));
      for (const { transcript } of sortBy(distances, ["distance"])) await this.read(transcript);
    } catch (error) {
      if (!(error instanceof OutOfTime)) throw error;
      this.limits.add("it ran out of time");
    }
  }

  wayIn(sought: Sought): WayIn | undefined {
    const found = this.found.get(sought);
    if (!found) return undefined;
    const { transcript, step, time, after } = found;
    return {
      agent: transcript.reader.agent,
      conversation: shown(step.conversation || "unknown", 80),
      ...(Number.isFinite(time) && { time: new Date(time).toISOString() }),
      transcript: shown(transcript.path, 1000),
      after,
    };
  }

  private list(home: Home): void {
    for (const transcript of home.transcripts(this.tick)) {
      const { reader, path, size } = transcript;
      if (path.endsWith(".zst")) this.limits.add("some are compressed");
      else if (reader.conversations && size > LARGEST_DATABASE)
        this.limits.add(`${reader.agent}'s database is too large`);
      else if (this.transcripts.length >= MOST_TRANSCRIPTS) this.limits.add("there are too many");
      else this.transcripts.push(transcript);
    }
  }

  private async read(transcript: Transcript): Promise<void> {
    const { reader, path } = transcript;
    const isWanted = (row: string): boolean => this.mentionedIn(transcript, [row]).length > 0;
    try {
      if (!reader.conversations) return this.follow(transcript, () => linesOf(path, this.tick));
      for await (const rows of reader.conversations(path, isWanted, this.tick)) this.follow(transcript, () => rows);
    } catch (error) {
      if (error instanceof OutOfTime) throw error;
      // No agent loads a transcript, so one that cannot be read is no gap.
      this.limits.add("some could not be read");
    }
  }

  private mentionedIn({ home, reader }: Transcript, rows: Iterable<string>): Sought[] {
    const mentioned = new Set<Sought>();
    for (const row of rows) {
      const words = reader.rows.test(row) ? this.wordsIn(row) : undefined;
      if (!words?.size) continue;
      this.tick();
      for (const sought of this.sought)
        if (sought.passage.wordsAmong(words) >= FEWEST_WORDS && home.covers(sought.path)) mentioned.add(sought);
      if (mentioned.size === this.sought.length) break;
    }
    return [...mentioned];
  }

  private follow(transcript: Transcript, rows: () => Iterable<string>): void {
    const { home, reader, path } = transcript;
    const trails = this.mentionedIn(transcript, rows()).map((sought) => new Trail(sought, home, this.tick));
    if (trails.length === 0) return;
    const take = (step: Step, isOwn: boolean): void => {
      const reading = readingOf(step, this.wordsIn);
      for (const trail of trails) trail.follow(reading, isOwn);
    };
    let parent = this.transcripts.find((other) => reader.isParent?.(path, other.path));
    try {
      for (const step of stepsOf(transcript, rows())) {
        for (const earlier of parent ? stepsOf(parent, linesOf(parent.path, this.tick)) : [])
          if (earlier.time < step.time) take(earlier, false);
        parent = undefined;
        take(step, true);
      }
    } finally {
      for (const { sought, arrival } of trails) if (arrival) this.keep(sought, arrival, transcript);
    }
  }

  private keep(sought: Sought, arrival: Arrival, transcript: Transcript): void {
    const found = { ...arrival, transcript, time: Date.parse(arrival.step.time) || Infinity };
    const known = this.found.get(sought);
    if (!known || isBetter(found, known)) this.found.set(sought, found);
  }
}

function* stepsOf({ reader, path }: Transcript, rows: Iterable<string>): Generator<Step> {
  const read = reader.open(path);
  for (const row of rows) if (reader.rows.test(row)) yield* read(parseFields(row));
}
