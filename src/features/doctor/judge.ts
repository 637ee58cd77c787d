import { MemsweepError } from "../../core/errors.js";
import type { ScanOptions } from "../../core/options.js";
import { loadPolicy } from "../../policy/load.js";
import { number, plural } from "../../report/wording.js";
import { openJudge } from "../../scan/judge.js";
import type { Check } from "./doctor.js";

/** Tries the connection and the audit of the judge that is named, or else of the one in the user's policy. */
export async function checkJudge(named: string | undefined, onProgress: ScanOptions["onProgress"]): Promise<Check[]> {
  const judge = await openJudge({ name: named ?? (await loadPolicy({ cwd: process.cwd() }))?.judge }, { onProgress });
  if (!judge) throw new MemsweepError("your policy names no judge; write --judge PROVIDER:MODEL");
  const { fault } = await judge.audit();
  const { name, provider, calls } = judge;
  if (calls.fault) return [{ name: "judge", result: "failed", detail: `${name}: ${calls.fault.message}` }];
  const { inputTokens, outputTokens } = calls.used;
  const cost = `${plural(calls.used.calls, "call")}, ${number(inputTokens + outputTokens)} tokens`;
  const detail = `${name} at ${provider.endpoint} ${fault ? "failed" : "passed"} its audit (${cost})${fault ? `: ${fault}` : ""}`;
  return [{ name: "judge", result: fault ? "failed" : "ok", detail }];
}
