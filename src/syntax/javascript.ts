import { parser } from "@lezer/javascript";
import { once } from "es-toolkit";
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

const typescript = once(() => parser.configure({ dialect: "ts jsx" }));

export function parseJavaScript(code: string, tick: () => void): Program {
  const { root, hasErrors } = syntaxOf(typescript(), code, tick);
  return { body: lower(root), hasErrors };
}

const lowerAll = (items: Syntax[]): Node[] => items.filter(isOperand).map((item) => lower(item));
const lastOf = (items: Syntax[]): Node => lowerAll(items.filter(isOperand).slice(-1))[0] ?? NOTHING;
const unquoted = ({ source }: Syntax): string => source.replace(/^["']|["']$/g, "");

const lower = depthLimited((node: Syntax, owner?: string): Node => {
  const { kind, children, source, start, end } = node;
  switch (kind) {
    case "String":
    case "TemplateString":
      return stringOf(node, "Interpolation", lower);
    case "Number":
    case "BooleanLiteral":
      return text(source);
    case "this":
      return name("self");
    case "VariableName":
    case "VariableDefinition":
    case "PropertyDefinition":
    case "PrivatePropertyDefinition":
      return name(source);
    case "BinaryExpression":
      return operationOf(node, lowerAll(children));
    case "ConditionalExpression": {
      const [test = NOTHING, ...options] = lowerAll(children);
      return { type: "either", parts: [{ type: "block", parts: [test] }, ...options] };
    }
    case "AwaitExpression":
    case "ParenthesizedExpression":
    case "PostfixExpression":
      return lastOf(children);
    case "SequenceExpression":
      return { type: "either", parts: [{ type: "block", parts: lowerAll(children.slice(0, -1)) }, lastOf(children)] };
    case "MemberExpression": {
      const key = children.at(-1)!;
      const object = lower(children[0]!);
      return key.kind === "]" ? { type: "member", object, key: lastOf(children.slice(1)) } : member(object, key.source);
    }
    case "CallExpression":
    case "NewExpression": {
      const args = lowerAll(childOf(node, "ArgList")?.children ?? []);
      return { type: "call", start, end, callee: lower(children.find(isOperand) ?? children[0]!), args, keywords: [] };
    }
    case "DynamicImport":
      return { type: "call", start, end, callee: name("require"), args: lowerAll(children), keywords: [] };
    case "ArrayExpression":
      return { type: "list", parts: lowerAll(children) };
    case "ObjectExpression":
      return { type: "record", entries: children.filter(isOperand).map(entryOf) };
    case "VariableDeclaration":
    case "PropertyDeclaration": {
      const declared = splitAt(children, ",").map((item) => item.filter(isOperand));
      const parts = declared.flatMap(([target, value]) =>
        target ? bind(node, target, value ? lower(value) : NOTHING) : [],
      );
      return { type: "block", parts };
    }
    case "AssignmentExpression": {
      const value = lastOf(children.slice(1));
      const target = children[0]!;
      return bind(node, target, childOf(node, "Equals") ? value : { type: "concat", parts: [lower(target), value] });
    }
    case "ForOfSpec":
    case "ForInSpec":
      return bind(node, children.find(isOperand) ?? children[0]!, { type: "either", parts: [lastOf(children)] });
    case "IfStatement":
    case "TryStatement":
    case "SwitchStatement":
      return { type: "branch", parts: lowerAll(children) };
    case "ReturnStatement":
      return { type: "return", value: lastOf(children) };
    case "FunctionDeclaration":
    case "FunctionExpression":
    case "ArrowFunction":
    case "MethodDeclaration":
      return functionOf(node, owner);
    case "ClassDeclaration": {
      const members = childOf(node, "ClassBody")?.children.filter(isOperand) ?? [];
      return { type: "block", parts: members.map((item) => lower(item, childOf(node, "VariableDefinition")?.source)) };
    }
    case "ImportDeclaration":
      return importOf(node);
    default:
      return { type: "block", parts: lowerAll(children) };
  }
});

function entryOf(property: Syntax): Entry {
  const [key] = property.children;
  const isNamed = key?.kind === "PropertyDefinition" || key?.kind === "String";
  return [
    isNamed ? unquoted(key) : "",
    childOf(property, "ParamList") ? functionOf(property) : lastOf(property.children),
  ];
}

const namesIn = (pattern: Syntax): string[] =>
  /^Variable(?:Definition|Name)$/.test(pattern.kind) ? [pattern.source] : pattern.children.flatMap(namesIn);

function bind({ start, end }: Syntax, target: Syntax, value: Node): Node {
  const assign = (targets: Node[], to: Node): Node => ({ type: "assign", start, end, targets, value: to });
  if (target.kind === "ArrayPattern") return assign(namesIn(target).map(name), value);
  if (target.kind !== "ObjectPattern") return assign([lower(target)], value);
  const whole = name("{}");
  const fields = target.children.filter(isOperand).map((property) => {
    const key = property.children[0];
    return assign(namesIn(property).slice(0, 1).map(name), key && isOperand(key) ? member(whole, key.source) : whole);
  });
  return { type: "block", parts: [assign([whole], value), ...fields] };
}

function functionOf(node: Syntax, owner?: string): Node {
  const list = childOf(node, "ParamList");
  const patterns = (list ? itemsOf(list) : []).flatMap((item) => item.find(isOperand) ?? []);
  const unpacking = patterns
    .filter(({ kind }) => kind.endsWith("Pattern"))
    .map((one) => bind(one, one, name(one.source)));
  const last = node.children.at(-1)!;
  const body: Node = last.kind === "Block" ? lower(last) : { type: "return", value: lower(last) };
  const own = (childOf(node, "VariableDefinition") ?? childOf(node, "PropertyDefinition"))?.source;
  return {
    type: "function",
    name: own === "constructor" ? owner : own,
    params: patterns.map(({ source }) => source),
    defaults: defaultsOf(list, lower),
    body: { type: "block", parts: [...unpacking, body] },
  };
}

function importOf(node: Syntax): Node {
  const [path, whole, group] = ["String", "VariableDefinition", "ImportGroup"].map((kind) => childOf(node, kind));
  const module: Node = { type: "import", module: path ? unquoted(path) : "" };
  const named = (group ? itemsOf(group) : []).map((item) => bind(node, item.at(-1)!, member(module, item[0]!.source)));
  return { type: "block", parts: [whole ? bind(node, whole, module) : module, ...named] };
}
