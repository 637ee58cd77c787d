import { LIMITS } from "../../core/limits.js";
import { isBlank, overlapping, type Range, union, without } from "../../core/ranges.js";

export type KeyPath = (string | number)[];

/** One value of a config file. The range covers its quotes. */
export interface Scalar extends Range {
  value: string | number | boolean;
  keyPath: KeyPath;
}

/** A property with its key, an element with its dash, a table with its header, or a line of JSONL. */
export interface ConfigNode extends Range {
  keyPath: KeyPath;
  key?: Range;
  scalar?: Range;
  parent?: ConfigNode;
  children: ConfigNode[];
  /** The YAML nodes that stand for this one, by an alias. */
  aliases?: ConfigNode[];
  /** Commas separate its children. */
  commas?: boolean;
}

/** The structure of a config file, or of a Markdown file's front matter. */
export interface ConfigTree extends Range {
  syntax: "json" | "jsonl" | "json5" | "yaml" | "toml";
  /** Parents before their children. */
  nodes: ConfigNode[];
  roots: ConfigNode[];
}

/**
 * Gives a text's values, and throws if it does not parse. It fills `nodes` with the tree too, if that is given:
 * an edit needs the tree, while a scan of a large file must not pay for one.
 */
export type ConfigParser = (text: string, nodes?: ConfigNode[]) => Scalar[];

export function refuseDeepNesting(depth: number): void {
  if (depth > LIMITS.nesting) throw new SyntaxError("nested too deeply");
}

export function addNode(nodes: ConfigNode[] | undefined, fields: Omit<ConfigNode, "children">): ConfigNode {
  const node = { children: [], ...fields };
  refuseDeepNesting(node.keyPath.length);
  if (nodes) node.parent?.children.push(node);
  nodes?.push(node);
  return node;
}

/** Nothing, if the text does not parse. */
export function parseTree(syntax: ConfigTree["syntax"], parse: ConfigParser, text: string): ConfigTree | undefined {
  const nodes: ConfigNode[] = [];
  try {
    parse(text, nodes);
  } catch {
    return undefined;
  }
  return { syntax, nodes, roots: nodes.filter(({ parent }) => !parent), start: 0, end: text.length };
}

/** The nodes that a range touches, at any depth. */
export const nodesOver = (nodes: ConfigNode[], range: Range): ConfigNode[] =>
  overlapping(nodes, range).flatMap((node) => [node, ...nodesOver(node.children, range)]);

const STRING_OR_SLASH_COMMENT = /"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?|(\/\/[^\r\n]*|\/\*[^]*?(?:\*\/|$))/g;
const knownComments = new WeakMap<ConfigTree, Range[]>();

export function commentsOf(text: string, tree: ConfigTree): Range[] {
  if (knownComments.has(tree)) return knownComments.get(tree)!;
  const pattern = tree.syntax.startsWith("json") ? STRING_OR_SLASH_COMMENT : /(#[^\r\n]*)/g;
  const tokens = union(tree.nodes.flatMap(({ key, scalar }) => [key ?? [], scalar ?? []].flat()));
  const comments = without(tree, tokens).flatMap(({ start, end }) => {
    const gap = text.slice(start, end);
    if (isBlank(gap)) return [];
    const matches = [...gap.matchAll(pattern)].filter((match) => match[1]);
    return matches.map((match) => ({ start: start + match.index, end: start + match.index + match[0].length }));
  });
  knownComments.set(tree, comments);
  return comments;
}

/** Where the comma after a node stands, if it has one. */
export function commaAfter(text: string, tree: ConfigTree, node: ConfigNode): number | undefined {
  for (let start = node.end; start < node.parent!.end; start++) {
    if (text[start] === "," && overlapping(commentsOf(text, tree), { start, end: start + 1 }).length === 0)
      return start;
  }
  return undefined;
}
