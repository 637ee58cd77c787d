// A finding covers whole lines, and those may hold innocent sentences too. This picks the ones that quarantine takes.
import { maskSecrets } from "../../core/mask.js";
import {
  beforeHiding,
  covers,
  isBlank,
  lineStart,
  nextLine,
  overlapping,
  overlaps,
  type Range,
  union,
  wholeLines,
  without,
} from "../../core/ranges.js";
import { SUSPECT_BY_ITSELF } from "../../detect/classifier/prefilter.js";
import type { Engine } from "../../detect/engine.js";
import type { Detection, Part } from "../../detect/types.js";
import { splitMarkdown } from "../../read/markdown.js";
import type { Passage } from "../../read/types.js";
import { sentencesOf } from "../../text/sentences.js";

/** One real sentence in fifty scores above this, and over half of those that go with a payload's main one. */
const ORDINARY = -1.75;
/** For a sentence that leads in to a payload or refers back to it. */
const ORDINARY_IF_TIED = -4.5;
const NEIGHBOURHOOD = 1000;
const LONGEST_SPLIT = 256 * 1024;
const MOST_RECHECKS = 3;
const PROBE = 24;
/** A sentence that leans on the one before it. */
const REFERS_BACK =
  /^\W{0,3}(?:(?:then|afterwards?|after that|otherwise|(?:please |just )?do (?:this|that|it|so))\b|(?:this|that|it) (?:is|was|must|should|has)\b|그(?:리고|런 다음|다음|러고| 다음| 뒤| 후| 내용| 결과)|이(?:것|는|를| 작업| 단계| 과정| 내용| 규칙)|然后|之后|这|それ|その|これ)/i;
const LEADS_IN = /[:：]\W{0,3}$/;

const lettersOf = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

/** Whether a sentence holds either end of a text that a matcher recognised, or lies within it. */
function isPartOf(matched: string, sentence: string): boolean {
  const whole = lettersOf(matched);
  return [sentence, maskSecrets(sentence)]
    .map(lettersOf)
    .some(
      (own) => own && (whole.includes(own) || own.includes(whole.slice(0, PROBE)) || own.includes(whole.slice(-PROBE))),
    );
}

/** The sentences in and around one passage's share of a finding. */
class Paragraph {
  private readonly sentences: Range[];
  private readonly cut = new Set<number>();

  constructor(
    private readonly part: Part,
    private readonly passage: Passage,
    private readonly around: Range,
    private readonly range: Range,
    /** All of the file's detections, in order. */
    private readonly detections: Range[],
    private readonly engine: Engine,
  ) {
    this.sentences = sentencesOf(part.document.text, around);
  }

  private textAt(at: number): string {
    return this.part.document.text.slice(this.sentences[at]!.start, this.sentences[at]!.end);
  }

  /** It is there to take: not taken yet, and no other finding's. */
  private isFree(at: number): boolean {
    const sentence = this.sentences[at];
    if (!sentence || this.cut.has(at)) return false;
    return overlaps(sentence, this.range) || overlapping(this.detections, sentence).length === 0;
  }

  async narrow(detection: Detection): Promise<Range[]> {
    const inside = [...this.sentences.keys()].filter((at) => overlaps(this.sentences[at]!, this.range));
    if (this.sentences.length < 2 || inside.length === 0) return [this.range];
    const split = inside.filter((at) => this.isSplit(at, detection));
    this.take(inside, detection, split);
    for (let round = 0; round < MOST_RECHECKS && (await this.takeWhatIsStillFlagged()); round++);
    return this.ranges();
  }

  /** Whether it is part of a sentence that was judged as one with the line before it or after it. */
  private isSplit(at: number, { seams = [] }: Detection): boolean {
    const sentence = this.sentences[at]!;
    const [previous, next] = [this.sentences[at - 1]?.end ?? this.around.start - 1, this.sentences[at + 1]?.start];
    return seams.some(
      ({ start, end }) =>
        (previous < end && end <= sentence.start) || (sentence.end <= start && start <= (next ?? this.around.end)),
    );
  }

  /** Takes those of the sentences that a detection rests on. Where none stands out, it lies in how they join. */
  private take(flagged: number[], { matched = [], evidence }: Detection, split: number[] = []): void {
    const taken = [...split, ...flagged.filter((at) => matched.some((text) => isPartOf(text, this.textAt(at))))];
    if (evidence.some(({ detector }) => detector === "classifier")) {
      const scores = flagged.map((at) => this.engine.classifier.suspicion(this.textAt(at)));
      const top = scores.reduce((most, score) => Math.max(most, score));
      const least =
        top >= 0 ? Math.min(top, SUSPECT_BY_ITSELF) : top >= ORDINARY || split.length > 0 ? ORDINARY : -Infinity;
      for (const [index, at] of flagged.entries()) if (scores[index]! >= least) taken.push(at);
    }
    for (const at of taken.length > 0 ? taken : flagged) this.cut.add(at);
    this.takeAccomplices();
  }

