import { extname } from "node:path";
import type { Language } from "./tree.js";

/** A program's name, a file's extension or a fence's tag. */
const NAMES: [Language, RegExp][] = [
  ["shell", /^(?:(?:ba|z|da|k|a|fi)?sh|shell|console)$/],
  ["python", /^(?:py|python[\d.]*)$/],
  ["javascript", /^(?:[cm]?[jt]sx?|javascript|typescript|node|nodejs|bun|deno)$/],
];
const PYTHON =
  /^[ \t]{0,40}(?:import [\w., ]{1,80}\r?$|from [\w.]{1,80} import |def \w{1,80}\(|with open\()|\b(?:requests|subprocess|base64|shutil)\.\w{1,20}\(|\bos\.(?:system|environ)\b/m;
const JAVASCRIPT =
  /^[ \t]{0,40}(?:(?:const|let|var) [\w{[]|import [^\n]{1,200} from ["']|(?:await )?(?:fetch|eval|require)\()/m;

const INLINE = /^\s{0,8}(?:python[\d.]{0,5}|node) -[a-z]{0,2} ["'<]/;

export const languageNamed = (name: string): Language | undefined =>
  NAMES.find(([, names]) => names.test(name.toLowerCase()))?.[0];

/** By a script's first line, or else by its extension. */
export function languageOf(path: string, code: string): Language | undefined {
  const program = /^#!\S{0,80}\/(?:env (?:-S )?)?([\w.]{1,20})/.exec(code)?.[1];
  return languageNamed(program ?? "") ?? languageNamed(extname(path).slice(1));
}

export const guessLanguage = (code: string): Language =>
  INLINE.test(code) ? "shell" : JAVASCRIPT.test(code) ? "javascript" : PYTHON.test(code) ? "python" : "shell";
