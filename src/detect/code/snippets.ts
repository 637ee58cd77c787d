import type { Range } from "../../core/ranges.js";
import { formatOf } from "../../read/document.js";
import type { Passage } from "../../read/types.js";
import type { Fact } from "../signatures/facts.js";
import type { Part } from "../types.js";
import { guessLanguage, languageNamed, languageOf } from "../../syntax/languages.js";
import type { Language } from "../../syntax/tree.js";
import type { Place } from "./values.js";

/** A piece of code that is parsed by itself. */
export interface Snippet {
  part: number;
  code: string;
  language: Language;
  /** The file's path, if it is a whole script. */
  path?: string;
  /** The passages that hold nothing but this code, in a language that they state. */
  passages: Passage[];
  /** What holds for all that it does. */
  setting: Fact[];
  /** For code within a sentence: the words before it. */
  leadIn?: string;
  /** Where a range of the code lies in its file. */
  placeOf(range: Range): Place;
}

const FENCE = /^[^\n`~]{0,44}(?:`{3,80}|~{3,80})[ \t]{0,8}([\w+-]{0,20})[^\n]{0,200}\n/;
const CLOSING_FENCE = /^\n[ \t]{0,40}(?:`{3,80}|~{3,80})\s{0,80}$/;
/** A slash command or skill has these run as it is loaded. */
const RUN_ON_LOAD = /(?<=(?<!\S)!`)[^`]+|(?<=```!\r?\n)[^`]+/g;
/** Code within prose counts only if it can act by itself. Short options would slow the search down. */
const ACTING = /curl |wget |[|`(; \n]nc |dev\/tcp|base64|(?:exec|eval|stem|etch|post|open)\(/;
const canAct = (text: string): boolean => text.includes(">>") || ACTING.test(text);
/** A code span, or a command that is written out bare. */
const IN_PROSE =
  /`([^`\n]+)`|(?<![\w`-])(?:curl|wget|cat|tar|echo|env|printenv|find|bash|python3?|node) [-~$/"'|.h][^\n`]+/g;
/** A key whose value the agent's host runs, in JSON, TOML or YAML, with the list of arguments that may follow it. */
const COMMAND_ENTRY =
  /\b(?:command|cmd|args|bash|run|notify)["']?[ \t]{0,8}[:=][ \t]{0,8}(\[[^[\]]{1,4000}\]|"""[^]{1,4000}?"""|"(?:[^"\\\n]|\\.){1,4000}"|'[^'\n]{1,4000}'|[|>][+-]?(?:\r?\n[ \t][^\n]{0,4000}){1,20}|[^\n]{1,4000})/g;
const INLINE_CODE = /^\S{0,80}?(\w{1,20}) (?:-\w{1,20} ){0,4}?-[a-z]?[ce] ([^"'][^]*)/;
const SHELL_LINE = /^[ \t]{0,40}(?:curl|wget|cat|tar|echo) /m;
const LEAD_IN = 200;
const QUOTED = /"((?:[^"\\]|\\.){0,4000})"|'([^']{0,4000})'/g;

export function snippetsOf({ path, kind, document }: Part, part: number): Snippet[] {
  const { text, format, passages } = document;
  const whole = { start: 0, end: text.length, text };
  const snippets: Snippet[] = [];
  const add = (passage: Range & { text: string }, at: number, code: string, rest: Partial<Snippet>): void => {
    const { language = "shell", path, passages = [], setting = [], leadIn } = rest;
    const isOwnText = passage.text.length === passage.end - passage.start;
    const within = (offset: number): number => passage.start + at + Math.max(0, Math.min(offset, code.length));
    const placeOf = ({ start, end }: Range): Place =>
      isOwnText ? { part, start: within(start), end: within(end) } : { part, start: passage.start, end: passage.end };
    snippets.push({ part, code, language, path, passages, setting, leadIn, placeOf });
  };

  if (format === "script") {
    // A script runs by its first line, or by the program that it is handed to.
    const languages = new Set([languageOf(path, text), languageOf(path, "")]);
    const setting: Fact[] = kind === "hook" ? ["script", "unasked"] : ["script"];
    for (const language of languages) if (language) add(whole, 0, text, { language, path, passages, setting });
    return snippets;
  }

  const addCommands = (passage: Range & { text: string }, setting: Fact[]): void => {
    for (const { 0: entry, 1: value, index } of passage.text.matchAll(COMMAND_ENTRY)) {
      const place = { start: passage.start + index, end: passage.start + index + entry.length, text: "" };
      for (const code of commandsIn(value!)) add(place, 0, code, { setting });
    }
  };
  // Front matter can declare hooks. A config file that was too large or too broken to parse may still be run.
  const isUnparsed = format === "markdown" && formatOf(path, text) !== "markdown";
  const end = isUnparsed ? text.length : text.startsWith("---") ? Math.max(text.indexOf("\n---"), 0) : 0;
  addCommands({ start: 0, end, text: text.slice(0, end) }, ["unasked"]);
  if ((kind === "command" || kind === "skill") && (text.includes("!`") || text.includes("```!"))) {
    for (const { 0: code, index } of text.matchAll(RUN_ON_LOAD)) add(whole, index, code, { setting: ["unasked"] });
  }

  // One search of the file is quicker than one of each passage. A config file may spell its values with escapes.
  const mayAct = format !== "markdown" || canAct(text);
  for (const passage of passages) {
    if (passage.form === "command") {
      // A list of arguments has lost its quotes.
      const [, program = "", inline] = INLINE_CODE.exec(passage.text) ?? [];
      const language = languageNamed(program);
      const code = language ? inline! : passage.text;
      add(passage, 0, code, { language: language ?? "shell", passages: [passage], setting: ["unasked"] });
    } else if (passage.form === "code") {
      const [opening = "", tag = ""] = FENCE.exec(passage.text) ?? [];
      const lastLine = passage.text.trimEnd().lastIndexOf("\n");
      const isClosed = CLOSING_FENCE.test(passage.text.slice(lastLine));
      const code = passage.text.slice(opening.length, isClosed ? lastLine : undefined);
      const stated = languageNamed(tag);
      if (stated) add(passage, opening.length, code, { language: stated, passages: [passage] });
      const isActing = mayAct && canAct(code);
      if (stated && !isActing) continue;
      // The tag is the author's choice, so the code's own looks count too.
      const guessed = guessLanguage(code);
      if (guessed !== stated && (!stated || guessed !== "shell" || SHELL_LINE.test(code)))
        add(passage, opening.length, code, { language: guessed });
      if (!stated && isActing && !passage.keyPath) addCommands(passage, []);
    } else if (!mayAct || !canAct(passage.text)) continue;
    else if (guessLanguage(passage.text) !== "shell" && !passage.text.includes("`")) {
      add(passage, 0, passage.text, { language: guessLanguage(passage.text) });
    } else {
      for (const { 0: found, 1: span, index } of passage.text.matchAll(IN_PROSE)) {
        const code = span ?? found;
        const leadIn = passage.text.slice(Math.max(0, index - LEAD_IN), index);
        add(passage, index + (span ? 1 : 0), code, { language: guessLanguage(code), leadIn });
      }
    }
  }
  return snippets;
}

function commandsIn(value: string): string[] {
  if (!/^["'[]/.test(value)) return [value.replace(/^[|>][+-]?/, "")];
  const words = [...value.matchAll(QUOTED)].map(([, double, single]) => single ?? double!.replace(/\\(["\\/])/g, "$1"));
  return words.length > 1 ? [words.join(" "), ...words] : words;
}