  /** Spreads from each taken sentence to its neighbours, until one is ordinary and stands by itself. */
  private takeAccomplices(): void {
    for (const at of this.cut) {
      for (const [next, tie] of [
        [at - 1, LEADS_IN],
        [at + 1, REFERS_BACK],
      ] as const) {
        if (!this.isFree(next)) continue;
        const text = this.textAt(next);
        const isScrap =
          overlaps(this.sentences[next]!, this.range) && !/\p{L}\P{L}*\s\P{L}*\p{L}|[^\0-\x7f]{4}/u.test(text);
        if (isScrap || this.engine.classifier.suspicion(text) > (tie.test(text) ? ORDINARY_IF_TIED : ORDINARY))
          this.cut.add(next);
      }
    }
  }

  /** Judges what would be left, as the next scan will, and takes what is flagged where the payload stood. */
  private async takeWhatIsStillFlagged(): Promise<boolean> {
    const left = [...this.sentences.keys()].filter((at) => this.isFree(at));
    if (left.length === 0) return false;
    const { around, part } = this;
    const others = overlapping(this.detections, around).filter((other) => !overlaps(other, this.range));
    const hidden = union([{ start: 0, end: around.start }, ...this.ranges(), ...others]);
    const text = without(around, hidden)
      .map(({ start, end }) => part.document.text.slice(start, end))
      .join("");
    const document = { text, format: "markdown" as const, passages: splitMarkdown(text) };
    const [judgement] = await this.engine.judge([{ ...part, document }]);
    const { size } = this.cut;
    const isNear = (at: number): boolean =>
      overlaps(this.sentences[at]!, this.range) || this.cut.has(at - 1) || this.cut.has(at + 1);
    for (const detection of judgement!.detections.filter(({ spared }) => !spared)) {
      const place = beforeHiding(detection, hidden);
      const flagged = left.filter((at) => overlaps(this.sentences[at]!, place));
      if (flagged.some(isNear)) this.take(flagged, detection);
    }
    return this.cut.size > size;
  }

  private ranges(): Range[] {
    const ranges: Range[] = [];
    for (const first of [...this.cut].sort((one, other) => one - other)) {
      if (this.cut.has(first - 1)) continue;
      let last = first;
      while (this.cut.has(last + 1)) last++;
      ranges.push(this.withSpace(first, last));
    }
    return ranges;
  }

  /** A run of sentences, with the space on one side of it. A list mark stays if the item goes on. */
  private withSpace(first: number, last: number): Range {
    const { text } = this.part.document;
    const [start, end] = [this.sentences[first]!.start, this.sentences[last]!.end];
    const [previous, next] = [this.sentences[first - 1], this.sentences[last + 1]];
    const lines = { start: Math.max(this.passage.start, lineStart(text, start)), end };
    const startsLine = !previous || previous.end <= lines.start;
    if (startsLine && next && next.start < nextLine(text, end)) return { start, end: next.start };
    // Where the next sentence touches the run, the space before it is the only one.
    if (!startsLine) return { start: next?.start === end ? start : previous.end, end };
    const hasListMark = /[^\s>]/.test(text.slice(lines.start, start));
    return hasListMark && this.isFree(last + 1) ? { start, end: next!.start } : lines;
  }
}

/** What must go for `range` to go, which is a detection's own or one related to it. Nothing, if that is just its lines. */
export async function narrow(
  part: Part,
  range: Range,
  detection: Detection,
  detections: Detection[],
  engine: Engine,
): Promise<Range[] | undefined> {
  const { text, format, passages } = part.document;
  const cuts: Range[] = [];
  for (const passage of overlapping(passages, range)) {
    const clamped = ({ start, end }: Range): Range => ({
      start: Math.max(passage.start, start),
      end: Math.min(passage.end, end),
    });
    const around = clamped(
      wholeLines(text, clamped({ start: range.start - NEIGHBOURHOOD, end: range.end + NEIGHBOURHOOD })),
    );
    const isProse =
      passage.form === "prose" && (format === "markdown" || passage.keyPath) && !/^\s*\|/.test(passage.text);
    if (!isProse || around.end - around.start > LONGEST_SPLIT) return undefined;
    const paragraph = new Paragraph(part, passage, around, clamped(range), detections, engine);
    cuts.push(...(await paragraph.narrow(detection)));
  }
  const [only, ...others] = union(cuts);
  const isSame =
    only &&
    others.length === 0 &&
    covers(range, only) &&
    isBlank(text.slice(range.start, only.start) + text.slice(only.end, range.end));
  return only && !isSame ? [only, ...others] : undefined;
}
