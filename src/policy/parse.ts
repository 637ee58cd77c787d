import { parseVersioned } from "../state/store.js";
import type { PolicyData } from "./schema.js";

export async function parsePolicy(bytes: Uint8Array, name: string): Promise<PolicyData> {
  const { policySchema } = await import("./schema.js");
  return parseVersioned(bytes, policySchema, `the policy ${name}`);
}
