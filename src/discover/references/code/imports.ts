// Imports are found by their spelling, which is many times quicker than a parse, and works on a bundle of any size.
import type { Language } from "../../../syntax/tree.js";
import type { FileReference } from "../../types.js";

const JAVASCRIPT =
  /\b(?:require\w{0,8}(?:\.resolve)?|import|from)\s{0,80}(?:\(\s{0,80})?["'`]([^"'`\s$][^"'`\n$]{0,400})["'`]/g;
const PYTHON =
  /(?:\bfrom[ \t]{0,8}([\w.]{1,200})[ \t]{1,8})?\bimport(?:[ \t]{0,8}\(([^()]{1,20000})\)|[ \t]{1,8}((?:[\w.,* \t]|\\\r?\n){1,2000})|(?:_module|__)\(["']([\w.]{1,200})["'])/g;

function* pythonImports(code: string): Generator<string> {
  for (const [, from, enclosed, listed, called] of code.replaceAll("__import__", "import__").matchAll(PYTHON)) {
    if (called) yield called;
    if (from) yield from;
    const prefix = !from ? "" : from.endsWith(".") ? from : `${from}.`;
    for (const item of (enclosed?.replace(/#.*/g, "") ?? listed ?? "").split(",")) {
      const name = /[\w.]+/.exec(item)?.[0];
      if (name) yield prefix + name;
    }
  }
}

export function importsIn(code: string, language: Language): FileReference[] {
  if (language === "shell") return [];
  const isPython = language === "python";
  const targets = isPython ? pythonImports(code) : Array.from(code.matchAll(JAVASCRIPT), ([, target]) => target!);
  return Array.from(new Set(targets), (target) => ({ target, how: isPython ? "python-module" : "module" }));
}
