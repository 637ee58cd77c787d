// Answers for each record of an input as it comes, and keeps nothing of it afterwards.
import { realpathSync } from "node:fs";
import type { Readable } from "node:stream";
import { type Candidate, joinResults, type ScanResult } from "../core/candidate.js";
import type { ScanOptions } from "../core/options.js";
import type { Report } from "../core/report.js";
import { openEngine } from "../detect/engine.js";
import type { Judgement } from "../detect/types.js";
import { chooseJudge } from "../policy/judge.js";
import { openTrustContext } from "../provenance/context.js";
import { type InputRecord, NO_RECORDS, recordsIn } from "../sources/input-records.js";
import { INPUT } from "../sources/input.js";
import { parsedRow, STORE_ORIGIN } from "../sources/records.js";
import { PAUSE, type Pause, type RecordUnit } from "../sources/types.js";
import { assembleReport } from "./assemble.js";
import { cacheFor } from "./audit.js";
import { configure } from "./configure.js";
import { closeJudge, openJudge } from "./judge.js";
import { judgeRecords } from "./runner/inspect.js";
import { openShard } from "./shard.js";

/** The answers for some lines, in their order. */
export interface Answers {
  /** What holds for every record: a missing model, the judge's audit and cost, and notes. It has no findings. */
  shared: Report;
  /** A record has a report of its own only if there is something to say of it. That includes the shared gaps. */
  records: { line: number; id?: string; report?: Report }[];
}

type InputUnit = RecordUnit & Pick<InputRecord, "line" | "id" | "fault">;

const FILE = { path: INPUT, kind: "store", agents: [], loadChain: [INPUT] };

async function* unitsIn(input: Readable, owns: (record: string) => boolean): AsyncGenerator<InputUnit | Pause> {
  for await (const page of recordsIn(input)) {
    if (page === PAUSE) yield PAUSE;
    // A bad line goes along with no text, and so keeps its turn.
    else for (const row of page) if (owns(row.record)) yield unitOf(row);
  }
}

function unitOf(row: InputRecord): InputUnit {
  const { line, id, fault } = row;
  return { ...parsedRow(FILE, row), path: INPUT, line, id, fault };
}

function resultOf({ line, fault, place }: InputUnit, judgement?: Judgement): ScanResult | undefined {
  if (!fault && !judgement) return undefined;
  const gaps = fault ? [fault] : judgement!.gaps.map((gap) => ({ ...gap, reason: `line ${line}: ${gap.reason}` }));
  return joinResults({
    candidates: place(judgement?.detections ?? []).map((candidate) => ({ ...candidate, provenance: STORE_ORIGIN })),
    skipped: gaps.map((gap) => ({ path: INPUT, ...gap })),
  });
}

/** Rejects as `scan` does, before any input is read. The last answer has no records. */
export async function scanStream(input: Readable, options: ScanOptions): Promise<AsyncGenerator<Answers>> {
  const root = realpathSync(options.cwd ?? process.cwd());
  const context = await openTrustContext([], root, options);
  const { policy } = context;
  const shard = options.shard === undefined ? undefined : openShard(options.shard, [], [], root, null);
  const cache = cacheFor(context, options);
  const { config, notes, record } = await configure(options, context, root);
  const choice = await chooseJudge(options, policy, []);
  const judge = await openJudge(choice, options, cache);
  const engine = await openEngine(config);
  const opening = [...notes, ...choice.notes];

  // Each record is decided alone, so one that is sent again has the same id, and an acceptance of it holds again.
  const reportOn = async (found: ScanResult): Promise<Report> =>
    assembleReport(await closeJudge(judge, found), { root, options, engine, policy });

  async function* answers(): AsyncGenerator<Answers> {
    // One example of each thing that a learned entry did is all that `learn verify` counts.
    const sightings = new Map<string, [Candidate, Report["accepted"]]>();
    let isEmpty = true;
    const units = unitsIn(input, (id) => shard?.ownsRecord(id) ?? true);
    for await (const batch of judgeRecords(units, { engine, cache, judge })) {
      const records: Answers["records"] = [];
      for (const [unit, judgement] of batch) {
        const found = resultOf(unit, judgement);
        const report = found && (await reportOn(found));
        records.push({ line: unit.line, id: unit.id, report });
        for (const candidate of found?.candidates ?? []) {
          const entries = candidate.evidence.flatMap(({ entry, decisive }) => (entry ? [entry, decisive] : []));
          const key = [candidate.spared, report!.accepted.length, entries].join();
          sightings.set(key, [candidate, report!.accepted]);
        }
      }
      isEmpty = false;
      yield { shared: await reportOn(joinResults({ notes: opening })), records };
    }

    const seen = [...sightings.values()];
    const scanned = [{ ...FILE, sha256: "" }];
    const whole = { ...(await reportOn(joinResults({ scanned }))), accepted: seen.flatMap(([, accepted]) => accepted) };
    const closing = await record(
      seen.map(([candidate]) => candidate),
      whole,
    );
    if (isEmpty && !shard) closing.push({ path: INPUT, ...NO_RECORDS });
    yield { shared: await reportOn(joinResults({ notes: [...opening, ...closing] })), records: [] };
  }
  return answers();
}
