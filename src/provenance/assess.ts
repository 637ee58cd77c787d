import type { AgentFile } from "../discover/types.js";
import { Locks } from "./locks/locks.js";
import type { Setting } from "./setting.js";
import type { Assessment, Claim, Detect } from "./types.js";

/** Gives each claim its origin, and finds what only origin can fault. With nothing to judge it loads and runs nothing. */
export async function assess(
  setting: Setting,
  files: AgentFile[],
  claims: Claim[],
  detect: Detect,
): Promise<Assessment> {
  const { base, policy, seal } = setting;
  const locks = new Locks(setting);
  const failsLock = (file: AgentFile): boolean => locks.ruleOn(file)?.mismatch !== undefined;
  if (claims.length === 0 && !base && !policy?.trust && !seal && !files.some(failsLock)) {
    return { origins: [], concerns: [], notes: locks.notes, skipped: [] };
  }
  const { Inquiry } = await import("./inquiry.js");
  return new Inquiry(setting, files, locks).run(claims, detect);
}
