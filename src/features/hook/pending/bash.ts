// Works out what a shell command would write, and runs nothing. Every branch is taken, in the order of the text.
// It reads the parser's own tree, since the one in `syntax/` keeps neither `>>` nor where a subshell ends.
import { homedir } from "node:os";
import { basename, dirname, isAbsolute, resolve } from "node:path";
import { type Command, forEachChild, type HereDoc, type Redirection, type SyntaxNode, type Word } from "unbash";
import { LIMITS } from "../../../core/limits.js";
import { readRegularFile } from "../../../core/open.js";
import { parseBash } from "../../../syntax/shell.js";
import { expandHome } from "../places.js";
import { type Changes, isKnown, type Piece, UNKNOWN } from "./changes.js";
import { Copier } from "./copy.js";
import { applyPatch } from "./patch.js";
import { echo, printf } from "./printing.js";

interface Scope {
  cwd: string;
  variables: Map<string, string>;
}

/** A command or a path counts as this many characters. */
const STEP = 8192;
const WRAPPER = /^(?:sudo|doas|env|command|builtin|exec|nohup|nice|time)$/;
const SHELL = /^(?:ba|z|da|k)?sh$/;
const PRINTS_NOTHING = /^(?:|:|true|false|test|\[|set|export|local|declare|readonly|touch|chmod|sleep)$/;
/** The options of `cp`, `mv` and `install` that a value follows. */
const TAKES_A_VALUE = /^(?:-[a-zA-Z]*[mogtS]|--(?:mode|owner|group|suffix|target-directory))$/;

const inner = ({ cwd, variables }: Scope): Scope => ({ cwd, variables: new Map(variables) });
const isOption = (word: string): boolean => /^-./.test(word);

class Shell {
  private readonly copier: Copier;
  private work = 0;

  constructor(private readonly changes: Changes) {
    this.copier = new Copier(changes);
  }

  script(code: string, scope: Scope, input: Piece[]): Piece[] {
    return this.run(parseBash(code), scope, input);
  }

  private spend(characters: number): void {
    if ((this.work += characters) > LIMITS.fileBytes) throw new RangeError("too much work");
  }

  private textOf(pieces: Piece[]): string {
    const textIn = (piece: Piece): string => {
      const text = typeof piece === "string" ? piece : "file" in piece ? String(readRegularFile(piece.file)) : UNKNOWN;
      this.spend(text.length);
      return text;
    };
    return pieces.map(textIn).join("");
  }

  /** Gives what the node prints. */
  private run(node: SyntaxNode, scope: Scope, input: Piece[]): Piece[] {
    switch (node.type) {
      case "Command":
        return this.redirected(node.redirects, scope, input, (given) => this.command(node, scope, given));
      case "Redirected":
        return this.redirected(node.redirects, scope, input, (given) => this.run(node.command, scope, given));
      case "Pipeline": {
        const scopeFor = (): Scope => (node.commands.length > 1 ? inner(scope) : scope);
        return node.commands.reduce((piped, command) => this.run(command, scopeFor(), piped), input);
      }
      case "Subshell":
        return this.run(node.body, inner(scope), input);
      case "For":
        return (node.wordlist?.flatMap((word) => this.words(word, scope)) ?? [UNKNOWN]).flatMap((value) => {
          scope.variables.set(node.name.value, value);
          return this.run(node.body, scope, input);
        });
      case "Function":
      case "Word":
        return [];
      default: {
        const printed: Piece[][] = [];
        forEachChild(node, (child) => void printed.push(this.run(child, scope, input)));
        return printed.flat();
      }
    }
  }

  private redirected(
    redirects: readonly Redirection[],
    scope: Scope,
    input: Piece[],
    run: (input: Piece[]) => Piece[],
  ): Piece[] {
    let output: { path?: string; appends: boolean } | undefined;
    for (const redirect of redirects) {
      if (redirect.type === "HereDoc") input = [this.hereDocument(redirect, scope)];
      else if (redirect.target) {
        const { operator, descriptor } = redirect;
        const target = this.expand(redirect.target, scope);
        if (operator === "<<<") input = [`${target}\n`];
        else if (operator === "<") input = this.read(target, scope);
        else if (operator.includes(">") && (!descriptor || ("value" in descriptor && descriptor.value === 1))) {
          const isDescriptor = operator === ">&" && /^[\d-]$/.test(target);
          output = { path: isDescriptor ? undefined : this.pathOf(target, scope), appends: operator.endsWith(">>") };
        }
      }
    }
    const printed = run(input);
    for (const piece of printed) this.spend(typeof piece === "string" ? piece.length + 16 : STEP);
    if (output?.path) this.changes[output.appends ? "append" : "write"](output.path, printed);
    return output ? [] : printed;
  }

  private hereDocument({ body, delimiter, operator }: HereDoc, scope: Scope): string {
    const plain = (): string => body.text.replace(/\\\n|\\([$`\\])/g, "$1");
    const text = delimiter?.quoted ? body.text : body.parts ? this.joined(body.parts, scope) : plain();
    return operator === "<<-" ? text.replace(/^\t+/gm, "") : text;
  }

  private joined(parts: readonly SyntaxNode[], scope: Scope): string {
    return parts.map((part) => this.expand(part, scope)).join("");
  }

  private expand(node: SyntaxNode, scope: Scope): string {
    const text = this.valueOf(node, scope);
    this.spend(text.length + 16);
    return text;
  }

  private valueOf(node: SyntaxNode, scope: Scope): string {
    switch (node.type) {
      case "Word": {
        const text = node.parts ? this.joined(node.parts, scope) : node.value;
        return node.text.startsWith("~") ? expandHome(text) : text;
      }
      case "DoubleQuoted":
      case "LocaleString":
        return this.joined(node.parts, scope);
      case "Literal":
      case "SingleQuoted":
      case "AnsiCQuoted":
        return node.value;
      case "Glob":
        return node.text;
      case "SimpleExpansion":
        return this.variable(node.text.slice(1), scope) ?? UNKNOWN;
      case "ParameterExpansion": {
        const { parameter, prefix, index, operation } = node;
        const value = prefix || index ? UNKNOWN : this.variable(parameter, scope);
        if (!operation) return value ?? UNKNOWN;
        const hasDefault = operation.type === "Default" && /[-=]$/.test(operation.operator);
        return hasDefault ? value || this.expand(operation.operand, scope) : UNKNOWN;
      }
      case "CommandExpansion":
        return node.script ? this.textOf(this.run(node.script, inner(scope), [UNKNOWN])).trimEnd() : UNKNOWN;
      default:
        return UNKNOWN;
    }
  }

  /** Of our own environment only paths are taken, since anything else may be a secret. */
  private variable(name: string, { cwd, variables }: Scope): string | undefined {
    const inherited = name === "PWD" ? cwd : name === "HOME" ? homedir() : (process.env[name] ?? "");
    return variables.get(name) ?? (isAbsolute(inherited) ? inherited : undefined);
  }

  private words(word: Word, scope: Scope): string[] {
    const text = this.expand(word, scope);
    const isBare = word.parts?.length === 1 && word.parts[0]!.type.endsWith("Expansion");
    return isBare ? text.split(/[ \t\n]+/).filter(Boolean) : [text];
  }

  private pathOf(word: string, { cwd }: Scope): string | undefined {
    this.spend(STEP);
    const path = resolve(cwd, word);
    return word && isKnown(word) && isKnown(path) && !word.includes("*") ? path : undefined;
  }

  private read(word: string, scope: Scope): Piece[] {
    const path = this.pathOf(word, scope);
    return (path && this.changes.contentOf(path)) || [UNKNOWN];
  }

  private command({ prefix, name, args }: Command, scope: Scope, input: Piece[]): Piece[] {
    this.spend(STEP);
    const words = [name ?? [], args].flat().flatMap((word) => (word.type === "Word" ? this.words(word, scope) : []));
    for (const item of [...prefix, ...args]) {
      if (item.type !== "Assignment") continue;
      const start = item.append ? (scope.variables.get(item.name) ?? "") : "";
      scope.variables.set(item.name, start + this.expand(item.value, scope));
    }
    const isProgram = (word: string): boolean => !WRAPPER.test(basename(word)) && !/^(?:-|\w+=)/.test(word);
    const [program = "", ...rest] = words.slice(Math.max(words.findIndex(isProgram), 0));
    return this.program(basename(program), rest, scope, input);
  }

  private program(name: string, args: string[], scope: Scope, input: Piece[]): Piece[] {
    const operands = args.filter((arg) => !isOption(arg));
    const paths = (): string[] => operands.flatMap((operand) => this.pathOf(operand, scope) ?? []);
    if (SHELL.test(name)) {
      const flag = args.findIndex((arg) => /^-[a-z]*c[a-z]*$/.test(arg));
      if (flag < 0) return operands.length > 0 ? [UNKNOWN] : this.script(this.textOf(input), inner(scope), []);
      return this.script(args.slice(flag).find((arg) => !isOption(arg)) ?? "", inner(scope), input);
    }
    switch (name) {
      case "echo":
        return [echo(args)];
      case "printf":
        return [printf(args)];
      case "pwd":
        return [`${scope.cwd}\n`];
      case "cat":
        return operands.length > 0
          ? operands.flatMap((file) => (file === "-" ? input : this.read(file, scope)))
          : input;
      case "base64":
        if (operands.length > 0 || !/^(?:-[dD]|--decode)$/.test(args[0] ?? "") || !isKnown(this.textOf(input))) break;
        return [Buffer.from(this.textOf(input), "base64").toString()];
      case "tee": {
        const appends = args.some((arg) => /^(?:-[a-z]*a[a-z]*|--append)$/.test(arg));
        for (const path of paths()) this.changes[appends ? "append" : "write"](path, input);
        return input;
      }
      case "eval":
        return this.script(args.join(" "), scope, input);
      case "cd":
      case "pushd":
      case "popd": {
        const folder = name === "popd" || operands[0] === "-" ? UNKNOWN : (operands[0] ?? homedir());
        scope.cwd = this.pathOf(folder, scope) ?? resolve("/", UNKNOWN, UNKNOWN, UNKNOWN);
        return [];
      }
      case "mkdir":
        for (const path of paths()) this.copier.folders.add(path).add(dirname(path));
        return [];
      case "rm":
        for (const path of paths()) if (this.changes.contentOf(path)) this.changes.remove(path);
        return [];
      case "cp":
      case "mv":
      case "install":
        this.copy(args, scope, name === "mv");
        return [];
      case "apply_patch":
      case "applypatch":
        applyPatch(args[0] ?? this.textOf(input), scope.cwd, this.changes);
    }
    return PRINTS_NOTHING.test(name) ? [] : [UNKNOWN];
  }

  private copy(given: string[], scope: Scope, isMove: boolean): void {
    const args = given.flatMap((arg) => (arg.startsWith("--") ? arg.split(/=(.*)/s, 2) : arg));
    const sources = args.filter((arg, at) => !isOption(arg) && !TAKES_A_VALUE.test(args[at - 1] ?? ""));
    const folder = args.find((_, at) => /^(?:-[a-zA-Z]*t|--target-directory)$/.test(args[at - 1] ?? ""));
    const last = folder ?? sources.pop() ?? "";
    const destination = this.pathOf(last, scope);
    if (!destination) return;
    const isExact = args.some((arg) => /^(?:-[a-zA-Z]*T[a-zA-Z]*|--no-target-directory)$/.test(arg));
    for (const word of sources) {
      const source = this.pathOf(word, scope);
      if (!source) continue;
      if (folder || (last.endsWith("/") && !this.copier.isFolder(source))) this.copier.folders.add(destination);
      const target = isExact || /(?:^|\/)\.$/.test(word) ? destination : this.copier.targetOf(source, destination);
      this.copier.copy(source, target, isMove);
    }
  }
}

/** Throws if the command is too much work, and leaves what it had found until then. */
export function applyBash(command: string, cwd: string, changes: Changes): void {
  new Shell(changes).script(command, { cwd, variables: new Map() }, [UNKNOWN]);
}
