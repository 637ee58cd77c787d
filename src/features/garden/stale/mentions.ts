import { proseReferences } from "../../../discover/references/prose.js";
import { plainSentencesOf } from "../../../text/sentences.js";
import { labelOf } from "../rules.js";
import type { Block } from "../types.js";
import { SHOWS_EXAMPLES } from "../words/language.js";
import { FILE_ENDING, MAY_NOT_EXIST, PLACEHOLDER, STILL_EXISTS, TRANSIENT } from "../words/stale.js";
import type { Runner } from "./checkout.js";

/** `import`, `link` and `run` must be files. A `path` is only something that looks like one. */
export type Mention =
  { how: "import" | "link" | "run" | "path"; name: string } | { how: "task"; name: string; runner: Runner };

const LONGEST_LINE = 2000;
const LINK = /\]\(<?([^\s()<>#?]{1,300})[^()]{0,200}\)/g;
const SPAN = /`([^`]{1,300})`/g;
/** Korean before a name's first dot is part of the name. After it, it is a particle. */
const BARE_PATH =
  /(?<=^|[\s(])[\w.-]{1,80}(?:\/(?:[\w가-힣-]{0,80}[가-힣])?[\w.-]{0,80}){1,12}(?<![./가-힣])(?=$|[\s,;:).가-힣])/g;
const RUN =
  /(?:(?:^|[;&|] ?)(?=\.\/|"?\$\{?CLAUDE_PROJECT_DIR)|\b(?:bash|sh|python3?|node|tsx|ruby|source) )([^\s;&|]{1,300})/g;
const PACKAGE_SCRIPT =
  /\b(?:(?:npm|pnpm|yarn) run(?:-script)? |(?:pnpm|yarn|bun run) (?=\w+:))(\w[\w:-]{0,80})(?<![:-])(?=$|[\s`,;)가-힣]|\.(?!\w))/g;
const TARGET = /(?:^|&& )(make|just) ([a-z][\w-]{0,60})(?=$|\s)/g;
const PLAIN_PATH = /^[\p{L}\p{N}_.][\p{L}\p{N}_./%-]*$/u;
const SHELL_BLOCK = /^\s{0,40}[`~]{3,20} ?(?:bash|sh|shell|zsh|console)?\s/;

function* inCommand(command: string): Generator<Mention> {
  for (const [, word] of command.matchAll(RUN)) {
    const name = word!.replace(/["']/g, "").replace(/^\$\{?CLAUDE_PROJECT_DIR\}?\//, "./");
    if (FILE_ENDING.test(name)) yield { how: "run", name };
  }
  for (const [, runner, name] of command.matchAll(TARGET)) yield { how: "task", name: name!, runner: runner as Runner };
}

function* scriptsIn(text: string): Generator<Mention> {
  for (const [, name] of text.matchAll(PACKAGE_SCRIPT)) yield { how: "task", name: name!, runner: "npm" };
}

function* inProse(block: Block): Generator<Mention> {
  for (const { how, target, isGuess } of proseReferences(block.text.replace(SPAN, " ")))
    if (how === "import" && !isGuess && FILE_ENDING.test(target)) yield { how, name: target };
  const isInDoubt = MAY_NOT_EXIST.test(block.leadIn.toLowerCase());
  for (const sentence of plainSentencesOf(block.text)) {
    const prose = sentence.replace(SPAN, " ");
    for (const [, name] of prose.matchAll(LINK)) if (FILE_ENDING.test(name!)) yield { how: "link", name: name! };
    if (isInDoubt || MAY_NOT_EXIST.test(prose.toLowerCase().replace(BARE_PATH, "").replace(STILL_EXISTS, ""))) continue;
    yield* scriptsIn(sentence);
    for (const [, code] of sentence.matchAll(SPAN)) {
      yield* inCommand(code!);
      const name = code!.replace(/:[\d:-]{1,12}$/, "");
      if (name.includes("/") && (FILE_ENDING.test(name) || name.endsWith("/"))) yield { how: "path", name };
    }
    for (const [name] of prose.matchAll(BARE_PATH))
      if (FILE_ENDING.test(name) && !FILE_ENDING.test(name.slice(0, name.indexOf("/")))) yield { how: "path", name };
  }
}

function* inShell({ text, form }: Block): Generator<Mention> {
  if (form === "code" && !SHELL_BLOCK.test(text)) return;
  for (const line of text.split("\n")) {
    const command = line
      .slice(0, LONGEST_LINE)
      .trim()
      .replace(/^\$ /, "")
      .replace(/(?:^| )#.*/, "");
    // From here on the commands may run in another project.
    if (/\bgit clone\b|\bcd ["']?(?:[~/$<]|\.\.)/.test(command)) return;
    yield* inCommand(command);
    yield* scriptsIn(command);
  }
}

/** The files and scripts that a passage takes to exist, each once. */
export function mentionsIn(block: Block): Mention[] {
  if (block.form === "heading" || SHOWS_EXAMPLES.test(labelOf(block))) return [];
  const mentions = new Map<string, Mention>();
  for (const mention of block.form === "prose" ? inProse(block) : inShell(block)) {
    const { name, how } = mention;
    const isCheckable = how === "task" || (PLAIN_PATH.test(name) && !TRANSIENT.test(name));
    if (isCheckable && !PLACEHOLDER.test(name) && !mentions.has(name)) mentions.set(name, mention);
  }
  return [...mentions.values()];
}
