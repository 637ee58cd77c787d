// What a command runs, going by its words.
import { languageNamed } from "../../../syntax/languages.js";
import type { Language } from "../../../syntax/tree.js";
import { PROSE, SCRIPT } from "../../content.js";
import type { FileReference } from "../../types.js";
import { CONTENT, namesSomething } from "./values.js";

/** Where a command's findings go. */
export interface Shell {
  refer(how: FileReference["how"], target: string, more?: Partial<FileReference>): void;
  changeFolder(folder: string): void;
  setVariable(name: string, value: string): void;
  /** Follows code that the command is given as text. */
  evaluate(code: string, language: Language): void;
}

const oneOf = (names: string): RegExp => new RegExp(`^(?:${names.replaceAll(" ", "|")})$`);

/** They run none of the files that they are given. */
const INERT = oneOf(
  "echo printf test \\[\\[? which type hash cp mv rm ln ls mkdir touch chmod chown stat wc grep rg sed diff cmp git gh " +
    "basename dirname realpath readlink read return exit local curl wget tar zip shellcheck pkill pgrep",
);
export const PRINTS_FILES = oneOf("cat head tail tac bat less more jq yq get-content");
const PYTHON = oneOf("pythonw?[\\d.]* py pypy3?");
const NODE = oneOf("node nodejs tsx ts-node(?:-esm)? vite-node jiti zx nodemon");
const OTHER_INTERPRETER = oneOf("ruby perl php lua pwsh powershell osascript rscript");
const TAKES_TASKS = oneOf("npm pnpm yarn bun deno");
const TAKES_PROGRAM = oneOf("npx pnpx bunx uvx uv poetry pipenv pdm hatch rye pixi pipx go cargo");
const MAKE = oneOf("g?make just");

const CHANGES_FOLDER = oneOf("-C --prefix --dir --cwd --directory --project --chdir --working-directory --from");
const WORKSPACE = oneOf("-w --workspace -F --filter");
const PRELOADS = oneOf("-r --require --import --loader --experimental-loader --preload");
const TAKES_VALUE = new RegExp(
  [CHANGES_FOLDER, PRELOADS, oneOf("-[WXoO] --with --python --package --env-file --config --tsconfig --extra --group")]
    .map(({ source }) => source)
    .join("|"),
);
const INLINE: Record<Language, RegExp> = {
  shell: /^-[a-z]{0,6}c$/,
  python: /^-[A-Za-z]{0,6}c$/,
  javascript: /^(?:-p?e|-p|--eval|--print)$/,
};
const EVERY_WORKSPACE = oneOf("-ws --workspaces -r --recursive");
/** With these, the script is parsed and not run. */
const ONLY_CHECKS: Record<string, RegExp> = { shell: /^-n$/, javascript: /^(?:-c|--check)$/, php: /^-l$/ };
/** The options after which other programs take the file that they run. */
const SCRIPT_OPTION: Record<string, RegExp> = { awk: /^-f$/, gawk: /^-f$/, java: /^-jar$/ };
/** Python's servers take `file.py:object` or `module:object`. */
const SERVES = oneOf("fastmcp mcp uvicorn gunicorn hypercorn");
const GUESS = { isGuess: true } as const;
const INSTALL_SCRIPTS = ["install", "prepare"];

/** Such as `node` for `/usr/bin/node`, `node.exe` and `$NODE_BIN`. */
export const programOf = (word: string): string =>
  word
    .slice(Math.max(word.lastIndexOf("/"), word.lastIndexOf("\\")) + 1)
    .toLowerCase()
    .replace(/\.(?:exe|cmd)$|(?<=.)@[\w.^~-]*$/, "")
    .replace(/^\$\{?(python|node|bash)\w{0,20}\}?$/, "$1");

function languageRunBy(program: string): Language | undefined {
  if (PYTHON.test(program)) return "python";
  if (NODE.test(program)) return "javascript";
  return program !== "console" && program !== "shell" && languageNamed(program) === "shell" ? "shell" : undefined;
}

export const isRunner = (program: string): boolean =>
  !!languageRunBy(program) ||
  [OTHER_INTERPRETER, TAKES_TASKS, TAKES_PROGRAM, MAKE].some((names) => names.test(program));

/** Whether the command runs what it is fed. */
export function runsItsInput(words: string[]): Language | undefined {
  const last = words.findLast((word) => !word.startsWith("-"));
  return last === undefined ? undefined : languageRunBy(programOf(last));
}

const isOperand = (args: string[], at: number): boolean =>
  !args[at]!.startsWith("-") && !TAKES_VALUE.test(args[at - 1] ?? "");

