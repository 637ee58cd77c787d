import { append, getOrSet } from "../../core/collections.js";
import type { FindConcepts } from "../signatures/concepts.js";
import type { Budget } from "../../syntax/budget.js";
import { callLibrary } from "./calls.js";
import { runCommand } from "./commands.js";
import { Effects, picked } from "./effects.js";
import { depthLimited, type Entry, type Language, member, type Node, type Program } from "../../syntax/tree.js";
import { stemOf } from "./paths.js";
import type { Snippet } from "./snippets.js";
import { isSpliced, reversed } from "./strings.js";
import { callUnknown } from "./unknown.js";
import { anyOf, combined, OR, derived, EMPTY, HOLE, joined, known, UNKNOWN, type Value, withText } from "./values.js";

type Of<T extends Node["type"]> = Extract<Node, { type: T }>;

/** Where code runs: a file, a function's call, or a string. */
interface Frame {
  variables: Map<string, Value>;
  outer?: Frame;
  language: Language;
  snippet: Snippet;
  /** For code in a string: the string, whose marks go to its unknown parts. */
  string?: Value;
  /** What it returns or prints. */
  results: Value[];
  input: Value;
  branches: number;
}

const ENVIRONMENT = /^(?:os\.environb?|process\.env|Bun\.env)$/;
const GLOBAL_OBJECT =
  /^(?:(?:globalThis|global|window|builtins|__builtins__|globals\(\))\.)+|__dict__\.|\.constructor$/g;
const MUTATORS = /^(?:append|extend|insert|update|push|unshift|add|set|attach|set_content|write|connect|open)$/;
const STEPS_PER_CHARACTER = 8;
const STEPS_PER_SNIPPET = 500;
const SPARE_STEPS = 50_000;
const MOST_PLAIN_CALLS = 6;
const DEEPEST_STRING = 4;
const MOST_FIELDS = 64;

/** As in `line.split("=")[1]`, which is how one setting is read from a file. */
const isCutOut = (node: Node): boolean =>
  node.type === "call" &&
  node.callee.type === "member" &&
  node.callee.key.type === "text" &&
  /^(?:split|partition|match|exec)$/.test(node.callee.key.text);

/**
 * Follows values through a unit's code without running it. Every branch is taken, a loop is taken once, and a function
 * is entered with the values that it is given. The work is bounded by the length of the code.
 */
export class Interpreter {
  readonly effects: Effects;
  private readonly files = new Map<string, Frame>();
  private readonly functions = new Map<string, Value>();
  /** By snippet: whether all of it was understood. */
  private readonly visited = new Map<Snippet, boolean>();
  private readonly scripts = new Map<string, Snippet[]>();
  private readonly uncalled = new Map<Node, () => void>();
  private readonly calls = new Map<Node, Map<string, Value>>();
  private frame!: Frame;
  private steps = SPARE_STEPS;
  /** A marked value was put where other functions can reach it. */
  private hasStored = false;
  private strings = 0;

  constructor(
    snippets: Snippet[],
    private readonly parse: (code: string, language: Language) => Program | undefined,
    private readonly budget: Budget,
    findConcepts: FindConcepts,
  ) {
    this.effects = new Effects(this, findConcepts);
    for (const snippet of snippets) if (snippet.path) append(this.scripts, stemOf(snippet.path), snippet);
  }

  /** Gives whether all of the snippet was understood. */
  read(snippet: Snippet): boolean {
    this.steps = Math.max(this.steps, 0) + STEPS_PER_SNIPPET;
    this.hasStored = false;
    this.effects.setting = snippet.setting;
    try {
      this.load(snippet);
      // A fragment may call none of its functions. A second round sees what the first has stored.
      const entries: (() => void)[] = [];
      for (const enter of this.uncalled.values()) {
        entries.push(enter);
        enter();
      }
      this.calls.clear();
      if (this.hasStored) for (const enter of entries) enter();
      return this.visited.get(snippet)!;
    } catch (error) {
      if (error instanceof RangeError) return false;
      throw error;
    } finally {
      this.uncalled.clear();
    }
  }

