// Takes our hooks out of a settings file's text. It works on the syntax tree, so comments and repeated names are kept.
// Unlike a quarantine's cut, it takes the space that installing added too, so that the file gets its old bytes back.
import { parse } from "jsonc-parser";
import { overlapping, type Range, without } from "../../core/ranges.js";
import { parseJson } from "../../read/config/json.js";
import { commaAfter, commentsOf, type ConfigNode, type ConfigTree, parseTree } from "../../read/config/tree.js";
import { isOurs } from "./entries.js";

export const settingsTree = (text: string): ConfigTree | undefined => parseTree("json", parseJson, text);

/** An object's members: all, or each one with this name. */
export const membersOf = (node: ConfigNode | undefined, name?: string): ConfigNode[] =>
  (node?.children ?? []).filter(({ key, keyPath }) => key && (name === undefined || keyPath.at(-1) === name));

const itemsOf = ({ children }: ConfigNode): ConfigNode[] => children.filter(({ key }) => !key);

/** Also those that Claude Code does not see, behind a later member of the same name. */
export const ownHookNodes = (text: string, tree = settingsTree(text)): ConfigNode[] =>
  membersOf(tree?.roots[0], "hooks")
    .flatMap((table) => membersOf(table).flatMap(itemsOf))
    .flatMap((group) => [group, ...membersOf(group, "hooks").flatMap(itemsOf)])
    .filter(({ start, end }) => isOurs(parse(text.slice(start, end))));

const hasComment = (text: string, tree: ConfigTree, around: Range, except: Range[]): boolean =>
  without(around, except).some((range) => overlapping(commentsOf(text, tree), range).length > 0);

/** The node that holds this one, if it would be left with nothing: no other member, and no comment. */
function emptiedAround(text: string, tree: ConfigTree, node: ConfigNode): ConfigNode | undefined {
  const holder = node.parent!;
  // A group is of no use without its hooks, whatever else it holds.
  if (!holder.parent || (holder.children.length > 1 && holder.key)) return undefined;
  if (hasComment(text, tree, holder, holder.children)) return undefined;
  const isGroupsList = holder.key && holder.parent.parent && !holder.parent.key;
  return isGroupsList ? emptiedAround(text, tree, holder) : holder;
}

/** Cuts a node out with one comma, and with it whatever it would leave empty. */
function cut(text: string, tree: ConfigTree, node: ConfigNode): string {
  const outer = emptiedAround(text, tree, node);
  if (outer) return cut(text, tree, outer);
  const drop = (from: number, to: number, whole = text): string => whole.slice(0, from) + whole.slice(to);
  const holder = node.parent!;
  const at = holder.children.indexOf(node);
  const [previous, next] = [holder.children[at - 1], holder.children[at + 1]];
  const start = next ? node.start : text.slice(0, previous?.end ?? node.start).trimEnd().length;
  const end = next?.start ?? (previous ? node.end : holder.end - 1);
  if (!hasComment(text, tree, next || previous ? { start, end } : holder, [node])) return drop(start, end);

  const following = commaAfter(text, tree, node);
  if (following !== undefined) return drop(node.start, node.end, drop(following, following + 1));
  const preceding = previous && commaAfter(text, tree, previous);
  const rest = drop(node.start, node.end);
  return preceding === undefined ? rest : drop(preceding, preceding + 1, rest);
}

export function withoutOwnHooks(text: string): string {
  const tree = settingsTree(text);
  const hook = ownHookNodes(text, tree).at(-1);
  return hook ? withoutOwnHooks(cut(text, tree!, hook)) : text;
}
