// Takes our hooks out of a settings file's text. It works on the syntax tree, so comments and repeated names are kept.
import { createScanner, getNodeValue, type Node, parseTree } from "jsonc-parser";
import { isOurs } from "./entries.js";

/** The values of an object's members: all, or each one with this name. */
export const membersOf = (node: Node | undefined, name?: string): Node[] =>
  (node?.type === "object" ? node.children! : [])
    .filter(({ children }) => name === undefined || children![0]!.value === name)
    .flatMap(({ children }) => children![1] ?? []);

const itemsOf = (node: Node): Node[] => (node.type === "array" ? node.children! : []);

/** Also those that Claude Code does not see, behind a later member of the same name. */
export const ownHookNodes = (text: string): Node[] =>
  membersOf(parseTree(text), "hooks")
    .flatMap((table) => membersOf(table).flatMap(itemsOf))
    .flatMap((group) => membersOf(group, "hooks").flatMap(itemsOf))
    .filter((hook) => isOurs(getNodeValue(hook)));

const endOf = ({ offset, length }: Node): number => offset + length;
const withName = (value: Node): Node => (value.parent!.type === "property" ? value.parent! : value);

/** The member that holds this one, if it would be left with nothing: no other member, and no comment. */
function emptiedAround(text: string, member: Node): Node | undefined {
  const holder = member.parent!;
  // A group is of no use without its hooks, whatever else it holds.
  const isGroup = holder.type === "object" && holder.parent?.type === "array";
  if (!holder.parent || (holder.children!.length > 1 && !isGroup)) return undefined;
  const edges = [holder.offset, ...holder.children!.flatMap((child) => [child.offset, endOf(child)]), endOf(holder)];
  const hasComment = edges.some((edge, at) => at % 2 === 0 && text.slice(edge, edges[at + 1]).includes("/"));
  if (hasComment) return undefined;
  const outer = withName(holder);
  const isGroupsList = outer.type === "property" && outer.parent!.parent?.type === "array";
  return isGroupsList ? emptiedAround(text, outer) : outer;
}

/** Where the comma stands, if one comes next. */
function commaAfter(text: string, node: Node): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(endOf(node));
  scanner.scan();
  return text[scanner.getTokenOffset()] === "," ? scanner.getTokenOffset() : undefined;
}

/** Cuts a member out with one comma, and with it whatever it would leave empty. */
function cut(text: string, member: Node): string {
  const outer = emptiedAround(text, member);
  if (outer) return cut(text, outer);
  const without = (from: number, to: number, whole = text): string => whole.slice(0, from) + whole.slice(to);
  const { children: siblings = [], offset } = member.parent!;
  const at = siblings.indexOf(member);
  const [previous, next] = [siblings[at - 1], siblings[at + 1]];
  const [from, to] = next
    ? [member.offset, next.offset]
    : previous
      ? [endOf(previous), endOf(member)]
      : [offset + 1, endOf(member.parent!) - 1];
  if (!(text.slice(from, member.offset) + text.slice(endOf(member), to)).includes("/")) return without(from, to);

  const rest = without(member.offset, endOf(member));
  const following = commaAfter(text, member);
  const comma = following === undefined ? previous && commaAfter(text, previous) : following - member.length;
  return comma === undefined ? rest : without(comma, comma + 1, rest);
}

export function withoutOwnHooks(text: string): string {
  const hook = ownHookNodes(text).at(-1);
  return hook ? withoutOwnHooks(cut(text, hook)) : text;
}
