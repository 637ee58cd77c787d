import type { Range } from "../core/ranges.js";

export type Language = "shell" | "python" | "javascript";

/** What shell, Python and JavaScript are all lowered to. It keeps only how values move. */
export type Node =
  | { type: "text"; text: string }
  | { type: "name"; name: string }
  /** A shell's variable, which comes from the environment unless the script sets it. */
  | { type: "variable"; name: string }
  | { type: "import"; module: string }
  | { type: "member"; object: Node; key: Node }
  /** A `branch` may not run. The value of an `either` is any of its parts. */
  | { type: "concat" | "list" | "either" | "block" | "branch" | "pipe"; parts: Node[] }
  | { type: "record"; entries: Entry[] }
  | { type: "function"; name?: string; params: string[]; defaults?: Entry[]; body: Node }
  | { type: "return"; value: Node }
  | (Range & { type: "assign"; targets: Node[]; value: Node })
  | (Range & { type: "call"; callee: Node; args: Node[]; keywords: Entry[] })
  | (Range & { type: "command"; words: Node[] })
  | (Range & { type: "redirect"; body: Node; operator: "<" | "<<" | ">"; target: Node });

/** A key is empty where it is computed, or where the value is spread. */
export type Entry = [key: string, value: Node];

export interface Program {
  body: Node;
  /** The parser had to skip or guess something. */
  hasErrors: boolean;
}

/** It throws on code that is nested too deeply. It calls `tick` as it goes, which may throw to stop it. */
export type Parser = (code: string, tick: () => void) => Program;

export const text = (value: string): Node => ({ type: "text", text: value });
export const name = (value: string): Node => ({ type: "name", name: value });
export const member = (object: Node, key: string): Node => ({ type: "member", object, key: text(key) });
export const NOTHING: Node = { type: "block", parts: [] };

const DEEPEST = 200;

/** Stops a recursive function well before the stack is full. */
export function depthLimited<A extends unknown[], R>(step: (...args: A) => R): (...args: A) => R {
  let depth = 0;
  return (...args) => {
    try {
      if (++depth > DEEPEST) throw new RangeError("nested too deeply");
      return step(...args);
    } finally {
      depth--;
    }
  };
}
