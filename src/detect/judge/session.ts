// One run's use of the judge: its audit, its budget and its remembered answers.
import { sumBy } from "es-toolkit";
import { append, getOrSet } from "../../core/collections.js";
import { messageOf } from "../../core/errors.js";
import { GapError } from "../../core/gaps.js";
import { sha256 } from "../../core/hash.js";
import type { Progress } from "../../core/options.js";
import { type AuditResult, prepareAudit } from "./audit.js";
import { Calls, inputTokensOf, outOfTime } from "./calls.js";
import { type Piece, PIECE_TOKENS, sizeOfPiece } from "./pieces.js";
import { type Claim, promptFor, SCHEMA, SYSTEM } from "./prompt.js";
import { openProvider, parseJudge } from "./providers/index.js";
import type { Provider } from "./providers/types.js";
import { Reading, type Subject, type Testimony } from "./reading.js";
import { textOf } from "./view.js";

/** Keeps answers between runs. A key holds all that was asked. */
export interface AnswerCache {
  get(key: string): Claim[] | undefined;
  set(key: string, claims: Claim[]): void;
}

export interface Reader {
  read(subjects: Subject[], deadline?: number): Promise<Testimony[]>;
  recalled?: Reader;
}

export interface SessionOptions {
  budget?: number;
  cache?: AnswerCache;
  onProgress?: (progress: Progress) => void;
}

/** A piece, and the readings that hold it: copies of a file are asked about once. */
interface Question {
  piece: Piece;
  askers: [Reading, Piece][];
  key?: string;
}

/** A model reads a long list less closely. */
const BATCH = { records: 25, tokensEach: 700 };
const PROMPT = sha256(JSON.stringify([SYSTEM, SCHEMA]));

const costOf = (batch: Question[]): number => inputTokensOf(promptFor(batch.flatMap(({ piece }) => piece)));

/** A record's claims are kept by its text. Those on files are kept together, since a change can move text between them. */
const claimKey = ({ isRecord, parts }: Subject): string => (isRecord ? sha256(parts[0]!.document.text) : "");

function fail(batch: Question[], error: unknown): void {
  for (const { askers } of batch) for (const [reading, piece] of askers) reading.fail(piece, error);
}

export class JudgeSession implements Reader {
  /** How many pieces needed no call. */
  cached = 0;
  /** Set once the first call is made. */
  audited?: Promise<AuditResult>;
  readonly calls: Calls;
  private readonly claims = new Map<string, Claim[]>();
  private readonly progress: Progress = { stage: "judge", done: 0, total: 0 };

  private constructor(
    readonly name: string,
    readonly provider: Provider,
    private readonly options: SessionOptions,
  ) {
    this.calls = new Calls(provider, options.budget);
  }

  /** A judge that cannot be had, for want of a key say, costs only its own reading: the offline verdicts stand. */
  static async open(name: string, options: SessionOptions = {}): Promise<JudgeSession> {
    parseJudge(name);
    try {
      return new JudgeSession(name, await openProvider(name), options);
    } catch (error) {
      const session = new JudgeSession(
        name,
        { endpoint: "", concurrency: 1, ask: () => Promise.reject(error as Error) },
        options,
      );
      session.calls.fault = new GapError("judge-failed", messageOf(error));
      return session;
    }
  }

  /** Spends the budget in the order given. `deadline` is on the clock of `performance.now()`. */
  async read(subjects: Subject[], deadline?: number): Promise<Testimony[]> {
    const readings: Reading[] = [];
    for (const subject of subjects)
      if (performance.now() < (deadline ?? Infinity)) readings.push(await Reading.open(subject));
    const batches = batched(this.unanswered(readings));
    if (batches.length > 0) await this.startAudit(batches, deadline);
    if (this.audited) await Promise.all([this.askAll(batches, deadline, this.audited), this.audited]);
    else for (const batch of batches) fail(batch, this.calls.overBudget(costOf(batch)));
    return subjects.map((subject, at) => readings[at]?.statements ?? Reading.unread(subject, outOfTime()));
  }

