// Python runs a cached .pyc whenever its header fits the source file, and anyone can write such a header.
import { attempt } from "es-toolkit";
import type { Collector } from "../../collector.js";
import { causeOf } from "../../scope.js";
import type { AgentFile } from "../../types.js";
import { reachedFrom } from "../locate.js";
import type { Modules } from "./modules.js";

/** A name in marshal's form: its type, its length, and its letters. */
const NAME = /\xda(.)([A-Za-z][\w.]{2,79})/gs;
/** What the compiler adds by itself. */
const MADE_UP = /^(?:return|format|AssertionError|NotImplementedError)$|^(.{1,8}?)\1+$/;
const MOST_STRAY_NAMES = 1;

/** Whether Python may run the bytecode in place of the source, though it holds names that the source does not. */
function differsFromSource(bytecode: Buffer, source: Buffer): boolean {
  if (bytecode.length < 16) return false;
  // A header holds either the source's hash, or its time and size.
  if (!(bytecode[4]! & 1) && bytecode.readUInt32LE(12) !== source.length) return false;
  const text = source.toString("latin1");
  const words = new Set(text.match(/\w+/g));
  const stray = new Set<string>();
  let flowed: string | undefined;
  for (const [, length, letters] of bytecode.toString("latin1").matchAll(NAME)) {
    const name = letters!.slice(0, length!.charCodeAt(0));
    if (name.length < Math.max(length!.charCodeAt(0), 3) || name.split(".").every((word) => words.has(word))) continue;
    // The compiler joins and repeats strings, and splits them at an escape or a slot.
    flowed ??= text.replace(/\W+/g, "");
    if (!MADE_UP.test(name) && !flowed.includes(name)) stray.add(name);
    if (stray.size > MOST_STRAY_NAMES) return true;
  }
  return false;
}

/** Keeps, as compiled code, a cached copy of a module that is not what its source compiles to. */
export function keepForgedBytecode(found: Collector, modules: Modules, file: AgentFile, source: Buffer): void {
  for (const path of modules.bytecodeOf(file.path)) {
    const [error, bytecode] = attempt(() => found.scope.tree.read(path));
    if (!bytecode) found.skip(path, causeOf(error));
    else if (differsFromSource(bytecode, source)) found.keep(reachedFrom(file, path, "compiled"));
  }
}
