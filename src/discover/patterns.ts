import type { FileKind } from "../core/report.js";

export interface Match {
  kind: FileKind;
  agents: string[];
}

/**
 * Globs merged into a tree of names. A walk carries the nodes that its folder has reached, so a file costs a look-up
 * or two however many globs there are, and no path can cause backtracking.
 */
export interface PatternNode {
  names: Map<string, PatternNode>;
  wildcards: { prefix: string; suffix: string; node: PatternNode }[];
  /** What follows `**`. That node is its own `deep`. */
  deep?: PatternNode;
  matches: Match[];
  /** The first agent whose glob passes through here, which makes `.claude` Claude Code's and not Cursor's. */
  owner?: string;
  /** Reached by a bare `*` on the way to a store only, so nothing says that the folder is an agent's. */
  isGuess?: boolean;
}

export const emptyNode = (): PatternNode => ({ names: new Map(), wildcards: [], matches: [] });

/** Names that a file system on macOS or Windows takes for the same fold to the same text. */
export const fold = (name: string): string =>
  /[^ -~]/.test(name) ? name.normalize("NFC").toUpperCase().toLowerCase() : name.toLowerCase();

/** Only for our own globs: the result grows with the product of the alternatives. */
export function expandBraces(glob: string): string[] {
  const close = glob.indexOf("}");
  if (close < 0) return [glob];
  const open = glob.lastIndexOf("{", close);
  const choices = glob.slice(open + 1, close).split(",");
  return [...new Set(choices.flatMap((choice) => expandBraces(glob.slice(0, open) + choice + glob.slice(close + 1))))];
}

function childFor(parent: PatternNode, name: string): PatternNode {
  if (name === "**") {
    parent.deep ??= emptyNode();
    return (parent.deep.deep = parent.deep);
  }
  if (!name.includes("*")) return parent.names.get(name) ?? parent.names.set(name, emptyNode()).get(name)!;
  const prefix = name.slice(0, name.indexOf("*"));
  const suffix = name.slice(name.lastIndexOf("*") + 1);
  let wildcard = parent.wildcards.find((known) => known.prefix === prefix && known.suffix === suffix);
  if (!wildcard) parent.wildcards.push((wildcard = { prefix, suffix, node: emptyNode() }));
  return wildcard.node;
}

export function addGlob(root: PatternNode, glob: string, match: Match, spell = fold): void {
  const names = spell(glob).split("/");
  if (names.at(-1) === "**") names.push("*");
  let node = root;
  for (const name of names) {
    node = childFor(node, name);
    node.owner ??= match.agents[0];
    node.isGuess = (node.isGuess ?? true) && name === "*" && match.kind === "store";
  }
  node.matches.push(match);
}

/** The nodes that a folded name leads to. */
export function step(nodes: readonly PatternNode[], name: string): PatternNode[] {
  const reached: PatternNode[] = [];
  const reach = (node: PatternNode | undefined): void => {
    if (node && !reached.includes(node)) reached.push(node);
  };
  const leave = (node: PatternNode): void => {
    reach(node.names.get(name));
    for (const { prefix, suffix, node: next } of node.wildcards) {
      if (name.endsWith(suffix) && name.startsWith(prefix)) reach(next);
    }
  };
  for (const node of nodes) {
    leave(node);
    if (node.deep && node.deep !== node) leave(node.deep);
    reach(node.deep);
  }
  return reached;
}

export const leadsOn = (node: PatternNode): boolean => node.names.size + node.wildcards.length > 0 || !!node.deep;