  runText(code: Value, language: Language): Value {
    const program = this.strings < DEEPEST_STRING ? this.parse(code.text.replaceAll(OR, "\n"), language) : undefined;
    if (!program) return derived(code);
    this.spend(code.text.length / 4);
    try {
      this.strings++;
      const outer = language === this.frame.language ? this.frame : undefined;
      return this.outputOf(program.body, { ...this.frameFor(this.frame.snippet, language), outer, string: code });
    } finally {
      this.strings--;
    }
  }

  runScript(fileName: string, args: Value[]): Value | undefined {
    const named = this.scripts.get(stemOf(fileName));
    const script = named?.find(({ path }) => path!.endsWith(fileName)) ?? named?.[0];
    if (!script || script === this.frame.snippet) return undefined;
    const { variables, results } = this.load(script);
    if (script.language === "shell") for (const [name, value] of variables) this.frame.variables.set(name, value);
    this.spend(variables.size + results.length);
    return derived(...results.slice(-MOST_FIELDS), ...args);
  }

  private frameFor(snippet: Snippet, language: Language): Frame {
    return { variables: new Map(), language, snippet, results: [], input: EMPTY, branches: 0 };
  }

  /** Runs a snippet once. The blocks of one file share their variables. */
  private load(snippet: Snippet): Frame {
    const { part, language } = snippet;
    const file = getOrSet(this.files, `${part} ${language}`, () => this.frameFor(snippet, language));
    if (this.visited.has(snippet)) return file;
    this.visited.set(snippet, false);
    this.budget.grant(snippet.code.length);
    const program = this.parse(snippet.code, language);
    if (!program) return file;
    this.steps += STEPS_PER_CHARACTER * snippet.code.length;
    file.results = [this.outputOf(program.body, { ...file, snippet, results: [] })];
    this.visited.set(snippet, !program.hasErrors);
    return file;
  }

  private outputOf(body: Node, frame: Frame): Value {
    const [caller, { place }] = [this.frame, this.effects];
    try {
      this.frame = frame;
      const value = this.evaluate(body);
      return anyOf(frame.language === "shell" ? [value, ...frame.results] : frame.results);
    } finally {
      this.frame = caller;
      this.effects.place = place;
    }
  }

  private spend(steps: number): void {
    this.budget.tick();
    if ((this.steps -= steps) < 0) throw new RangeError("too much work");
  }

  /** Code in a string is placed at the call that runs it. */
  private moveTo({ start, end }: { start: number; end: number }): void {
    if (!this.frame.string) this.effects.place = this.frame.snippet.placeOf({ start, end });
  }

  private readonly evaluate = depthLimited((node: Node): Value => {
    const value = this.valueOf(node);
    this.spend(1 + value.text.length / 32 + (value.items?.length ?? 0));
    return value;
  });

  private all(nodes: Node[]): Value[] {
    return nodes.map((node) => this.evaluate(node));
  }

