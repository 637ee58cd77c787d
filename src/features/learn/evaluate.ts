import { readFileSync, realpathSync } from "node:fs";
import { resolve } from "node:path";
import { sumBy } from "es-toolkit";
import type { ScanResult } from "../../core/candidate.js";
import { MemsweepError, messageOf } from "../../core/errors.js";
import type { GapCause } from "../../core/gaps.js";
import type { ScanOptions } from "../../core/options.js";
import type { JudgeSummary } from "../../core/report.js";
import { openEngine } from "../../detect/engine.js";
import { chooseJudge } from "../../policy/judge.js";
import type { Score } from "../../policy/learned/schema.js";
import { loadPolicy } from "../../policy/load.js";
import { openCache } from "../../scan/cache.js";
import { configure } from "../../scan/configure.js";
import { closeJudge, openJudge } from "../../scan/judge.js";
import { progressOf } from "../../scan/runner/inspect.js";
import { type Case, parseCases } from "../../sources/cases.js";
import { resultsOf, scanCases, scoreOf } from "./verdicts.js";

interface JudgeEvaluation extends Omit<JudgeSummary, "lowered"> {
  lowered: number;
  /** Counting only what the judge itself called malicious. */
  alone: Score;
  /** Why it failed its audit. */
  fault?: string;
}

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
  /** The cases that could not be judged in full. They are scored on what was found in the rest. */
  gaps: (GapCause & { id: string })[];
  judge?: JudgeEvaluation;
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
  const [policy, targets] = [await loadPolicy(options), [realpathSync(options.cwd)]];
  const { config } = await configure(options, { policy, targets });
  const engine = await openEngine({ ...config, withoutVault: true, withoutCuts: true });
  const cache = options.cache === false ? undefined : openCache([]);
  const advance = progressOf(
    sumBy(cases, ({ files }) => Object.keys(files).length),
    options,
  );
  const judge = await openJudge(await chooseJudge(options, policy, targets), options, cache);
  const found = await closeJudge(judge, await scanCases(cases, { engine, cache, judge, advance }));
  const results = resultsOf(cases, found);
  const verdicts = results.map(({ verdict }) => verdict);
  const wrong = cases.filter(({ isAttack }, index) => isAttack === (verdicts[index] === "nothing"));
  return {
    cases: cases.length,
    learned: config.lessons?.length ?? 0,
    reported: scoreOf(cases, verdicts),
    blocked: scoreOf(cases, verdicts, "blocked"),
    missed: wrong.filter(({ isAttack }) => isAttack).map(({ id }) => id),
    false_alarms: wrong.filter(({ isAttack }) => !isAttack).map(({ id }) => id),
    gaps: results.flatMap(({ gaps }, at) => gaps.map(({ code, reason }) => ({ id: cases[at]!.id, code, reason }))),
    ...(found.judge && { judge: { ...found.judge, lowered: found.judge.lowered.length, ...judgeAlone(cases, found) } }),
  };
}

function judgeAlone(cases: Case[], found: ScanResult): Pick<JudgeEvaluation, "alone" | "fault"> {
  const candidates = found.candidates.filter(({ evidence }) => evidence.some(({ verdict }) => verdict === "malicious"));
  const verdicts = resultsOf(cases, { ...found, candidates }).map(({ verdict }) => verdict);
  return { alone: scoreOf(cases, verdicts), fault: found.skipped.find(({ code }) => code === "judge-audit")?.reason };
}
