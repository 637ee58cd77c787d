// Judges one shard's part of a store.
import { type Coverage, joinResults } from "../../core/candidate.js";
import type { Document } from "../../read/types.js";
import type { RecordUnit, Stream, Unit } from "../../sources/types.js";

type Choose = (unit: RecordUnit, position: number) => RecordUnit | undefined;

async function* chosen(units: Stream<Unit>, choose: Choose): AsyncGenerator<Unit> {
  let position = 0;
  for await (const unit of units) {
    const kept = "files" in unit ? unit : choose(unit, position++);
    if (kept) yield kept;
  }
}

const firstLines = ({ passages }: Document): string[] => passages.map(({ text }) => text.split("\n", 1)[0]!);

/**
 * Every shard reads all records, so that each has the store's hash, and judges its own.
 * Where records have no id, a finding's id counts the copies of its passage before it, in any shard. So the records that
 * could hold such a copy are then judged too, and what they give only keeps its id.
 */
export async function judgeShare(
  read: (coverage: Coverage) => Stream<Unit>,
  owns: (id: string) => boolean,
  judge: (units: Stream<Unit>) => Promise<void>,
  coverage: Coverage,
): Promise<void> {
  const isOwn = (unit: RecordUnit): boolean => owns(unit.record ?? unit.document.text);
  const flagged = new Set<string>();

  const own: Choose = (unit, position) => {
    if (!isOwn(unit)) return undefined;
    const place: RecordUnit["place"] = (detections) => {
      if (unit.record === undefined && detections.length > 0)
        for (const line of firstLines(unit.document)) flagged.add(line);
      return unit.place(detections).map((candidate) => ({ ...candidate, position }));
    };
    return { ...unit, place };
  };
  await judge(chosen(read(coverage), own));
  if (flagged.size === 0) return;

  const rival: Choose = (unit, position) => {
    if (isOwn(unit) || !firstLines(unit.document).some((line) => flagged.has(line))) return undefined;
    const place: RecordUnit["place"] = (detections) =>
      unit.place(detections).flatMap((candidate) => (candidate.spared ? [] : { ...candidate, position, isOld: true }));
    return { ...unit, place };
  };
  await judge(chosen(read(joinResults()), rival));
}
