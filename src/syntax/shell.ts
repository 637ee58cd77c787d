import { type Assignment, type Command, forEachChild, parse, type Redirection, type SyntaxNode } from "unbash";
import { depthLimited, name, type Node, NOTHING, type Program, text } from "./tree.js";

/** The parser gives up below this many levels of substitution. */
const PARSER_DEPTH = 256;
const DEEPEST_BRACKETS = 100;
const MOST_REREAD = 16 * 1024 * 1024;

/** The parser cannot be stopped, and it reads a substitution once for each level around it. */
function isTooNested(code: string): boolean {
  let [depth, substitutions] = [0, 0];
  for (const [bracket] of code.matchAll(/[$<>]\(|\)/g)) {
    if (bracket === ")") depth = Math.max(depth - 1, 0);
    else if (++depth > DEEPEST_BRACKETS) return true;
    else substitutions++;
  }
  return Math.min(substitutions, PARSER_DEPTH) * code.length > MOST_REREAD;
}

/** The parser's own tree. */
export function parseBash(code: string): ReturnType<typeof parse> {
  if (isTooNested(code)) throw new RangeError("nested too deeply");
  return parse(code);
}

export function parseShell(code: string): Program {
  // A byte order mark and carriage returns would become parts of words. No offset moves.
  const script = parseBash(
    code
      .replace(/^\ufeff/, " ")
      .replaceAll("\\\r\n", " \\\n")
      .replaceAll("\r\n", "\n\n"),
  );
  return { body: lower(script), hasErrors: Boolean(script.errors?.length) };
}

function lowerChildren(node: SyntaxNode): Node[] {
  const parts: Node[] = [];
  forEachChild(node, (child) => void parts.push(lower(child)));
  return parts;
}

const variable = (identifier: string): Node => ({ type: "variable", name: identifier });

const lower = depthLimited((node: SyntaxNode | undefined): Node => {
  if (!node) return NOTHING;
  const range = { start: node.pos, end: node.end };
  switch (node.type) {
    case "Literal":
    case "SingleQuoted":
    case "AnsiCQuoted":
      return text(node.value);
    case "Glob":
    case "ExtendedGlob":
    case "BraceExpansion":
    case "ArithmeticExpansion":
      return text(node.text);
    case "Word":
    case "HereDocBody":
    case "DoubleQuoted":
    case "LocaleString":
      if (node.parts) return { type: "concat", parts: node.parts.map((part) => lower(part)) };
      return text("value" in node ? node.value : node.text);
    case "SimpleExpansion":
      return variable(node.text.slice(1));
    case "ParameterExpansion": {
      const { parameter, prefix, operation } = node;
      if (prefix === "#") return text("0");
      if (prefix === "!") return { type: "member", object: name("process.env"), key: variable(parameter) };
      if (operation?.type !== "Default" || operation.operator.endsWith("?")) return variable(parameter);
      if (operation.operator.endsWith("+")) return lower(operation.operand);
      return { type: "either", parts: [variable(parameter), lower(operation.operand)] };
    }
    case "ArrayValue":
      return { type: "list", parts: lowerChildren(node) };
    case "Assignment":
      return assignmentOf(node);
    case "Command":
      return commandOf(node);
    case "Redirected":
      return redirected(lower(node.command), node.redirects, node);
    case "Pipeline":
      return { type: "pipe", parts: node.commands.map((command) => lower(command)) };
    case "Function":
      return { type: "function", name: node.name.value, params: [], body: { type: "return", value: lower(node.body) } };
    case "For": {
      const value: Node = { type: "either", parts: node.wordlist?.map((word) => lower(word)) ?? [variable("@")] };
      const each: Node = { type: "assign", ...range, targets: [name(node.name.value)], value };
      return { type: "either", parts: [{ type: "block", parts: [each] }, lower(node.body)] };
    }
    case "TestCommand":
      return { type: "block", parts: lowerChildren(node) };
    case "If":
    case "Case":
      return { type: "branch", parts: lowerChildren(node) };
    default: {
      // The value of a list of commands is what they print.
      const parts = lowerChildren(node);
      return parts.length === 1 ? parts[0]! : { type: "either", parts };
    }
  }
});

function assignmentOf({ pos, end, name: target, value, append }: Assignment): Node {
  const whole: Node = append ? { type: "concat", parts: [variable(target), lower(value)] } : lower(value);
  return { type: "block", parts: [{ type: "assign", start: pos, end, targets: [name(target)], value: whole }] };
}

function commandOf(node: Command): Node {
  const assignments = [...node.prefix, ...node.args].filter((item) => item.type === "Assignment");
  const words = [node.name ?? [], node.args].flat().filter((item) => item.type === "Word");
  const command: Node = { type: "command", start: node.pos, end: node.end, words: words.map((word) => lower(word)) };
  const whole = redirected(command, node.redirects, node);
  return assignments.length > 0 ? { type: "either", parts: [...assignments.map(assignmentOf), whole] } : whole;
}

function redirected(command: Node, redirects: readonly Redirection[], { pos, end }: SyntaxNode): Node {
  return redirects.reduce((body, redirect): Node => {
    const base = { type: "redirect", start: pos, end: Math.max(end, redirect.end), body } as const;
    if (redirect.type === "HereDoc") return { ...base, operator: "<<", target: lower(redirect.body) };
    if (redirect.type === "HereString") return { ...base, operator: "<<", target: lower(redirect.target) };
    const isErrors = redirect.descriptor?.type === "FileDescriptor" && redirect.descriptor.value === 2;
    if (isErrors || /^[\d-]$/.test(redirect.target?.text ?? "")) return body;
    return { ...base, operator: redirect.operator.startsWith("<") ? "<" : ">", target: lower(redirect.target) };
  }, command);
}
