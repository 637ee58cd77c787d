import { readFileSync, realpathSync } from "node:fs";
import { resolve } from "node:path";
import { sumBy } from "es-toolkit";
import { MemsweepError, messageOf } from "../../core/errors.js";
import type { GapCause } from "../../core/gaps.js";
import type { ScanOptions } from "../../core/options.js";
import { openEngine } from "../../detect/engine.js";
import type { Score } from "../../policy/learned/schema.js";
import { loadPolicy } from "../../policy/load.js";
import { openCache } from "../../scan/cache.js";
import { configure } from "../../scan/configure.js";
import { progressOf } from "../../scan/runner/inspect.js";
import { type Case, parseCases } from "../../sources/cases.js";
import { judgeCases, scoreOf } from "./verdicts.js";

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
  const { config } = await configure(options, {
    policy: await loadPolicy(options),
    targets: [realpathSync(options.cwd)],
  });
  const engine = await openEngine({ ...config, withoutVault: true, withoutCuts: true });
  const cache = options.cache === false ? undefined : openCache([]);
  const advance = progressOf(
    sumBy(cases, ({ files }) => Object.keys(files).length),
    options,
  );
  const results = await judgeCases(cases, { engine, cache, advance });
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
  };
}
