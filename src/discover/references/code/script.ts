import type { Language } from "../../../syntax/tree.js";
import type { FileReference } from "../../types.js";
import { importsIn } from "./imports.js";
import { Trace } from "./trace.js";

/** `other` is a language that has no parser here. */
export type ScriptLanguage = Language | "other";

/** A module or its folder is worked out as the script runs, or a file's content is run. */
export const LOADS_BY_VALUE =
  /\b(?:require|import|import_module|__import__) ?\((?!["'][^"'\\\n]{0,400}["'][,)])|= ?require[;\s]/;
const LOADS_FILES =
  /sys\.path\b|addsitedir|\brun_(?:path|module)|_from_file_location|FileLoader|\bfork\(|new Worker\(|(?<![.\w])(?:eval|exec|Function)\(|\.runIn/;
const SPAWNS = /subprocess|child_process|execa|\bos\.(?:system|popen|exec|spawn)|from os import|(?:Bun|Deno)\./;
const NAMES_A_SCRIPT =
  /\.(?:[cm]?[jt]s|py|sh|bash|rb|pl|ps1)["'`]|\.(?:[cm]?[jt]s|py|sh) [-${]|["'`](?:\.\.?\/|(?:(?:ba|z)?sh|python3?|node|npx|p?npm|yarn|bun|uv|make|just)["'` ])|sys\.executable|execPath|__dirname|__file__/;
/** A document's path is put together from names, so no word shows it whole. */
const JOINS_A_DOCUMENT = /\.md["'](?<=["'] ?[/,] ?["'][\w.-]{1,80}["'])/;
const RUBY_REQUIRE = /\b(?:require_relative|require|load)[ (]["']([^"'\n]{1,400})["']/g;

/** What a script imports, sources or spawns. Most Python and JavaScript only imports, and is not parsed. */
export function scriptReferences(code: string, language: ScriptLanguage): FileReference[] {
  const trace = new Trace();
  if (language === "other") {
    trace.guessScripts(code);
    for (const [, name] of code.matchAll(RUBY_REQUIRE)) trace.refer("run", `${name}.rb`, { isGuess: true });
  } else if (
    language === "shell" ||
    LOADS_BY_VALUE.test(code) ||
    LOADS_FILES.test(code) ||
    JOINS_A_DOCUMENT.test(code) ||
    (SPAWNS.test(code) && NAMES_A_SCRIPT.test(code))
  ) {
    trace.evaluate(code, language);
  } else return importsIn(code, language);
  return trace.references;
}
