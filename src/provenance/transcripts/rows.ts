// Anyone may have written a transcript, so no field is taken to have the type that it should.
import { fieldsOf } from "../../core/fields.js";
import type { Setting, Step } from "./types.js";

const DEEPEST = 12;

export const stringOf = (value: unknown): string => (typeof value === "string" ? value : "");

export const listOf = (value: unknown): Record<string, unknown>[] => (Array.isArray(value) ? value.map(fieldsOf) : []);

/** The first of these fields that holds text. */
export const firstOf = (fields: Record<string, unknown>, names: string[]): string =>
  names.map((name) => stringOf(fields[name])).find(Boolean) ?? "";

/** All the strings in a value, a line each. */
export function textOf(value: unknown, depth = DEEPEST): string {
  if (typeof value !== "object" || value === null || depth === 0) return stringOf(value);
  return Object.values(value)
    .map((item) => textOf(item, depth - 1))
    .join("\n");
}

export function parseFields(json: string): Record<string, unknown> {
  try {
    return fieldsOf(JSON.parse(json));
  } catch {
    return {};
  }
}

/** What the user typed, or what a subagent was told. */
export const prompt = (output: string, isDelegated: boolean, setting: Setting): Step => ({
  ...setting,
  tool: "prompt",
  input: { description: isDelegated ? "the task from the parent agent" : "the user's own prompt" },
  output,
});

/** A file that the agent loaded by itself, or that the prompt named. */
export const context = (path: string, output: string, setting: Setting): Step => ({
  ...setting,
  tool: "context",
  input: { path },
  output,
});

const MOST_PENDING = 50;

/** Calls that wait for their results. Some never get one, so the oldest are dropped. */
export class Pending {
  private readonly calls = new Map<unknown, Omit<Step, "output">>();

  add(id: unknown, call: Omit<Step, "output">): void {
    this.calls.set(id, call);
    if (this.calls.size > MOST_PENDING) this.calls.delete(this.calls.keys().next().value);
  }

  has(id: unknown): boolean {
    return this.calls.has(id);
  }

  /** Gives the call as a step, if it succeeded. */
  finish(id: unknown, hasSucceeded: boolean, result: Pick<Step, "output" | "before">): Step[] {
    const call = this.calls.get(id);
    this.calls.delete(id);
    return call && hasSucceeded ? [{ ...call, ...result }] : [];
  }
}
