import type { MemberNode, ValueNode } from "@humanwhocodes/momoa";
import { parseTree, type Node, type ParseError } from "jsonc-parser";
import { parseTOML, type AST } from "toml-eslint-parser";
import { isAlias, isCollection, isNode, isPair, isScalar, parseAllDocuments, type CST } from "yaml";
import { overlapping } from "../../../core/ranges.js";
import { childrenOf, parseJson5, rangeOf } from "../../../read/config/json5.js";
import { refuseDeepNesting, type KeyPath } from "../../../read/config/scalar.js";
import { formatOf } from "../../../read/document.js";
import { strictFrontMatterOf } from "../../../text/front-matter.js";
import { linesOf } from "../../../text/lines.js";
import type { Range } from "../../../read/types.js";
import { FILE_STORES } from "../../../stores/catalog/files.js";

/** A property with its key, an element with its dash, a table with its header, or a line of JSONL. */
export interface Entry extends Range {
  keyPath: KeyPath;
  key?: Range;
  scalar?: Range;
  parent?: Entry;
  children: Entry[];
  /** The YAML entries that stand for this one, by an alias. */
  aliases?: Entry[];
  /** Commas part its children. */
  commas?: boolean;
}

/** The structure of a config file, or of a Markdown file's front matter. */
export interface Outline extends Range {
  syntax: "json" | "jsonl" | "json5" | "yaml" | "toml";
  /** Parents before their children. */
  entries: Entry[];
  roots: Entry[];
}

/** The entries that a range touches, at any depth. */
export const entriesOver = (entries: Entry[], range: Range): Entry[] =>
  overlapping(entries, range).flatMap((entry) => [entry, ...entriesOver(entry.children, range)]);

export const STRING_OR_SLASH_COMMENT = /"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?|(\/\/[^\r\n]*|\/\*[^]*?(?:\*\/|$))/g;