  private valueOf(node: Node): Value {
    const { frame, effects } = this;
    switch (node.type) {
      case "text":
        return frame.string && node.text.includes(HOLE) ? withText(frame.string, node.text) : known(node.text);
      case "name":
        return this.lookUp(node.name) ?? this.functions.get(node.name) ?? this.external(node.name);
      case "variable": {
        const set = this.lookUp(node.name);
        const inherited = effects.variable(known(node.name));
        return set ? { ...set, marks: joined([set, inherited]).marks } : inherited;
      }
      case "import":
        return this.imported(node.module);
      case "member": {
        const key = this.evaluate(node.key);
        const value = this.memberOf(this.evaluate(node.object), key);
        return isCutOut(node.object) && /^-?[1-9]$/.test(key.text) ? picked(value) : value;
      }
      case "concat": {
        const parts = this.all(node.parts);
        if (parts.length === 1) return parts[0]!;
        if (
          node.parts.every(({ type }) => type === "text" || frame.language !== "shell" || type === "variable") &&
          isSpliced(parts)
        ) {
          return effects.marked(joined(parts), "spliced");
        }
        const isList = parts.every(({ items }) => items && items.length <= MOST_FIELDS) && frame.language !== "shell";
        return isList ? { ...joined(parts, OR), items: parts.flatMap(({ items }) => items!) } : combined(parts);
      }
      case "list": {
        const items = this.all(node.parts);
        return { ...joined(items, OR), items };
      }
      case "either": {
        const value = anyOf(this.all(node.parts));
        return value.items ? anyOf(value.items.map((item) => (item.items ? withText(item, item.text) : item))) : value;
      }
      case "block":
        // Functions may be called above the place that defines them.
        this.all(node.parts.filter(({ type }) => type === "function"));
        this.all(node.parts.filter(({ type }) => type !== "function"));
        return EMPTY;
      case "branch": {
        frame.branches++;
        const value = anyOf(this.all(node.parts));
        frame.branches--;
        return value;
      }
      case "pipe":
        return node.parts.reduce((input, part) => this.withInput(input, part), frame.input);
      case "record":
        return this.recordOf(node.entries);
      case "function":
        return this.define(node);
      case "return":
        frame.results.push(this.evaluate(node.value));
        return EMPTY;
      case "assign": {
        this.moveTo(node);
        const value = this.evaluate(node.value);
        const items = node.targets.length > 1 && value.items?.length === node.targets.length ? value.items : [];
        node.targets.forEach((target, index) => this.assign(target, items[index] ?? value));
        return value;
      }
      case "call":
        return this.call(node);
      case "command":
        return this.command(node);
      case "redirect": {
        const target = this.evaluate(node.target);
        this.moveTo(node);
        if (node.operator === "<<") return this.withInput(target, node.body);
        if (node.operator === "<")
          return this.withInput(target.text === HOLE ? target : effects.read(target), node.body);
        const output = this.evaluate(node.body);
        this.moveTo(node);
        effects.write(target, output);
        return EMPTY;
      }
    }
  }

  private withInput(input: Value, node: Node): Value {
    const before = this.frame.input;
    this.frame.input = input;
    const output = this.evaluate(node);
    this.frame.input = before;
    return output;
  }

  private holderOf(name: string): Frame | undefined {
    let frame: Frame | undefined = this.frame;
    while (frame && !frame.variables.has(name)) frame = frame.outer;
    return frame;
  }

  private lookUp(name: string): Value | undefined {
    return this.holderOf(name)?.variables.get(name);
  }

  private external(dotted: string): Value {
    const name = dotted.replace(GLOBAL_OBJECT, "").slice(-100);
    if (name.includes(HOLE)) return derived(this.frame.string ?? EMPTY);
    if (name === "sys.executable") return known("python");
    if (name === "process.execPath") return known("node");
    if (ENVIRONMENT.test(name)) return { ...this.effects.marked(UNKNOWN, "environment"), kind: "environment" };
    return { ...UNKNOWN, name };
  }

  private imported(module: string): Value {
    const isLibrary = this.frame.language === "javascript" && !module.startsWith(".");
    const script = isLibrary
      ? undefined
      : this.scripts
          .get(
            module
              .replace(/\.[cm]?[jt]s$/, "")
              .split(/[./]/)
              .at(-1)!,
          )
          ?.find((other) => other.language === this.frame.language && other !== this.frame.snippet);
    if (script) return { ...UNKNOWN, fields: this.load(script).variables };
    return this.external(module.replace(/^node:|\/promises$/g, ""));
  }

