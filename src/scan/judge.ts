// Opens the judge for a run, and settles what it said once origins and its audit are known.
import type { ScanResult } from "../core/candidate.js";
import type { ScanOptions } from "../core/options.js";
import type { JudgeSummary } from "../core/report.js";
import type { AnswerCache, JudgeSession } from "../detect/judge/session.js";
import type { JudgeChoice } from "../policy/judge.js";
import { makePrivateFolder } from "../state/files.js";
import { lowerDoubted } from "../verdict/lower.js";
import { cacheKey, ResultCache } from "./cache.js";

export interface JudgedResult extends ScanResult {
  judge?: JudgeSummary;
}

const answersIn = (cache: ResultCache): AnswerCache => ({
  get: (key) => cache.get(cacheKey(key)),
  set: (key, claims) => cache.set(cacheKey(key), claims),
});

export async function openJudge(
  { name, budget }: Omit<JudgeChoice, "notes">,
  { judgeCache, onProgress }: ScanOptions,
  results?: ResultCache,
): Promise<JudgeSession | undefined> {
  if (name === undefined) return undefined;
  if (judgeCache !== undefined) makePrivateFolder(judgeCache);
  const cache = judgeCache === undefined ? results : new ResultCache(judgeCache);
  const { JudgeSession } = await import("../detect/judge/session.js");
  return JudgeSession.open(name, { budget, onProgress, cache: cache && answersIn(cache) });
}

export async function closeJudge(session: JudgeSession | undefined, found: ScanResult): Promise<JudgedResult> {
  if (!session) return found;
  const { name: model, cached, calls } = session;
  const audit = await session.audited;
  const { candidates, lowered } = audit?.fault ? { ...found, lowered: [] } : lowerDoubted(found.candidates, model);
  const reason = `the judge ${calls.fault?.message === audit?.fault ? "could not be asked" : "failed its audit, so it lowered nothing"}: ${audit?.fault}`;
  return {
    ...found,
    candidates,
    skipped: [...(audit?.fault ? [{ path: model, code: "judge-audit", reason }] : []), ...found.skipped],
    judge: { model, audit: !audit ? "not-run" : audit.fault ? "failed" : "passed", ...calls.used, cached, lowered },
  };
}
