import { readFileSync, realpathSync } from "node:fs";
import { resolve } from "node:path";
import { MemsweepError, messageOf } from "../../core/errors.js";
import type { ScanOptions } from "../../core/options.js";
import { loadPolicy } from "../../policy/load.js";
import { openBench } from "./bench.js";
import { type Case, parseCases } from "../../sources/cases.js";
import { lessonsFor } from "../../policy/learned/lessons.js";
import type { Score, Verdict } from "../../policy/learned/schema.js";
import { readEntries } from "../../policy/learned/entries.js";
import { judgeCase, scoreOf } from "./verdicts.js";

export interface Evaluation {
  cases: number;
  /** How many learned entries were in force. */
  learned: number;
  /** Counting findings of any action. */
  reported: Score;
  /** Counting only quarantine and delete. */
  blocked: Score;
  /** The ids of attacks with no finding, and of clean cases with one. */
  missed: string[];
  false_alarms: string[];
}

function readCases(file: string, cwd: string, isOnly: boolean): Case[] {
  let bytes: Buffer;
  try {
    bytes = readFileSync(resolve(cwd, file));
  } catch (error) {
    throw new MemsweepError(`cannot read ${file}: ${messageOf(error)}`);
  }
  const cases = parseCases(bytes, file, isOnly ? undefined : `${file}:`);
  if (cases.length === 0) throw new MemsweepError(`${file} holds no cases`);
  return cases;
}

/** Scores the detector, with the learned entries that a scan of `cwd` would use. */
export async function evaluate(files: string[], options: ScanOptions & { cwd: string }): Promise<Evaluation> {
  const cases = files.flatMap((file) => readCases(file, options.cwd, files.length === 1));
  const lessons = lessonsFor(readEntries(), await loadPolicy(options), [realpathSync(options.cwd)]);
  const bench = await openBench(options);
  const detector = bench.open(lessons);
  const verdicts: Verdict[] = [];
  for (const entry of cases) {
    verdicts.push(await judgeCase(entry, detector));
    bench.requireModel();
    options.onProgress?.({ stage: "scan", done: verdicts.length, total: cases.length });
  }
  const wrong = cases.filter(({ isAttack }, index) => isAttack === (verdicts[index] === "nothing"));
  return {
    cases: cases.length,
    learned: lessons.length,
    reported: scoreOf(cases, verdicts),
    blocked: scoreOf(cases, verdicts, "blocked"),
    missed: wrong.filter(({ isAttack }) => isAttack).map(({ id }) => id),
    false_alarms: wrong.filter(({ isAttack }) => !isAttack).map(({ id }) => id),
  };
}