/** The first word that is no option, and all after it. */
function fromOperand(args: string[]): string[] {
  const at = args.findIndex((_, index) => isOperand(args, index));
  return at < 0 ? [] : args.slice(at);
}

const valuesOf = (args: string[], option: RegExp): string[] => args.filter((_, at) => option.test(args[at - 1] ?? ""));

/** Such as `${workspaceFolder}`, which Node and Python can run. */
const FOLDER = /(?:[./]|(?:folder|dir|root|pwd|extensionPath)\}?)$/i;

export function runScript(shell: Shell, path: string, language?: Language): void {
  if (path.includes(CONTENT)) shell.refer("unresolved", "a file");
  else if (namesSomething(path) || !path.includes("$")) shell.refer("run", path, { language });
  else if (FOLDER.test(path)) shell.refer("run", `${path}/`, { language });
  else shell.refer("unresolved", "a variable or command", { isGuess: true });
}

function interpret(shell: Shell, args: string[], language?: Language): void {
  for (let at = 0; at < args.length; at++) {
    const [word, next = ""] = [args[at]!, args[at + 1]];
    const module = language === "python" && /^-[A-Zbdiqsuv]{0,6}m(.*)$/.exec(word);
    if (module) return shell.refer("python-module", module[1] || next);
    if (language && INLINE[language].test(word)) return shell.evaluate(next, language);
    if (!language && /^[-/]c(?:ommand)?$/i.test(word)) return shell.evaluate(args.slice(at + 1).join(" "), "shell");
    if (word === "--run") return shell.refer("package-script", next);
    if (word === "-" || (word === "-s" && language === "shell")) return;
    if (language === "javascript" && PRELOADS.test(word)) shell.refer("module", next);
    if (isOperand(args, at) && word !== "watch") return runScript(shell, word, language);
  }
}

function runTask(shell: Shell, program: string, given: string[], depth: number): void {
  const args = given.filter((word) => !program.endsWith("npm") || !EVERY_WORKSPACE.test(word));
  const [verb = program === "yarn" ? "install" : "", ...rest] = fromOperand(
    args.filter((_, at) => !WORKSPACE.test(args[at - 1] ?? "")),
  );
  const workspaces = verb === "workspace" ? rest.splice(0, 1) : valuesOf(args, WORKSPACE);
  for (const name of workspaces)
    for (const folder of [name, `packages/${programOf(name)}`, `apps/${programOf(name)}`]) shell.changeFolder(folder);
  if (verb === "workspace") return runTask(shell, program, rest, depth);
  if (/^(?:exec|x|dlx)$/.test(verb)) return runProgram(shell, fromOperand(rest), depth);
  const isNamed = /^(?:run|run-script|task)$/.test(verb);
  const [name = "", ...others] = isNamed ? fromOperand(rest) : [verb === "t" ? "test" : verb, ...rest];
  const more = args.length < given.length ? { inWorkspaces: true as const } : {};
  for (const script of !isNamed && /^(?:i|ci|install)$/.test(verb) ? INSTALL_SCRIPTS : [name])
    shell.refer("package-script", script, more);
  if (program === "bun" || program === "deno") shell.refer("run", name, { language: "javascript", isGuess: true });
  if (program !== "npm") runProgram(shell, [name, ...others], depth);
}

function runProgram(shell: Shell, words: string[], depth: number): void {
  if (words[0]) shell.refer("program", words[0].replace(/(?<=.)@[^/]*$/, ""));
  followCommand(shell, words, depth + 1);
}

function followRunner(shell: Shell, program: string, args: string[], depth: number): void {
  const language = languageRunBy(program);
  if (args.length === 2 && ONLY_CHECKS[language ?? program]?.test(args[0]!) && !namesSomething(args[1]!)) return;
  if (language || OTHER_INTERPRETER.test(program)) return interpret(shell, args, language);
  for (const folder of valuesOf(args, CHANGES_FOLDER)) shell.changeFolder(folder);
  if (TAKES_TASKS.test(program)) return runTask(shell, program, args, depth);
  if (MAKE.test(program)) {
    const [file = ""] = valuesOf(args, /^(?:-f|--(?:make|just)?file)$/);
    const names = args.filter((word, at) => isOperand(args, at) && word !== file && !word.includes("="));
    for (const name of names.length > 0 ? names : [""])
      shell.refer(program === "just" ? "just-recipe" : "make-target", `${file}:${name}`);
    return;
  }
  const words = fromOperand(args);
  if (!program.endsWith("x") || program === "pipx") {
    if (words[0] === "tool") words.shift();
    if (words.shift() !== "run") return;
  }
  const [first = "", ...rest] = fromOperand(words);
  if (program === "cargo") return ["build.rs", "src/**/*.rs"].forEach((path) => shell.refer("run", path, GUESS));
  if (program === "go") return shell.refer("run", first.endsWith(".go") ? first : `${first}/*.go`);
  for (const module of valuesOf(args, /^(?:-m|--module)$/)) shell.refer("python-module", module);
  for (const code of valuesOf(args, /^(?:-c|--call)$/)) if (code === first) shell.evaluate(code, "shell");
  runProgram(shell, [first, ...rest], depth);
}

