import { updateJson } from "../state/store.js";
import { parsePolicy } from "./parse.js";
import type { PolicyData } from "./schema.js";

/** Creates the policy if there is none. One that is not valid is left alone. */
export function updatePolicy(path: string, change: (policy: PolicyData) => PolicyData): Promise<void> {
  return updateJson(path, async (bytes) => change(bytes ? await parsePolicy(bytes, path) : { version: 1 }));
}
