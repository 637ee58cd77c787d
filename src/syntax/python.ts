import { parser } from "@lezer/python";
import {
  childOf,
  defaultsOf,
  isOperand,
  itemsOf,
  operationOf,
  splitAt,
  stringOf,
  type Syntax,
  syntaxOf,
} from "./lezer.js";
import { depthLimited, type Entry, member, name, type Node, NOTHING, type Program, text } from "./tree.js";

export function parsePython(code: string, tick: () => void): Program {
  // The grammar trips over `with (a / b).open()`. A plus sign gets it past, and moves no offset.
  const eased = code.replace(/\bwith (?=\([^\n]{1,200}\)\.)/g, "with+");
  // A block in a list item is indented as a whole.
  const { root, hasErrors } = syntaxOf(parser, eased, tick, /^[\r\n]*[ \t]+\S/.test(code) ? "if 1:\n" : "");
  return { body: lower(root), hasErrors };
}

const lowerAll = (items: Syntax[]): Node[] => items.filter(isOperand).map((item) => lower(item));

function oneOf(items: Syntax[]): Node {
  const parts = lowerAll(items);
  return parts.length === 1 ? parts[0]! : { type: "list", parts };
}

const assign = ({ start, end }: Syntax, targets: Node[], value: Node): Node => ({
  type: "assign",
  start,
  end,
  targets,
  value,
});

const lower = depthLimited((node: Syntax, owner?: string): Node => {
  const { kind, children, source, start, end } = node;
  switch (kind) {
    case "String":
    case "FormatString":
      return stringOf(node, "FormatReplacement", lower);
    case "Number":
    case "Boolean":
    case "Slice":
      return text(source);
    case "VariableName":
      return name(source);
    case "ContinuedString":
      return { type: "concat", parts: lowerAll(children) };
    case "BinaryExpression":
      return operationOf(node, lowerAll(children));
    case "ConditionalExpression": {
      const [first = NOTHING, test = NOTHING, second = NOTHING] = lowerAll(children);
      return { type: "either", parts: [{ type: "block", parts: [test] }, first, second] };
    }
    case "AwaitExpression":
    case "ParenthesizedExpression":
    case "UnaryExpression":
      return oneOf(children);
    case "MemberExpression": {
      const key = children.at(-1)!;
      const object = lower(children[0]!);
      return key.kind === "PropertyName"
        ? member(object, key.source)
        : { type: "member", object, key: oneOf(key.children) };
    }
    case "CallExpression":
      return { type: "call", start, end, callee: lower(children[0]!), ...argumentsOf(children.at(-1)!) };
    case "ArrayExpression":
    case "TupleExpression":
    case "SetExpression":
      return { type: "list", parts: lowerAll(children) };
    case "DictionaryExpression":
      return { type: "record", entries: itemsOf(node).map(entryOf) };
    case "AssignStatement":
    case "NamedExpression": {
      const sides = splitAt(children, "AssignOp");
      const value = oneOf(sides.pop() ?? []);
      return assign(node, sides.flatMap(lowerAll), value);
    }
    case "UpdateStatement": {
      const parts = lowerAll(children);
      return assign(node, parts.slice(0, 1), { type: "concat", parts });
    }
    case "ForStatement": {
      const bodies = children.filter((child) => child.kind === "Body");
      const head = children.filter((child) => child.kind !== "Body");
      return { type: "block", parts: [loopOf(node, head), { type: "branch", parts: lowerAll(bodies) }] };
    }
    case "WithStatement": {
      const parts = splitAt(children.slice(0, -1), ",").map((item) => {
        const [value = NOTHING, ...targets] = lowerAll(item);
        return assign(node, targets, value);
      });
      return { type: "block", parts: [...parts, lower(children.at(-1)!)] };
    }
    case "IfStatement":
    case "TryStatement":
    case "WhileStatement":
      return { type: "branch", parts: lowerAll(children) };
    case "ReturnStatement":
    case "YieldStatement":
      return { type: "return", value: oneOf(children) };
    case "FunctionDefinition":
    case "LambdaExpression":
      return functionOf(node, owner);
    case "ClassDefinition": {
      const members = childOf(node, "Body")?.children.filter(isOperand) ?? [];
      return { type: "block", parts: members.map((item) => lower(item, childOf(node, "VariableName")?.source)) };
    }
    case "ImportStatement":
      return importOf(node);
    default:
      return kind.includes("Comprehension") ? comprehensionOf(node) : { type: "block", parts: lowerAll(children) };
  }
});

function entryOf(item: Syntax[]): Entry {
  const parts = lowerAll(item);
  const [key, value] = parts;
  return key?.type === "text" && value ? [key.text, value] : ["", { type: "either", parts }];
}

function argumentsOf(list: Syntax): { args: Node[]; keywords: Entry[] } {
  if (childOf(list, "for")) return { args: [comprehensionOf(list)], keywords: [] };
  const items = itemsOf(list);
  const isKeyword = (item: Syntax[]): boolean => item[1]?.kind === "AssignOp";
  return {
    args: items.filter((item) => !isKeyword(item)).map(oneOf),
    keywords: items.filter(isKeyword).map((item) => [item[0]!.source, oneOf(item.slice(2))]),
  };
}

/** Each loop variable stands for any item. */
function loopOf(node: Syntax, head: Syntax[]): Node {
  const [targets = [], values = []] = splitAt(head, "in", "if");
  const variables = targets.flatMap((target) => (target.children.length > 0 ? target.children : target));
  return assign(node, lowerAll(variables), { type: "either", parts: lowerAll(values) });
}

function comprehensionOf(node: Syntax): Node {
  const [result = [], ...loops] = splitAt(node.children, "for");
  const setUp: Node = { type: "block", parts: loops.map((loop) => loopOf(node, loop)) };
  return { type: "either", parts: [setUp, ...lowerAll(result)] };
}

function functionOf(node: Syntax, owner?: string): Node {
  const list = childOf(node, "ParamList");
  const params = (list ? itemsOf(list) : []).flatMap((item) => item.find(isOperand)?.source ?? []);
  const body = lower(node.children.at(-1)!);
  if (node.kind === "LambdaExpression") return { type: "function", params, body: { type: "return", value: body } };
  const own = childOf(node, "VariableName")?.source;
  return {
    type: "function",
    name: own === "__init__" ? owner : own,
    params: params.filter((param) => param !== "self" && param !== "cls"),
    defaults: defaultsOf(list, lower),
    body,
  };
}

function importOf(node: Syntax): Node {
  const at = node.children.findIndex(({ kind }) => kind === "import");
  const spelled = (items: Syntax[]): string => items.map(({ source }) => source).join("");
  const from = spelled(node.children.slice(1, Math.max(at, 1)));
  const parts = splitAt(node.children.slice(at + 1), ",", "(", ")").map((item) => {
    const [path = "", alias] = splitAt(item, "as").map(spelled);
    const module = alias || from ? path : path.split(".")[0]!;
    const value = /\w/.test(from)
      ? member({ type: "import", module: from }, path)
      : ({ type: "import", module } as const);
    return assign(node, [name(alias ?? module)], value);
  });
  return { type: "block", parts };
}