/** Nothing, for a file that has no such structure or does not parse. */
export function outlineOf(path: string, text: string): Outline | undefined {
  const attempt = (syntax: Outline["syntax"], part = text): Outline | undefined => {
    const entries: Entry[] = [];
    const add: Add = (start, end, keyPath, parent, rest) => {
      refuseDeepNesting(keyPath.length);
      const entry = { start, end, keyPath, parent, children: [], ...rest };
      parent?.children.push(entry);
      entries.push(entry);
      return entry;
    };
    try {
      PARSERS[syntax](part, add);
      return { syntax, entries, roots: entries.filter(({ parent }) => !parent), start: 0, end: part.length };
    } catch {
      return undefined;
    }
  };
  const format = formatOf(path, text);
  if (format === "script") return undefined;
  // The MCP memory server writes JSONL under any name that it is given.
  if (FILE_STORES.some(({ start }) => start?.test(text))) return attempt("jsonl");
  if (format === "json") return attempt("json") ?? (/^\{.*\}\s*\n\{/.test(text) ? attempt("jsonl") : attempt("json5"));
  if (format !== "markdown") return attempt(format);
  const frontMatter = strictFrontMatterOf(text);
  return frontMatter ? attempt("yaml", frontMatter) : undefined;
}

/** How many lines of JSONL do not parse. */
export function brokenLines(text: string): number {
  return [...linesOf(text)].filter((line) => {
    const errors: ParseError[] = [];
    parseTree(line.text, errors, JSON_OPTIONS);
    return errors.length > 0;
  }).length;
}

const JSON_OPTIONS = { allowTrailingComma: true, allowEmptyContent: true };

type Add = (start: number, end: number, keyPath: KeyPath, parent?: Entry, rest?: Partial<Entry>) => Entry;

const PARSERS: Record<Outline["syntax"], (text: string, add: Add) => void> = {
  json(text, add) {
    if (!addJson(text, 0, [], add)) throw new SyntaxError("not JSON");
  },
  jsonl: (text, add) => [...linesOf(text)].forEach((line, index) => addJson(line.text, line.start, [index], add)),
  json5(text, add) {
    const walk = (keyPath: KeyPath, parent: Entry | undefined, value: ValueNode, member?: MemberNode): void => {
      const { start, end } = rangeOf(member ?? value);
      const children = childrenOf(value);
      const parts = {
        key: member && rangeOf(member.name),
        scalar: children ? undefined : rangeOf(value),
        commas: true,
      };
      const entry = add(start, end, keyPath, parent, parts);
      for (const [name, child, itsMember] of children ?? []) walk([...keyPath, name], entry, child, itsMember);
    };
    walk([], undefined, parseJson5(text));
  },
  yaml: addYaml,
  toml: addToml,
};

function addJson(text: string, shift: number, keyPath: KeyPath, add: Add): boolean {
  const errors: ParseError[] = [];
  const root = parseTree(text, errors, JSON_OPTIONS);
  const spanOf = (node: Node): Range => ({ start: shift + node.offset, end: shift + node.offset + node.length });
  const walk = (node: Node, keyPath: KeyPath, parent?: Entry): void => {
    const [key, value = node] = node.type === "property" ? node.children! : [];
    const { start, end } = spanOf(node);
    const entry = add(start, end, keyPath, parent, { key: key && spanOf(key), commas: true });
    if (!value.children) entry.scalar = spanOf(value);
    value.children?.forEach((child, index) =>
      walk(child, [...keyPath, child.type === "property" ? child.children![0]!.value : index], entry),
    );
  };
  if (root && errors.length === 0) walk(root, keyPath);
  return errors.length === 0;
}

function addYaml(text: string, add: Add): void {
  const anchors = new Map<string, Entry>();
  const fill = (entry: Entry, node: unknown): void => {
    if (!isNode(node)) return;
    if (isAlias(node) && !anchors.has(node.source)) throw new SyntaxError("an alias without its anchor");
    if (isAlias(node)) (anchors.get(node.source)!.aliases ??= []).push(entry);
    else if (node.anchor) anchors.set(node.anchor, entry);
    const start = node.range![0];
    const end = start + text.slice(start, node.range![1]).trimEnd().length;
    if (isCollection(node)) {
      entry.commas = node.flow;
      const tokens = (node.srcToken as CST.BlockSequence | undefined)?.items ?? [];
      const dashes = tokens.flatMap((item) => item.start.filter((token) => token.type === "seq-item-ind"));
      node.items.forEach((item, index) => {
        const head = isPair(item) ? item.key : item;
        if (!isNode(head)) return;
        const [from, to] = head.range!;
        const name = isPair(item) ? String(isScalar(head) ? head.value : "") : index;
        const key = isPair(item) ? { start: from, end: to } : undefined;
        const child = add(dashes[index]?.offset ?? from, key?.end ?? from, [...entry.keyPath, name], entry, { key });
        fill(child, isPair(item) ? item.value : item);
      });
    } else entry.scalar = { start, end };
    entry.end = Math.max(entry.end, entry.commas ? end : (entry.children.at(-1)?.end ?? end));
  };
  for (const document of parseAllDocuments(text, { uniqueKeys: false, prettyErrors: false, keepSourceTokens: true })) {
    if (document.errors.length > 0) throw document.errors[0];
    const start = document.contents?.range[0] ?? 0;
    fill(add(start, start, []), document.contents);
  }
}

function addToml(text: string, add: Add): void {
  const walk = (node: AST.TOMLTable | AST.TOMLKeyValue | AST.TOMLContentNode, parent: Entry, index: number): void => {
    const keyPath =
      node.type === "TOMLTable"
        ? node.resolvedKey
        : node.type === "TOMLKeyValue"
          ? [...parent.keyPath, ...node.key.keys.map((key) => ("name" in key ? key.name : key.value))]
          : [...parent.keyPath, index];
    const key = "key" in node ? { start: node.key.range[0], end: node.key.range[1] } : undefined;
    const entry = add(...node.range, keyPath, parent, { key, commas: node.type !== "TOMLTable" });
    const value = node.type === "TOMLKeyValue" ? node.value : node;
    if (value.type === "TOMLValue") entry.scalar = { start: value.range[0], end: value.range[1] };
    else (value.type === "TOMLArray" ? value.elements : value.body).forEach((child, at) => walk(child, entry, at));
  };
  const root = add(0, text.length, []);
  parseTOML(text).body[0].body.forEach((node, index) => walk(node, root, index));
}
