// Works out the paths and commands in parsed code. Every branch counts, and a variable may hold all it was ever given.
import { attempt } from "es-toolkit";
import { Budget } from "../../../syntax/budget.js";
import { PARSERS } from "../../../syntax/index.js";
import type { Entry, Language, Node } from "../../../syntax/tree.js";
import { PROSE, SCRIPT } from "../../content.js";
import type { FileReference } from "../../types.js";
import { followCommand, foundBy, PRINTS_FILES, programOf, runScript, runsItsInput, type Shell } from "./commands.js";
import { importsIn } from "./imports.js";
import { isPlain, splitCommands } from "./plain.js";
import {
  anyOf,
  CONTENT,
  joined,
  known,
  listOf,
  mapped,
  nameOf,
  NONE,
  spellingsOf,
  unknown,
  type Value,
} from "./values.js";

const LONGEST_PARSED = 256 * 1024;
const DEEPEST_INLINE = 4;
const MOST_FOLDERS = 8;
const MOST_SOURCES = 16;
/** In code that gave no sound parse, any word with a script's extension may be run. */
const SCRIPT_NAME =
  /\.(?:[cm]?[jt]s|(?:ba|z)?sh|p[yl]|rb|php|lua|psm?1|bat|cmd)(?![\w.(])(?<=([\w./\\${}~@-]{1,300}))/g;
const OWN_FOLDER = "${?}";

const SPAWNS =
  /^(?:exec(?:File)?(?:Sync)?|execa\w*|exec[lv]p?e?|spawn\w*|system|[Pp]open|run|call|check_\w+|get\w*output|create_subprocess_\w+)$/;
const RUNS_FILE = /^(?:fork|Worker|run_path|execfile|spec_from_file_location|Source\w*Loader|load_source)$/;
const EVALUATES = /^(?:eval|exec|Function|Script|runIn\w+)$/;
const JOINS = /^(?:join|resolve|joinpath|\w*Path|\/)$/;
const KEEPS =
  /^(?:str|String|URL|\w*[Pp]ath(?:Sync)?|\w+ToFileURL|absolute|normalize|expanduser|as_posix|toString|strip|trim|split|quote|read|decode|compile|promisify|sorted|list)$/;
const READS = /^(?:open|read_text|read_bytes|readFile(?:Sync)?)$/;
const LISTS = /^(?:readdir(?:Sync)?|listdir)$/;

export class Trace implements Shell {
  readonly references: FileReference[] = [];
  private readonly variables = new Map<string, Value>();
  private readonly evaluated = new Set<string>();
  private budget?: Budget;
  private language: Language = "shell";
  private depth = 0;

  private cwds: string[] = [];

  /** Begins a command that has nothing to do with the one before it. */
  startIn(cwds: string[]): void {
    this.cwds = cwds;
  }

  refer(how: FileReference["how"], target: string, more?: Partial<FileReference>): void {
    if (target && !target.includes(CONTENT))
      this.references.push({ target, how, ...(this.cwds.length > 0 && { cwds: this.cwds }), ...more });
  }

  /** The earlier folders stay, since the change may fail, or hold only within brackets. */
  changeFolder(folder: string): void {
    const [current] = this.cwds;
    const places = !current || /^(?:[/~${%]|[a-z]:)/i.test(folder) ? [folder] : [`${current}/${folder}`, folder];
    this.cwds = [...new Set([...places, ...this.cwds])].filter(({ length }) => length < 1024).slice(0, MOST_FOLDERS);
  }

  setVariable(name: string, value: string): void {
    this.assign(name, known(value));
  }

  evaluate(code: string, language: Language): void {
    if (code.startsWith(CONTENT)) return runScript(this, code.slice(1), language);
    const key = `${language} ${this.cwds[0]} ${code}`;
    if (this.depth >= DEEPEST_INLINE || this.evaluated.has(key)) return;
    this.evaluated.add(key);
    if (language === "shell" && isPlain(code)) return this.follow(splitCommands(code), language);
    for (const { how, target } of importsIn(code, language)) this.refer(how, target);
    const budget = (this.budget ??= new Budget());
    if (this.depth === 0) budget.grant(Math.min(code.length, LONGEST_PARSED));
    const [, program] = code.length > LONGEST_PARSED ? [] : attempt(() => PARSERS[language](code, budget.tick));
    const [error] = program ? attempt(() => this.follow(program.body, language)) : [];
    if (program && !program.hasErrors && !error) return;
    if (language === "shell") attempt(() => this.follow(splitCommands(code), language));
    else this.guessScripts(code);
  }

  guessScripts(code: string): void {
    for (const [, word] of code.matchAll(SCRIPT_NAME)) this.refer("run", word!, { isGuess: true });
  }

  follow(body: Node, language: Language): void {
    const outer = this.language;
    [this.language, this.depth] = [language, this.depth + 1];
    try {
      // A function may use a variable that is set below it.
      const functions: Node[] = [];
      this.valueOf(body, functions);
      for (const inner of functions) this.valueOf(inner, functions);
    } finally {
      [this.language, this.depth] = [outer, this.depth - 1];
    }
  }

  private assign(name: string, value: Value): void {
    const earlier = this.variables.get(name);
    this.variables.set(name, earlier ? { ...anyOf([value, earlier]), items: value.items } : value);
    if (!/^(?:PYTHONPATH|NODE_PATH|PATH|NODE_OPTIONS|BASH_ENV)$/.test(name)) return;
    for (const option of value.options) {
      if (name === "NODE_OPTIONS") followCommand(this, ["node", ...option.split(" ")]);
      else if (name === "BASH_ENV") runScript(this, option, "shell");
      else for (const folder of option.split(":")) if (!folder.includes(name)) this.refer("search-path", folder);
    }
  }

  private valueOf(node: Node, later: Node[]): Value {
    this.budget?.tick();
    const of = (inner: Node): Value => this.valueOf(inner, later);
    switch (node.type) {
      case "text":
        return known(node.text);
      case "name":
      case "variable":
        return this.variables.get(node.name) ?? unknown(node.name);
      case "import":
        return unknown(node.module);
      case "member":
        return this.member(of(node.object), of(node.key));
      case "concat": {
        const parts = node.parts.map(of);
        return parts.some(({ items }) => items) ? listOf(parts.flatMap((part) => part.items ?? part)) : joined(parts);
      }
      case "list":
        return listOf(node.parts.map(of));
      case "either":
      case "branch":
        return anyOf(node.parts.map(of));
      case "block":
        node.parts.forEach(of);
        return NONE;
      case "pipe":
        return node.parts.reduce((input, stage) => this.fed(stage, input, later), NONE);
      case "record":
        return this.record(node.entries, later);
      case "function":
        later.push(node.body);
        return unknown();
      case "return":
        return of(node.value);
      case "assign": {
        const value = of(node.value);
        for (const target of node.targets) {
          const key = target.type === "member" && target.key.type === "text" && target.key.text;
          if (target.type === "name" || key) this.assign(target.type === "name" ? target.name : `.${key}`, value);
        }
        return value;
      }
      case "call":
        return this.call(node, later);
      case "command":
        return this.fed(node, NONE, later);
      case "redirect": {
        const target = of(node.target);
        if (node.operator === ">") return of(node.body);
        return this.fed(node.body, node.operator === "<" ? mapped(target, (path) => CONTENT + path) : target, later);
      }
    }
  }

  /** Fields are told apart by their names alone. */
  private member(object: Value, { options: [key = "?"] }: Value): Value {
    if (key === "href" || key === "pathname" || object.items) return { options: object.options };
    if (key === "executable" || key === "execPath") return known(key === "execPath" ? "node" : "python");
    return this.variables.get(`.${key}`) ?? unknown(key);
  }

  private record(entries: Entry[], later: Node[]): Value {
    for (const [key, node] of entries) {
      const value = this.valueOf(node, later);
      if (key === "cwd") value.options.forEach((folder) => this.changeFolder(folder));
      else if (key && node.type !== "function") this.assign(/^[A-Z_]+$/.test(key) ? key : `.${key}`, value);
    }
    return NONE;
  }

  /** Gives what a shell's command prints. */
  private fed(node: Node, input: Value, later: Node[]): Value {
    if (node.type === "redirect" && node.operator === ">") return this.fed(node.body, input, later);
    if (node.type !== "command") return this.valueOf(node, later);
    const printed = spellingsOf(node.words.map((word) => this.valueOf(word, later))).map((words): Value => {
      if (words[0]!.includes(" ") && words[0]!.includes("/")) this.refer("run", words[0]!, { isGuess: true });
      // A variable without quotes may hold a whole command.
      words.splice(0, 1, ...(SCRIPT.test(words[0]!) && !/^\w+ /.test(words[0]!) ? [words[0]!] : words[0]!.split(" ")));
      followCommand(this, words);
      const language = runsItsInput(words);
      if (language) for (const code of input.options) this.evaluate(code, language);
      if (language) for (const path of input.sources ?? []) this.refer("run", path, { language, isGuess: true });
      const [program, operands] = [programOf(words[0]!), words.slice(1).filter((word) => !word.startsWith("-"))];
      // The first operand is a filter. With no other, what comes out is some part of the input.
      if (/^[jy]q$/.test(program) && operands.shift() && operands.length === 0 && input.options.length === 0)
        return unknown();
      if (PRINTS_FILES.test(program))
        return operands.length > 0 ? anyOf(operands.map((path) => known(CONTENT + path))) : input;
      if (/^(?:echo|realpath|readlink|ls|which|command)$/.test(program)) return known(operands.join(" "));
      if (program === "find") return known(foundBy(operands));
      if (program === "pwd") return known(this.cwds[0] ?? OWN_FOLDER);
      if (program === "cd") return NONE;
      const fed = input.options.flatMap((option) => (option.startsWith(CONTENT) ? option.slice(1) : []));
      const named = operands.filter((word) => !/[$*]/.test(word.replace(/^\$\{[^}]*\}\//, "")));
      return { ...unknown(), sources: [...named, ...fed, ...(input.sources ?? [])].slice(0, MOST_SOURCES) };
    });
    return printed.length > 0 ? anyOf(printed) : input;
  }

  private call({ callee, args: nodes, keywords }: Node & { type: "call" }, later: Node[]): Value {
    const receiver = callee.type === "member" ? this.valueOf(callee.object, later) : NONE;
    const called =
      callee.type === "member"
        ? mapped(this.valueOf(callee.key, later), (key) => `\${${key}}`)
        : this.valueOf(callee, later);
    const names = called.options.flatMap((option) => nameOf(option) ?? []);
    if (callee.type === "name") names.push(callee.name);
    const is = (pattern: RegExp): boolean => names.some((name) => pattern.test(name));
    const args = nodes.map((arg) => this.valueOf(arg, later));
    this.record(keywords, later);
    const [first = NONE] = args;
    const each = ({ options }: Value, how: FileReference["how"]): void =>
      options.forEach((one) => this.refer(how, one));

    if (is(/^require$/)) each(first, "module");
    else if (is(/^(?:import_module|__import__|run_module)$/)) each(first, "python-module");
    else if (is(/^chdir$/)) first.options.forEach((folder) => this.changeFolder(folder));
    else if (is(/^addsitedir$/) || (is(/^(?:insert|append|extend)$/) && receiver.options[0] === "${path}"))
      each(args.at(-1) ?? NONE, "search-path");
    else if (is(RUNS_FILE))
      for (const path of args[+(this.language === "python" && args.length > 1)]?.options ?? [])
        runScript(this, path, this.language);
    else if (is(EVALUATES) && (this.language === "python" || !is(/^exec$/)))
      for (const code of first.options) this.evaluate(code, this.language);
    else if (is(SPAWNS)) this.spawn(args.length > 0 ? args : [this.variables.get(".args") ?? NONE]);

    // The call may be to a function of the script's own that runs what it is given.
    const value = this.resultOf(is, receiver, args) ?? unknown();
    for (const path of anyOf([value, ...args]).options)
      if (SCRIPT.test(path) && !/\s/.test(path)) this.refer("run", path, { isGuess: true });
    for (const path of is(READS) ? value.options : [])
      if (PROSE.test(path)) this.refer("mention", path.replace(CONTENT, ""), { isGuess: true });
    return value;
  }

  private spawn(args: Value[]): void {
    if (!args[0]!.items) for (const code of args[0]!.options) this.evaluate(code, "shell");
    if (args.length > 1 || args[0]!.items) for (const words of spellingsOf(args)) followCommand(this, words);
  }

  private resultOf(is: (names: RegExp) => boolean, receiver: Value, args: Value[]): Value | undefined {
    const [first = NONE] = args;
    // A path's method, as against a module's function.
    const own = receiver.options.some((option) => !nameOf(option)) ? receiver : undefined;
    if (is(/^createRequire$/)) return unknown("require");
    if (is(/^home(?:dir)?$/)) return known("~");
    if (is(/^join$/) && own?.items) return joined(own.items, first.options[0]);
    if (is(/^join$/) && own && first.items) return joined(first.items, own.options[0]);
    if (is(JOINS)) return own || args.length > 0 ? joined([...(own ? [own] : []), ...args], "/") : undefined;
    if (is(READS)) return mapped(own ?? first, (path) => CONTENT + path);
    if (is(KEEPS)) return own ?? (args.length > 0 ? first : undefined);
    if (is(/^(?:r?glob|iterdir|with_name)$/))
      return joined([is(/^with/) ? unknown() : receiver, args[0] ?? known("*")], "/");
    if (is(/^(?:get|getenv)$/) && args.length > 0) return anyOf([unknown(first.options[0]), ...args.slice(1)]);
    return is(LISTS) ? known("*") : undefined;
  }
}
