import type { ZodType } from "zod";
import { MemsweepError, messageOf } from "../core/errors.js";
import { decodeText } from "../core/text.js";
import type { PolicyData } from "./schema.js";

function syntaxFault(text: string, error: unknown): string {
  if (!text.trim()) return "it is empty";
  return messageOf(error)
    .replace(/ in JSON at position (\d+).*/, (_, at) => ` at line ${text.slice(0, Number(at)).split("\n").length}`)
    .replace(/\s+/g, " ");
}

/** Reads one of our own JSON formats, all at version 1. `what` names the file in messages. */
export function parseVersioned<T>(bytes: Uint8Array, schema: ZodType<T>, what: string): T {
  let json: { version?: unknown } | null;
  const text = decodeText(bytes);
  try {
    json = JSON.parse(text);
  } catch (error) {
    throw new MemsweepError(`${what} is not valid JSON: ${syntaxFault(text, error)}`);
  }
  if (typeof json?.version === "number" && json.version !== 1) {
    throw new MemsweepError(`${what} has version ${json.version}, and this memsweep reads only version 1`);
  }
  const result = schema.safeParse(json, { error: (issue) => (issue.input === undefined ? "missing" : undefined) });
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  const where = issue!.path.length > 0 ? ` at ${issue!.path.join(".")}` : "";
  const fault = issue!.code === "unrecognized_keys" ? `unknown key "${issue!.keys.join('", "')}"` : issue!.message;
  throw new MemsweepError(`${what} is not valid${where}: ${fault}`);
}

export async function parsePolicy(bytes: Uint8Array, name: string): Promise<PolicyData> {
  const { policySchema } = await import("./schema.js");
  return parseVersioned(bytes, policySchema, `the policy ${name}`);
}
