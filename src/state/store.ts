// Every file that memsweep stores is JSON with a version. Callers bring the schema, so that zod loads only when needed.
import { mkdirSync } from "node:fs";
import { basename, dirname } from "node:path";
import type { ZodType } from "zod";
import { MemsweepError, messageOf } from "../core/errors.js";
import { decodeText } from "../core/text.js";
import { cannotWrite, readIfPresent, realPathOf, writeAtomic, writePrivate } from "./files.js";
import { withLock } from "./lock.js";

/**
 * Brings stored data to the current version, and refuses a newer one. Every format is read through here, so this is
 * where a migration goes. `what` names the file in messages.
 */
export function migrate<T>(data: T, what: string, key = "version"): T {
  const version = (data as Record<string, unknown> | null | undefined)?.[key];
  if (typeof version !== "number" || version === 1) return data;
  throw new MemsweepError(`${what} has ${key} ${version}, and this memsweep reads only version 1`);
}

export function validate<T>(
  data: unknown,
  schema: ZodType<T>,
  what: string,
  spell = (path: PropertyKey[]) => path.join("."),
): T {
  const result = schema.safeParse(data, { error: (issue) => (issue.input === undefined ? "missing" : undefined) });
  if (result.success) return result.data;
  const issue = result.error.issues[0]!;
  const where = issue.path.length > 0 ? ` at ${spell(issue.path)}` : "";
  const fault = issue.code === "unrecognized_keys" ? `unknown key "${issue.keys.join('", "')}"` : issue.message;
  throw new MemsweepError(`${what} is not valid${where}: ${fault}`);
}

/** For a file that people edit, so each message says where the fault is. */
export function parseVersioned<T>(bytes: Uint8Array, schema: ZodType<T>, what: string): T {
  const text = decodeText(bytes);
  let data: unknown;
  try {
    data = JSON.parse(text);
  } catch (error) {
    const fault = messageOf(error)
      .replace(/ in JSON at position (\d+).*/, (_, at) => ` at line ${text.slice(0, Number(at)).split("\n").length}`)
      .replace(/\s+/g, " ");
    throw new MemsweepError(`${what} is not valid JSON: ${text.trim() ? fault : "it is empty"}`);
  }
  return validate(migrate(data, what), schema, what);
}

/** For a file that only memsweep writes. Nothing, if the text is not JSON. The caller checks the shape. */
export function parseStored<T>(text: string, what: string): Partial<T> | undefined {
  try {
    return migrate(JSON.parse(text) as Partial<T> | null, what) ?? undefined;
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}

export function readState<T>(path: string, schema: ZodType<T>): T | undefined {
  const bytes = readIfPresent(path);
  if (!bytes) return undefined;
  const result = schema.safeParse(parseStored(decodeText(bytes), path));
  if (result.success) return result.data;
  throw new MemsweepError(`${path} is damaged; delete it to start afresh`);
}

const toJson = (data: object): string => `${JSON.stringify(data, null, 2)}\n`;

export const writeState = <T extends { version: 1 }>(path: string, state: T): void => writePrivate(path, toJson(state));

/** Replaces a JSON file one writer at a time, so that no entry is lost. It may lie in the user's own project. */
export async function updateJson(
  path: string,
  change: (bytes?: Buffer) => Promise<object>,
  mode?: number,
): Promise<void> {
  try {
    mkdirSync(dirname(path), { recursive: true });
    const real = realPathOf(path);
    const update = async (): Promise<void> => writeAtomic(path, toJson(await change(readIfPresent(path))), { mode });
    await withLock(dirname(real), update, { prefix: `${basename(real)}.lock.`, longestMs: 10_000 });
  } catch (error) {
    throw cannotWrite(path, error);
  }
}
