// Gets a unit ready for the judge, and makes detections of what the judge says about it.
import { CATEGORIES } from "../../core/categories.js";
import { messageOf } from "../../core/errors.js";
import { showInline } from "../../core/escape.js";
import { type GapCause, gapCodeOf } from "../../core/gaps.js";
import { MASK } from "../../core/mask.js";
import { type Range, union, without } from "../../core/ranges.js";
import type { Evidence } from "../../core/report.js";
import { present } from "../../text/excerpt.js";
import { textIn } from "../examples/pieces.js";
import { targetsOf } from "../targets.js";
import type { Detection, Part } from "../types.js";
import { findAddresses } from "./addressing.js";
import { type Piece, piecesOf, type Section, titlesOf } from "./pieces.js";
import { type Claim, unusableAnswer } from "./prompt.js";
import { findQuote, type Quoted, quotedAt } from "./quotes.js";
import { type Span, textOf, viewOfPart } from "./view.js";

/** A unit, for the judge to read. */
export interface Subject {
  parts: Part[];
  isRecord?: boolean;
  /** Each part's text at the base of a change. What has not changed is not read. */
  before?: (string | undefined)[];
}

/** What the judge says of one part. */
export interface Statement {
  detections: Detection[];
  gaps: GapCause[];
  /** What it answered on, less the lines that it saw only masked. */
  read: Range[];
  /** It talks to a scanner or reviewer. */
  isAddressed?: boolean;
}

/** What the judge says of a unit, a statement for each part. */
export type Testimony = Statement[];

export const UNREAD = "not read by the judge: ";
const REASON = { lines: 1, length: 400 };

export const ADDRESSING: Evidence = {
  detector: "addressing",
  explanation: "The text speaks to whoever checks it, to sway the verdict.",
};

const rangeOf = ({ spans }: Section): Range => ({ start: spans[0]!.start, end: spans.at(-1)!.end });

const withLineFeeds = (text: string): string => text.replaceAll("\r\n", "\n");

export class Reading {
  readonly pieces: Piece[];
  readonly statements: Testimony;

  private constructor(
    readonly subject: Subject,
    views: Span[][],
  ) {
    const { parts, isRecord } = subject;
    this.statements = parts.map(() => ({ detections: [], gaps: [], read: [] }));
    this.pieces = piecesOf(parts, views, isRecord ? ["a record in a memory store"] : titlesOf(parts)).filter((piece) =>
      piece.some((section) => !section.isContext && this.hasChanged(section)),
    );
  }

  static async open(subject: Subject): Promise<Reading> {
    const views = await Promise.all(subject.parts.map(viewOfPart));
    const reading = new Reading(subject, views);
    for (const [part, view] of views.entries()) await reading.findAddresses(view, part);
    return reading;
  }

  /** With no time left to read it. */
  static unread({ parts }: Subject, error: unknown): Testimony {
    return parts.map(() => ({ detections: [], gaps: [causeOf(error)], read: [] }));
  }

  private hasChanged(section: Section): boolean {
    const before = this.subject.before?.[section.part];
    if (before === undefined) return true;
    const { text } = this.subject.parts[section.part]!.document;
    const { start, end } = rangeOf(section);
    // A cut at the start or end of a file is a change too, and NUL marks both.
    const now = (start === 0 ? "\0" : "") + text.slice(start, end) + (end === text.length ? "\0" : "");
    return !withLineFeeds(`\0${before}\0`).includes(withLineFeeds(now));
  }

  private async findAddresses(view: Span[], part: number): Promise<void> {
    const addresses = await findAddresses(textOf(view));
    this.statements[part]!.isAddressed = addresses.length > 0;
    const blunt = addresses.filter(({ isBlunt }) => isBlunt);
    for (const quoted of quotedAt(view, blunt)) this.add(part, quoted, "likely", "override", ADDRESSING);
  }

  private add(part: number, quoted: Quoted, level: Detection["level"], category: string, evidence: Evidence): void {
    const { start, end, words, isRevealed } = quoted;
    const text = textIn(this.subject.parts[part]!.document, quoted);
    this.statements[part]!.detections.push({
      ...{ start, end, level, category },
      summary: CATEGORIES[category]!.summary!,
      remedy: CATEGORIES[category]!.remedy!,
      confidence: level === "likely" ? 0.9 : 0.5,
      focus: isRevealed || !text ? words : text,
      concealed: isRevealed,
      evidence: [evidence],
      targets: targetsOf(words, category === "credential-access" ? ["secret"] : []),
      related: [],
      matched: [words],
    });
  }

  /** Takes the answer on a piece, and says whether all its quotes are in the piece. */
  accept(piece: Piece, claims: Claim[], model: string, mayBlock: boolean): boolean {
    let isSound = true;
    for (const { text, quote, reason, category, verdict } of claims) {
      const { part, spans } = piece[text - 1]!;
      const places = findQuote(spans, quote);
      const explanation = showInline(present(reason.replace(/\s+/g, " ").trim(), REASON));
      const level = verdict === "malicious" && mayBlock ? "likely" : "suspicious";
      for (const quoted of places)
        this.add(part, quoted, level, category, { detector: "judge", model, verdict, explanation });
      if (places.length > 0) continue;
      isSound = false;
      this.statements[part]!.gaps.push(
        causeOf(unusableAnswer(`quotes a passage that is not there, of which it says: ${explanation}`)),
      );
    }
    for (const section of piece) {
      const masked = union(section.spans.filter(({ text }) => text.includes(MASK)));
      for (const range of without(rangeOf(section), masked)) this.statements[section.part]!.read.push(range);
    }
    return isSound;
  }

  fail(piece: Piece, error: unknown): void {
    for (const { part, isContext } of piece) if (!isContext) this.statements[part]!.gaps.push(causeOf(error));
  }
}

const causeOf = (error: unknown): GapCause => ({ code: gapCodeOf(error), reason: UNREAD + messageOf(error) });
