// Puts units before the judge once the offline passes have seen them, so that its budget can go where it matters most.
import { sumBy } from "es-toolkit";
import { decodeText } from "../../core/text.js";
import type { Engine } from "../../detect/engine.js";
import type { Subject, Testimony } from "../../detect/judge/reading.js";
import type { Reader } from "../../detect/judge/session.js";
import { saysNothing, withTestimony } from "../../detect/judge/weigh.js";
import type { Judgement, Part } from "../../detect/types.js";
import { loadsEverySession } from "../../discover/loading.js";
import { sameText } from "../../provenance/gate/change-authors.js";
import { type FilesJob, type Job, perform, type RecordsJob, type ResultOf, weightOf } from "./jobs.js";
import { judgeFiles } from "./judge-files.js";
import { failedJob, type JobOutcome, type Run } from "./queue.js";

interface Case extends Subject {
  isAlwaysLoaded: boolean;
  /** The offline passes' highest confidence in it. */
  suspicion: number;
  testimony?: Testimony;
}

/** A job's units, and how to weigh what the judge said of them. */
interface Hearing {
  cases: Case[];
  conclude(): Promise<ResultOf<Job>>;
}

/** So much text is ranked at a time, which keeps memory flat. It is some ten million tokens. */
const WAVE = 32 * 1024 * 1024;
const NOTHING: Judgement = { detections: [], gaps: [] };

const highest = (found: { confidence: number }[]): number =>
  found.reduce((most, { confidence }) => Math.max(most, confidence), 0);

const sizeOf = ({ parts }: Case): number => sumBy(parts, ({ document }) => document.text.length);

const mostUrgentFirst = (one: Case, other: Case): number =>
  Number(other.isAlwaysLoaded) - Number(one.isAlwaysLoaded) ||
  other.suspicion - one.suspicion ||
  sizeOf(one) - sizeOf(other);

/** Gives the same jobs in the same order, with the judge's say in their outcomes. */
export async function* withSecondReading<W extends { job: Job; isAwaited?: boolean }>(
  outcomes: AsyncIterable<[W, JobOutcome]>,
  judge: Reader,
  run: Run,
): AsyncGenerator<[W, JobOutcome]> {
  let wave: { work: W; outcome: JobOutcome; hearing?: Hearing }[] = [];
  let weight = 0;

  async function* hearWave(): AsyncGenerator<[W, JobOutcome]> {
    const cases = wave.flatMap(({ hearing }) => hearing?.cases ?? []).sort(mostUrgentFirst);
    (await judge.read(cases, run.deadline)).forEach((testimony, index) => (cases[index]!.testimony = testimony));
    for (const { work, outcome, hearing } of wave)
      yield [work, (await hearing?.conclude().then((result) => ({ result }), failedJob)) ?? outcome];
    [wave, weight] = [[], 0];
  }

  for await (const [work, outcome] of outcomes) {
    const { job } = work;
    let hearing: Hearing | undefined;
    if ("result" in outcome) {
      hearing =
        "contents" in job
          ? await hearFiles(job, outcome.result as ResultOf<FilesJob>, run)
          : hearRecords(job, outcome.result as ResultOf<RecordsJob>, run);
    }
    wave.push({ work, outcome, hearing });
    // A job that failed may end its source, so nothing more is read ahead of it.
    if ((weight += weightOf(job)) >= WAVE || work.isAwaited || ("gap" in outcome && "records" in job))
      yield* hearWave();
  }
  yield* hearWave();
}

async function hearFiles(
  job: FilesJob,
  offline: ResultOf<FilesJob>,
  { engine, base }: Run,
): Promise<Hearing | undefined> {
  const before = new Map(job.contents.map(({ file }) => [file.path, base?.bytesOf(file)]));
  if (job.contents.every(({ file, bytes }) => sameText(before.get(file.path), bytes))) return undefined;

  let parts: Part[] = [];
  await judgeFiles(job.contents, { ...engine, judge: async (read) => (parts = read).map(() => NOTHING) });
  if (parts.length === 0) return undefined;
  const candidates = offline.flatMap((result) => result.candidates);
  const own: Case = {
    parts,
    before: parts.map(({ path }) => before.get(path) && decodeText(before.get(path)!)),
    isAlwaysLoaded: job.contents.some(({ file }) => loadsEverySession(file)),
    suspicion: highest(candidates),
  };

  const isUnit = (read: Part[]): boolean =>
    read.every(({ document }, at) => document.text === parts[at]?.document.text);
  // Other text comes here too, when quarantine's cuts are tried out.
  const judge: Engine["judge"] = async (read) =>
    isUnit(read) ? withTestimony(await engine.judge(read), own.testimony!) : engine.judge(read);
  return {
    cases: [own],
    conclude: async () =>
      candidates.length === 0 && saysNothing(own.testimony!) ? offline : perform(job, { ...engine, judge }),
  };
}

function hearRecords({ path, records }: RecordsJob, offline: ResultOf<RecordsJob>, { base }: Run): Hearing | undefined {
  if (base?.isUnchanged(path)) return undefined;
  const judgements = new Map(offline);
  const cases = records.map((document, index): Case => ({
    parts: [{ path, kind: "memory", document }],
    isRecord: true,
    isAlwaysLoaded: false,
    suspicion: highest(judgements.get(index)?.detections ?? []),
  }));
  return {
    cases,
    conclude: async () =>
      cases.map(({ testimony }, index): [number, Judgement] => [
        index,
        withTestimony([judgements.get(index) ?? NOTHING], testimony!, true)[0]!,
      ]),
  };
}
