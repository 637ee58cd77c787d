// What the Python and JavaScript front ends share: both read Lezer's trees.
import type { Parser, TreeCursor } from "@lezer/common";
import type { Range } from "../core/ranges.js";
import { depthLimited, type Entry, type Node, text } from "./tree.js";

export interface Syntax extends Range {
  kind: string;
  source: string;
  children: Syntax[];
}

const ESCAPE = /\\(?:x([\da-f]{2})|u([\da-f]{4})|([0-7]{1,3})|([^]))/gi;
const CONTROLS: Record<string, string> = { n: "\n", r: "\r", t: "\t", "\n": "" };

/** Parses `lead` and `code` together, and gives ranges in `code`. */
export function syntaxOf(
  parser: Parser,
  code: string,
  tick: () => void,
  lead = "",
): { root: Syntax; hasErrors: boolean } {
  const whole = lead + code;
  let hasErrors = false;
  const copy = depthLimited((cursor: TreeCursor): Syntax => {
    const { name: kind, from, to } = cursor;
    const children: Syntax[] = [];
    hasErrors ||= cursor.type.isError;
    if (cursor.firstChild()) {
      do if (!cursor.name.endsWith("Comment")) children.push(copy(cursor));
      while (cursor.nextSibling());
      cursor.parent();
    }
    return { kind, start: from - lead.length, end: to - lead.length, source: whole.slice(from, to), children };
  });
  const parse = parser.startParse(whole);
  let tree;
  while (!(tree = parse.advance())) tick();
  return { root: copy(tree.cursor()), hasErrors };
}

/** Not punctuation, a keyword, an operator or a type. */
export const isOperand = ({ kind }: Syntax): boolean =>
  /^(?:[A-Z⚠]|this$)/.test(kind) && !/Op$|^(?:Type|Privacy|Equals|Spread|Arrow$|Interpolation.)/.test(kind);

export const childOf = ({ children }: Syntax, kind: string): Syntax | undefined =>
  children.find((child) => child.kind === kind);

/** The runs between separators, without empty ones. */
export function splitAt(items: Syntax[], ...separators: string[]): Syntax[][] {
  const runs: Syntax[][] = [[]];
  for (const item of items) {
    if (separators.includes(item.kind)) runs.push([]);
    else runs.at(-1)!.push(item);
  }
  return runs.filter((run) => run.length > 0);
}

/** The parameters that have a default, which follows an equals sign. */
export const defaultsOf = (list: Syntax | undefined, lower: (node: Syntax) => Node): Entry[] =>
  (list ? itemsOf(list) : [])
    .filter((item) => item.at(-2)?.source === "=")
    .map((item) => [item[0]!.source, lower(item.at(-1)!)]);

/** The items between a node's brackets. */
export const itemsOf = ({ children }: Syntax): Syntax[][] => splitAt(children, ",", ..."()[]{}");

const unescaped = (literal: string): string =>
  literal.replace(ESCAPE, (_, byte?: string, unit?: string, octal?: string, other?: string) =>
    other ? (CONTROLS[other] ?? other) : String.fromCharCode(parseInt(byte ?? unit ?? octal!, octal ? 8 : 16)),
  );

/** A string literal, with the children of one kind as the values that are put into it. */
export function stringOf(literal: Syntax, slot: string, lower: (node: Syntax) => Node): Node {
  const [opening = "", prefix = "", quote = ""] = /^(\w{0,2})("""|'''|["'`])/.exec(literal.source) ?? [];
  const piece = (from: number, to: number): Node => {
    const written = literal.source.slice(from, to);
    return text(/r/i.test(prefix) ? written : unescaped(written));
  };
  const parts: Node[] = [];
  let at = opening.length;
  for (const child of literal.children.filter(({ kind }) => kind === slot)) {
    parts.push(piece(at, child.start - literal.start), ...child.children.filter(isOperand).slice(0, 1).map(lower));
    at = child.end - literal.start;
  }
  const last = piece(at, literal.source.length - quote.length);
  return parts.length > 0 ? { type: "concat", parts: [...parts, last] } : last;
}

/** Arithmetic other than joining shows as a call of the operator, and a comparison has no value to follow. */
export function operationOf(node: Syntax, parts: Node[]): Node {
  const { start, end, children } = node;
  const operator = children[1]?.source ?? "";
  if (operator === "+") return { type: "concat", parts };
  if (/^[/%^]$/.test(operator)) {
    return { type: "call", start, end, callee: { type: "name", name: operator }, args: parts, keywords: [] };
  }
  return { type: /^(?:[=!]==?|[<>]=?|in|is|not|instanceof)$/.test(operator) ? "block" : "either", parts };
}