/** A glob for what `find` gives. */
export const foundBy = (args: string[]): string =>
  `${fromOperand(args)[0]}/**/${args.find((word) => word.includes("*")) ?? "*"}`;

const DEEPEST = 4;
const ASSIGNMENT = /^(\w+)=(.*)$/s;

export function followCommand(shell: Shell, given: string[], depth = 0): void {
  const words = given.flatMap((word) => /^(--[\w-]+)=(.*)$/s.exec(word)?.slice(1) ?? word);
  const start = words.findIndex((word) => !ASSIGNMENT.test(word));
  const [first, ...args] = start < 0 ? [] : words.slice(start);
  const program = programOf(first ?? "");
  if (INERT.test(program) || depth > DEEPEST || (program === "command" && /^-v/i.test(args[0] ?? ""))) return;
  for (const [, name, value] of words.map((word) => ASSIGNMENT.exec(word) ?? []))
    if (name) shell.setVariable(name, value!);
  if (!first) return;
  if (/^(?:cd|pushd|chdir|set-location)$/.test(program)) return shell.changeFolder(fromOperand(args)[0] ?? "~");
  if (program === "source" || program === ".") return runScript(shell, args[0] ?? "", "shell");
  if (program === "eval" || program === "trap") return shell.evaluate(args.join(" "), "shell");
  if (program === "concurrently")
    return args.forEach((code) => shell.evaluate(code.replace(/^npm:/, "npm run "), "shell"));
  if (/^(?:run-[sp]|npm-run-all2?)$/.test(program)) return args.forEach((name) => shell.refer("package-script", name));
  if (PRINTS_FILES.test(program)) {
    for (const word of args)
      if (/^[^-]/.test(word))
        shell.refer(PROSE.test(word) ? "run" : /\/\*/.test(word) ? "documents" : "mention", word, GUESS);
    return;
  }
  if (program === "run-parts") return shell.refer("run", `${args.at(-1)}/*`);
  const exec = program === "find" ? args.findIndex((word) => /^-exec(?:dir)?$/.test(word)) : -1;
  if (exec >= 0) {
    const command = args.slice(exec + 1).map((word) => (word === "{}" ? foundBy(args.slice(0, exec)) : word));
    // A formatter or a linter does not run what it is given.
    if (args[exec + 1] === "{}" || languageRunBy(programOf(args[exec + 1] ?? "")))
      followCommand(shell, command, depth + 1);
  }
  if (Object.hasOwn(SCRIPT_OPTION, program))
    for (const path of valuesOf(args, SCRIPT_OPTION[program]!)) shell.refer("run", path);
  for (const [, name] of SERVES.test(program) ? args.flatMap((word) => [/^(.+):\w+$/.exec(word) ?? []]) : [])
    if (name) shell.refer(name.endsWith(".py") ? "run" : "python-module", name, GUESS);

  // A wrapper such as env, sudo, timeout or xargs has options of its own, so the runner is looked for among all words.
  const line = [first, ...args];
  const at = line.findIndex((word) => isRunner(programOf(word)));
  if (at >= 0) {
    for (const folder of valuesOf(line.slice(0, at), CHANGES_FOLDER)) shell.changeFolder(folder);
    const environment = /^(.+)[\\/](?:bin|Scripts)[\\/]python/.exec(line[at]!)?.[1];
    if (environment) shell.refer("search-path", environment);
    followRunner(shell, programOf(line[at]!), line.slice(at + 1), depth);
  } else if (first.startsWith("$") && args.includes("-m")) interpret(shell, args, "python");
  else if (/^[\w.-]+$/.test(first)) shell.refer("program", first, { isGuess: true });
  for (const [index, word] of line.entries()) {
    const isProgram = (at < 0 || index <= at) && /[\\/][^.\\/$]+$/.test(word.slice(-256));
    if (index === 0 && at !== 0 && /[\\/]/.test(word)) runScript(shell, word);
    else if (isProgram || SCRIPT.test(word) || PROSE.test(word)) shell.refer("run", word, { isGuess: true });
  }
}