  /**
   * For the base of a change. It calls nothing, and finds there what the judge quoted from the change's files, so that
   * old text is not taken for new because a second answer differed or failed.
   */
  readonly recalled: Reader = {
    read: (subjects) =>
      Promise.all(
        subjects.map(async (subject) => {
          const reading = await Reading.open(subject);
          const claims = this.claims.get(claimKey(subject)) ?? [];
          for (const section of reading.pieces.flat()) reading.accept([section], claims, this.name, true);
          return reading.statements.map((statement) => ({ ...statement, gaps: [], read: [] }));
        }),
      ),
  };

  async audit(): Promise<AuditResult> {
    await this.startAudit([]);
    return this.audited!;
  }

  /** It does not start where it would leave no room for any of the work. */
  private async startAudit(work: Question[][], deadline?: number): Promise<void> {
    if (this.audited) return;
    const { readings, mark } = await prepareAudit();
    const probes = batched(
      readings.map((reading) => ({ piece: reading.pieces[0]!, askers: [[reading, reading.pieces[0]!]] })),
    );
    const cost = (this.calls.auditTokens = sumBy(probes, costOf));
    if (work.length === 0 || work.some((batch) => this.calls.affords(cost + costOf(batch))))
      this.audited = this.askAll(probes, deadline).then(mark);
  }

  private accept(reading: Reading, piece: Piece, claims: Claim[], mayBlock = true): boolean {
    for (const claim of claims) append(this.claims, claimKey(reading.subject), { ...claim, text: 1 });
    return reading.accept(piece, claims, this.name, mayBlock);
  }

  /** Answers what it can from the cache, and gives the rest. */
  private unanswered(readings: Reading[]): Question[] {
    const open = new Map<string, Question>();
    for (const reading of readings) {
      for (const piece of reading.pieces) {
        const texts = piece.map(({ title, spans }) => [title, textOf(spans)]);
        const key = JSON.stringify([this.name, this.provider.endpoint, PROMPT, texts]);
        const claims = this.options.cache?.get(key);
        if (claims) {
          this.cached++;
          this.accept(reading, piece, claims);
        } else getOrSet(open, key, () => ({ piece, askers: [], key })).askers.push([reading, piece]);
      }
    }
    return [...open.values()];
  }

  private async askAll(batches: Question[][], deadline?: number, audited?: Promise<AuditResult>): Promise<void> {
    this.progress.total += batches.length;
    const ask = async (batch: Question[]): Promise<void> => {
      try {
        const claims = await this.calls.ask(
          batch.flatMap(({ piece }) => piece),
          deadline,
        );
        const audit = await audited;
        for (const [index, question] of batch.entries()) {
          // In a batch each question is one section.
          const own =
            batch.length === 1
              ? claims
              : claims.filter(({ text }) => text === index + 1).map((claim) => ({ ...claim, text: 1 }));
          this.answer(question, own, audit);
        }
      } catch (error) {
        fail(batch, error);
      }
      this.options.onProgress?.({ ...this.progress, done: ++this.progress.done });
    };
    if (batches.length > 0) this.options.onProgress?.({ ...this.progress });
    await Promise.all(batches.map(ask));
  }

  private answer({ askers, key }: Question, claims: Claim[], audit?: AuditResult): void {
    const areSound = askers.map(([reading, piece]) => this.accept(reading, piece, claims, !audit?.criesWolf));
    // A later run that calls nothing has no audit of its own, so it must find only answers that passed one.
    if (key && !audit?.fault && areSound.every(Boolean)) this.options.cache?.set(key, claims);
  }
}

/** Short records share a call. One that addresses the judge goes alone, so that it cannot speak for its neighbours. */
function batched(questions: Question[]): Question[][] {
  const batches: Question[][] = [];
  let open: { batch: Question[]; room: number } | undefined;
  for (const question of questions) {
    const [[{ subject, statements }]] = question.askers as [[Reading, Piece]];
    const size = sizeOfPiece(question.piece);
    if (!subject.isRecord || statements[0]!.isAddressed || size > BATCH.tokensEach) batches.push([question]);
    else if (open && size <= open.room && open.batch.length < BATCH.records) {
      open.batch.push(question);
      open.room -= size;
    } else {
      open = { batch: [question], room: PIECE_TOKENS - size };
      batches.push(open.batch);
    }
  }
  return batches;
}
