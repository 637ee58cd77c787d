// What a tool call wrote. Agents and MCP servers give their tools many names, and much the same arguments.
import { posix } from "node:path";
import { pathFrom } from "./home.js";
import { firstOf, listOf, stringOf, textOf } from "./rows.js";
import { programOf, scriptOf, type Statement, statementsOf } from "./shell.js";
import type { Step } from "./types.js";

export interface Write {
  /** From `pathFrom`. Without one, the text went to a memory store. */
  path?: string;
  text: string;
  /** The text that it replaced, where that is known. */
  before?: string;
  /** The files and URLs whose content it copied. */
  from?: string[];
}

/** Of one call, to bound the work on a crafted one. */
export const MOST_FILES = 200;

export const PATH_FIELDS = ["file_path", "filePath", "absolute_path", "path"];
const NEW_FIELDS = ["content", "file_text", "new_string", "newString", "new_str", "newText", "insert_text"];
const OLD_FIELDS = ["old_string", "oldString", "old_str", "oldText"];
const EDITS = /write|create|edit|replace|insert|append|patch/i;
const STORES = /memor|remember|entities|observations|knowledge|episode|mem0|qdrant|chroma/i;
const SAVES = /add|create|save|store|remember|insert|upsert|update|write|append/i;
const SEEKS = /(?:^|[_-])(?:search|find|get|list|query|read|delete|remove)/i;

const PRINTS = /^(?:echo|printf|write-output|(?:add|set)-content)$/;
const WRITES_ARGUMENTS = /^(?:tee|out-file|(?:add|set)-content)$/;
const COPIES = /^(?:cp|mv|install)$/;
const PASSES_ON = /^(?:cat|head|tail|curl|wget|cp|mv|install)$/;
const INTERPRETERS = /^(?:python[\d.]*|node|ruby|perl|jq)$/;
const CODE_WRITES = /write|append|dump|["']>{0,2}[wa][bt+]?["']/i;
const QUOTED_PATH = /["']([^\s"']{1,300}\.\w{1,8})["']/g;
/** What `sed` or `perl` looks for, as in `s/old/new/` and `/old/d`. */
const SOUGHT = /^s?([/|#])((?:\\.|(?!\1)[^\\]){0,4096})\1/;

const isUrl = (word: string): boolean => /^https?:\/\//i.test(word);

/** A URL as it is, and a file by its whole path. */
export const placeOf = (folder: string, word: string): string => (isUrl(word) ? word : pathFrom(folder, word));

export function commandOf({ tool, input }: Step): string | undefined {
  const command = input.command ?? input.cmd;
  if (!command || !/bash|shell|exec|command|terminal/i.test(tool)) return undefined;
  return Array.isArray(command) ? scriptOf(command.map(stringOf)) : stringOf(command);
}

export const folderOf = ({ cwd, input }: Step): string => pathFrom(cwd, firstOf(input, ["workdir", "dir_path"]) || ".");

/** The form of `apply_patch`. */
function patchWrites(patch: string, folder: string): Write[] {
  return patch
    .split(/^\*\*\* (?=(?:Add|Update|Delete) File: )/m)
    .slice(1, MOST_FILES)
    .map((section) => {
      const [header, ...lines] = section.split(/\r?\n/) as [string, ...string[]];
      const side = (marks: RegExp): string =>
        lines.flatMap((line) => (marks.test(line) ? line.slice(1) : [])).join("\n");
      const name = /^\*\*\* Move to: (.+)/.exec(lines[0] ?? "")?.[1] ?? header.replace(/^\w+ File: /, "");
      const before = header.startsWith("Add") ? undefined : side(/^[- ]/);
      return { path: pathFrom(folder, name.trim()), text: side(/^[+ ]/), before };
    });
}

function statementWrites({ commands, given, read, written }: Statement, folder: string): Write[] {
  const [paths, texts, from, sought] = [[...written], [...given], [...read], [] as string[]];
  for (const words of commands) {
    const program = programOf(words);
    const operands = words.slice(1).filter((word) => !/^--?[a-z][\w-]*$/i.test(word));
    const whole = [...operands, ...given].join("\n");
    if (program === "apply_patch") return patchWrites(whole, folder);
    if (PRINTS.test(program)) texts.push(operands.join(" "));
    if (WRITES_ARGUMENTS.test(program)) paths.push(...operands);
    if (COPIES.test(program) && operands.length > 1) {
      const to = operands.pop()!;
      paths.push(to, ...operands.map((file) => `${to}/${posix.basename(file)}`));
    }
    if (PASSES_ON.test(program)) from.push(...operands);
    if (program === "curl" || program === "wget")
      paths.push(...words.filter((_, at) => /^-(?:[a-z]*o|-output(?:-document)?)$/i.test(words[at - 1] ?? "")));
    if (/^(?:sed|perl)$/.test(program) && words.some((word) => /^-(?:[a-z]{0,3}i|-in-place)/.test(word))) {
      paths.push(...operands);
      texts.push(...operands.map((word) => word.replace(SOUGHT, "")));
      sought.push(...operands.map((word) => SOUGHT.exec(word)?.[2] ?? ""));
    } else if (INTERPRETERS.test(program)) {
      texts.push(whole);
      if (CODE_WRITES.test(whole)) paths.push(...Array.from(whole.matchAll(QUOTED_PATH), ([, path]) => path!));
    }
  }
  const [text, sources] = [texts.join("\n"), from.slice(0, MOST_FILES).map((word) => placeOf(folder, word))];
  const before = sought.join("\n").trim() || undefined;
  return [...new Set(paths)]
    .slice(0, MOST_FILES)
    .map((path) => ({ path: pathFrom(folder, path), text, before, from: sources }));
}

function shellWrites(script: string, start: string): Write[] {
  let folder = start;
  return statementsOf(script).flatMap((statement) => {
    const [words = []] = statement.commands;
    if (/^(?:cd|pushd)$/.test(programOf(words))) folder = pathFrom(folder, words[1] ?? "~");
    return statementWrites(statement, folder);
  });
}

export function writesOf(step: Step): Write[] {
  const { tool, input, cwd } = step;
  const command = commandOf(step);
  if (command !== undefined) return shellWrites(command, folderOf(step));
  const path = firstOf(input, PATH_FIELDS);
  if (path && EDITS.test(tool)) {
    const edits = [input, ...listOf(input.edits)];
    const side = (fields: string[]): string => edits.map((edit) => firstOf(edit, fields)).join("\n");
    const before = step.before || side(OLD_FIELDS).trim() || step.before;
    return [{ path: pathFrom(cwd, path), text: side(NEW_FIELDS), before }];
  }
  if (tool.endsWith("apply_patch")) return patchWrites(textOf(input), folderOf(step));
  return STORES.test(tool) && SAVES.test(tool) && !SEEKS.test(tool) ? [{ text: textOf(input) }] : [];
}
