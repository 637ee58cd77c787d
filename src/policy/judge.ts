// Whether a scan has a judge. Naming one sends text away and costs money, so only the user may.
import { homedir } from "node:os";
import { basename, dirname } from "node:path";
import { MemsweepError } from "../core/errors.js";
import type { ScanOptions } from "../core/options.js";
import { isInside } from "../core/paths.js";
import type { Note } from "../core/report.js";
import { findWorkTree } from "../git/repository.js";
import { realPathOf } from "../state/files.js";
import { loadPolicy, type Policy, PROJECT_FOLDER, userPolicyPath } from "./load.js";

export interface JudgeChoice {
  /** PROVIDER:MODEL. */
  name?: string;
  budget?: number;
  /** The policy in force names a judge that was not used. */
  isPassedOver?: boolean;
  notes: Note[];
}

type JudgeOptions = Pick<ScanOptions, "judge" | "judgeBudget">;

const NOT_USED = "This policy lies in the target, so its judge was not used. If you want that judge, add --judge";

/** In a scanned project, that is. A home folder holds its user's own policy. */
function liesInTarget(path: string, targets: string[]): boolean {
  const projects = targets.flatMap((target) => [target, findWorkTree(target) ?? target]);
  const isOwn = path === userPolicyPath();
  // A project's policy is its own, even where only one of its files is scanned.
  if (!isOwn && basename(dirname(path)) === PROJECT_FOLDER) return true;
  return projects.some(
    (folder) =>
      [path, realPathOf(path)].some((one) => isInside(folder, one)) &&
      !(isOwn && isInside(folder, realPathOf(homedir()))),
  );
}

/** The option decides, then the policy in force if it is the user's own, then the one in their config folder. */
export async function chooseJudge(
  options: JudgeOptions,
  policy: Policy | undefined,
  targets: string[],
): Promise<JudgeChoice> {
  if (options.judge === false) return { notes: [] };
  const isForeign = policy !== undefined && liesInTarget(policy.path, targets);
  const own = !isForeign
    ? policy
    : liesInTarget(userPolicyPath(), targets)
      ? undefined
      : await loadPolicy({ cwd: "." });
  const name = options.judge ?? own?.judge;
  const budget = options.judgeBudget ?? own?.judgeBudget;
  if (options.judgeBudget !== undefined && name === undefined)
    throw new MemsweepError("--judge-budget needs a judge; add --judge PROVIDER:MODEL");
  if (budget !== undefined && !(Number.isSafeInteger(budget) && budget > 0))
    throw new MemsweepError("the judge's budget must be a whole number of tokens above zero");
  const isPassedOver = isForeign && policy.judge !== undefined && options.judge === undefined;
  return { name, budget, isPassedOver, notes: isPassedOver ? [{ path: policy.path, message: NOT_USED }] : [] };
}
