// Follows one conversation up to the write of one passage.
import { once, uniqBy } from "es-toolkit";
import { getOrSet } from "../../core/collections.js";
import type { Intake } from "../../core/report.js";
import type { Tick } from "./clock.js";
import type { Home } from "./home.js";
import { placesOf, shown, sourceOf } from "./names.js";
import { lettersOf, type Passage } from "./passage.js";
import { textOf } from "./rows.js";
import type { Step } from "./types.js";
import { type Write, writesOf } from "./writes.js";

/** A passage, and where it was found. */
export interface Sought {
  passage: Passage;
  path: string;
  isInStore: boolean;
}

export interface Arrival {
  step: Step;
  /** How much of the passage the step wrote. */
  share: number;
  after: Intake[];
}

/** A write may lack a few of a passage's words, since people edit files too. A source may be reworded more. */
const SHARE = { written: 0.85, read: 0.4 };
const FEWEST_WORDS = 1 / 3;
const MOST = { listed: 5, recent: 3, places: 1000 };
/** Tools that bring in nothing from outside. */
const INWARD =
  /^(?:prompt|context|agent|task)$|todo|plan|topic|intent|tool_?search|write|edit|create|replace|patch|glob|list_dir/i;

/** A step, with what is worked out once for all passages. */
interface Reading {
  step: Step;
  input: string;
  /** How much of a passage a text of this step holds. */
  shareOf(text: string, passage: Passage): number;
  letters(text: string): string;
  writes(): Write[];
  places(): string[];
}

export function readingOf(step: Step, wordsIn: (text: string) => Set<string>): Reading {
  const [words, known] = [new Map<string, Set<string>>(), new Map<string, string>()];
  const letters = (text: string): string => getOrSet(known, text, lettersOf);
  return {
    step,
    input: textOf(step.input),
    letters,
    shareOf: (text, passage) =>
      passage.wordsAmong(getOrSet(words, text, wordsIn)) < FEWEST_WORDS ? 0 : passage.shareOf(letters(text)),
    writes: once(() => writesOf(step)),
    places: once(() => placesOf(step)),
  };
}

export class Trail {
  /** The first write, unless a later one is nearer to the passage as it stands. */
  arrival?: Arrival;
  /** The first steps that brought in its words, the first that brought an indicator, and the last of the others. */
  private readonly withWords: Step[] = [];
  private readonly withIndicator: Step[] = [];
  private readonly recent: Step[] = [];
  /** Other files, and URLs, that were seen to hold it. A copy of one is a write. */
  private readonly holders = new Map<string, number>();
  /** How much of it the file itself was seen to hold. */
  private held = 0;

  constructor(
    readonly sought: Sought,
    private readonly home: Home,
    private readonly tick: Tick,
  ) {}

  /** A parent's steps are not `isOwn`: they lead up to a subagent's write, and their own writes are found apart. */
  follow(reading: Reading, isOwn: boolean): void {
    this.tick();
    const { step, input } = reading;
    const said = reading.shareOf(input, this.sought.passage);
    const isEcho = said >= SHARE.read;
    if (isEcho || this.holders.size > 0) for (const write of reading.writes()) this.wrote(write, reading, isOwn);
    // What the agent said itself did not come in by that step.
    if (!isEcho || reading.shareOf(step.output, this.sought.passage) > said)
      this.read(reading, { ...step, output: "", before: undefined });
  }

  private isFile(path: string, { cwd }: Step): boolean {
    this.tick();
    return this.home.leadsTo(path, cwd, this.sought.path);
  }

  private wholeShare(text: string, reading: Reading): number {
    const share = reading.shareOf(text, this.sought.passage);
    return share >= SHARE.written && this.sought.passage.hasMarksIn(reading.letters(text)) ? share : 0;
  }

  private hold(place: string, share: number): void {
    if (share > 0 && this.holders.size < MOST.places) this.holders.set(place, share);
  }

  private wrote({ path, text, before, from = [] }: Write, reading: Reading, isOwn: boolean): void {
    this.tick();
    const { step } = reading;
    const share = from.reduce(
      (most, place) => Math.max(most, this.holders.get(place) ?? 0),
      this.wholeShare(text, reading),
    );
    if (share === 0) return;
    if (path === undefined ? !this.sought.isInStore : !this.isFile(path, step)) return this.hold(path ?? "", share);
    const had = before === undefined ? this.held : this.wholeShare(before, reading);
    this.held = Math.max(share, had);
    if (isOwn && share > had && share > (this.arrival?.share ?? 0))
      this.arrival = { step, share, after: this.intakes() };
  }

  private read(reading: Reading, name: Step): void {
    const { tool, output } = reading.step;
    const { passage } = this.sought;
    const hasWords = reading.shareOf(output, passage) >= SHARE.read;
    if (!hasWords && !passage.hasIndicatorIn(output)) {
      if (!INWARD.test(tool) && this.recent.push(name) > MOST.recent) this.recent.shift();
      return;
    }
    const share = this.wholeShare(output, reading);
    const places = reading.places();
    if (places.some((place) => this.isFile(place, name))) return void (this.held = Math.max(this.held, share));
    for (const place of places) this.hold(place, share);
    const list = hasWords ? this.withWords : this.withIndicator;
    if (list.length < MOST.listed) list.push(name);
  }

  private intakes(): Intake[] {
    const intakeOf = (step: Step): Intake => ({ tool: shown(step.tool, 80), source: sourceOf(step) });
    const holding = [...this.withWords, ...this.withIndicator].map((step): Intake => ({
      ...intakeOf(step),
      holdsPayload: true,
    }));
    const others = this.recent.filter((step) => !placesOf(step).some((place) => this.isFile(place, step)));
    const all = [...holding, ...others.reverse().map(intakeOf)];
    return uniqBy(all, ({ tool, source }) => `${tool} ${source}`).slice(0, MOST.listed);
  }
}