  private memberOf(object: Value, key: Value): Value {
    if (object.kind === "environment") return this.effects.variable(key);
    if (object.name === "self")
      return (
        this.lookUp(`.${key.text}`) ?? this.lookUp(key.text) ?? this.functions.get(key.text) ?? this.external(key.text)
      );
    if (key.text === "*") return object;
    if (key.text === "::-1") return reversed(this.effects, object);
    const item =
      object.fields?.get(key.text) ?? (/^\d+$/.test(key.text) ? object.items?.[Number(key.text)] : undefined);
    if (item) return item;
    if (object.fields?.get("")?.kind === "environment") return this.effects.variable(key);
    if (object.name) return this.external(`${object.name}.${key.text}`);
    if (/^(?:name|path|href|parent|stdin|stdout|stderr)$/.test(key.text) && !object.fields) return object;
    if (/^(?:length|size|status|status_code|returncode|ok)$/.test(key.text)) return UNKNOWN;
    if (/^[a-z_]\w*$/i.test(key.text)) return object.fields ? derived(object.fields.get("") ?? EMPTY) : picked(object);
    return /^\d+$/.test(key.text) && !object.text.includes(HOLE)
      ? withText(object, object.text[Number(key.text)] ?? HOLE)
      : withText(object, object.text);
  }

  private recordOf(entries: Entry[]): Value {
    const fields = new Map<string, Value>();
    for (const [key, node] of entries) {
      const value = this.evaluate(node);
      fields.set(key, key ? value : anyOf([fields.get(key) ?? EMPTY, value]));
      this.effects.setVariable(key, value);
    }
    return { ...joined([...fields.values()], OR), fields };
  }

  /** With `isUpdate`, it changes the variable that is in reach, rather than make one of its own. */
  private assign(target: Node, value: Value, isUpdate = false): void {
    if (target.type === "name" && target.name === "*") {
      this.spend(value.fields?.size ?? 0);
      for (const [name, field] of value.fields ?? []) this.frame.variables.set(name, field);
    } else if (target.type === "name") {
      const { name } = target;
      const isShared = isUpdate || this.frame.language !== "python";
      const holder = (isShared && this.holderOf(name)) || this.frame;
      const before = this.frame.branches > 0 ? holder.variables.get(name) : undefined;
      // Another branch may have left something in it.
      holder.variables.set(
        name,
        before?.marks.size && value.marks.size === 0 ? { ...value, marks: before.marks } : value,
      );
      this.hasStored ||= holder !== this.frame && value.marks.size > 0;
      if (value.invoke) this.functions.set(name, value);
      if (this.frame.language === "shell") this.effects.setVariable(name, value);
    } else if (target.type === "member") {
      const [object, key] = [this.evaluate(target.object), this.evaluate(target.key)];
      this.effects.setVariable(key.text, value);
      if (value.invoke) this.functions.set(key.text, value);
      if (object.name && /^(?:self|(?:module\.)?exports)$/.test(object.name)) {
        this.hasStored ||= value.marks.size > 0;
        let file = this.frame;
        while (file.outer) file = file.outer;
        file.variables.set(object.name === "self" ? `.${key.text}` : key.text, value);
      } else if (!object.kind && (!object.name || value.marks.size > 0)) {
        const isSmall = object.fields && object.fields.size < MOST_FIELDS;
        const fields = isSmall
          ? new Map(object.fields).set(/^[\w-]+$/.test(key.text) ? key.text : "", value)
          : undefined;
        this.assign(target.object, { ...joined([object, value], OR), fields }, true);
      }
    }
  }

  private define(node: Of<"function">): Value {
    const outer = this.frame;
    const invoke = (args: Value[], keywords?: Value["fields"]): Value => {
      this.uncalled.delete(node);
      const given = joined([...args, ...(keywords?.values() ?? []), this.frame?.input ?? EMPTY], OR);
      const earlier = getOrSet(this.calls, node, () => new Map<string, Value>());
      // After a few calls, only a value from a new source is worth another.
      const key = [...given.marks.keys(), earlier.size < MOST_PLAIN_CALLS ? given.text : ""].join();
      if (earlier.has(key)) return earlier.get(key)!;
      earlier.set(key, UNKNOWN);
      const defaults = new Map(node.defaults);
      const defaultOf = (param: string): Value => {
        const value = defaults.get(param);
        const found = value && this.outputOf({ type: "return", value }, { ...outer, results: [] });
        return found && (found.kind || /[./~]/.test(found.text)) ? found : { ...UNKNOWN, name: param };
      };
      const variables = new Map(
        node.params.map((param, at) => [param, keywords?.get(param) ?? args[at] ?? defaultOf(param)]),
      );
      if (outer.language === "shell") {
        args.slice(0, 9).forEach((value, at) => variables.set(String(at + 1), value));
        variables.set("@", joined(args, " ")).set("*", joined(args, " "));
      }
      const input = this.frame?.input ?? EMPTY;
      const result = this.outputOf(node.body, { ...outer, variables, outer, results: [], input, branches: 0 });
      earlier.set(key, result);
      return result;
    };
    const value = { ...EMPTY, invoke };
    if (!this.calls.has(node)) this.uncalled.set(node, () => invoke([]));
    if (node.name) {
      outer.variables.set(node.name, value);
      this.functions.set(node.name, value);
    }
    return value;
  }

  private call(node: Of<"call">): Value {
    const { callee } = node;
    const { effects, frame } = this;
    this.moveTo(node);
    const receiver = callee.type === "member" ? this.evaluate(callee.object) : EMPTY;
    const key = callee.type === "member" ? this.evaluate(callee.key) : EMPTY;
    const target =
      callee.type !== "member" ? this.evaluate(callee) : receiver.kind ? EMPTY : this.memberOf(receiver, key);
    const args = this.all(node.args);
    const keywords = new Map(node.keywords.map(([keyword, value]) => [keyword, this.evaluate(value)]));
    this.moveTo(node);
    if (target.invoke) return this.resultOf(target.invoke(args, keywords), args);

    const name = target.name ?? `.${key.text.slice(0, 100)}`;
    const [first = UNKNOWN, second = UNKNOWN] = args;
    if (/^(?:require|__import__|importlib\.import_module)$/.test(name)) {
      if (first.text.startsWith("/")) return effects.runFile(first, [], "javascript") ?? UNKNOWN;
      return first.text.startsWith("data:")
        ? effects.evaluate(derived(first), "javascript")
        : this.imported(first.text);
    }
    if (name === ".add_argument" && callee.type === "member" && keywords.has("default")) {
      const option = (args.at(-1)?.text ?? "").replace(/^-+/, "").replaceAll("-", "_");
      this.assign(member(callee.object, option), keywords.get("default")!);
    }
    if (name === "getattr") return this.memberOf(first, second);
    if (/^(?:print|console\.log)$/.test(name) && (!frame.outer || frame.string)) frame.results.push(...args);
    const call = { name, receiver, args, keywords, language: frame.language };
    const modelled = callLibrary(effects, call);
    if (modelled) return modelled;

    if (callee.type === "member" && MUTATORS.test(key.text)) {
      const isSmall = receiver.items && receiver.items.length < MOST_FIELDS;
      const items = isSmall ? [...receiver.items!, ...args.flatMap((arg) => arg.items ?? arg)] : undefined;
      const grown = joined([receiver, ...args, ...keywords.values()], OR);
      this.assign(callee.object, { ...grown, kind: receiver.kind, items }, true);
    }
    if (key.text === "get" && /^\w+$/.test(first.text))
      return anyOf([this.memberOf(receiver, first), args[1] ?? EMPTY]);
    const method = this.functions.get(key.text)?.invoke;
    return method ? this.resultOf(method(args, keywords), [receiver, ...args]) : callUnknown(effects, call);
  }

  /** What returns nothing may be a constructor, whose object holds its arguments. */
  private resultOf(returned: Value, args: Value[]): Value {
    return returned.text || returned.invoke ? returned : derived(returned, ...args);
  }

  private command(node: Of<"command">): Value {
    const words = this.all(node.words).flatMap((word) => word.items ?? word);
    const [program = EMPTY, ...args] = words;
    const { input } = this.frame;
    this.moveTo(node);
    if (program.text === "read") {
      for (const { text } of args) this.assign({ type: "name", name: text }, input.text ? input : UNKNOWN);
      return EMPTY;
    }
    const own = this.lookUp(program.text)?.invoke;
    return own ? own(args) : runCommand(this.effects, words, input);
  }
}
