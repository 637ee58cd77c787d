import picomatch from "picomatch";
import { getOrSet } from "../core/collections.js";
import { expandFirstBraces, type Match } from "./patterns.js";

/** A name with a `*` in it. */
interface Wildcard {
  prefix: string;
  suffix: string;
  pattern?: RegExp;
  node: PatternNode;
}

const literal = (text: string): string => text.replace(/[^\w.-]/g, "\\$&");

const isAnyProgram = (name: string, rest: string | undefined, { kind }: Match): boolean =>
  (name === "*" || name === ".*") && (kind === "store" || /^(?:agent\/)?skills\/\*\*$/.test(rest ?? ""));

function fits(wildcard: Wildcard, name: string): boolean {
  const { prefix, suffix } = wildcard;
  // Nearly every name fails here, which saves compiling the pattern at start-up.
  if (!name.endsWith(suffix) || !name.startsWith(prefix)) return false;
  // Without the `s` flag, a name that starts with a line break would match nothing.
  const options = { dot: true, fastpaths: false, flags: "s" };
  return (wildcard.pattern ??= picomatch.makeRe(`${literal(prefix)}*${literal(suffix)}`, options)).test(name);
}

/**
 * Globs merged into a tree with one name at each step. A walk carries the nodes that its folder has reached, so a file
 * costs a look-up or two however many globs there are, and a folder that no glob leads into need not be entered.
 */
export class PatternNode {
  /** The globs that end here. */
  readonly matches: Match[] = [];
  /** The first agent whose glob passes through here, which makes `.claude` Claude Code's and not Cursor's. */
  owner?: string;
  /** Reached only by a wildcard for any program's folder, so nothing says that the folder is an agent's. */
  isGuess?: boolean;
  /** Whether any glob goes on from here. */
  leadsOn = false;
  private readonly names = new Map<string, PatternNode>();
  private readonly wildcards: Wildcard[] = [];
  /** What follows `**`. That node is its own `deep`. */
  private deep?: PatternNode;
  /** The rests of globs. They become branches only when a walk gets here, since most agents' folders are absent. */
  private readonly pending: [glob: string, match: Match, hasBraces: boolean][] = [];

  /** `hasBraces` is for our own globs only, since a few braces can stand for any number of names. */
  add(glob: string, match: Match, hasBraces = false): this {
    this.pending.push([glob, match, hasBraces]);
    this.leadsOn = true;
    return this;
  }

  /** The nodes that a name leads to. It must be spelt as the globs were. */
  static step(nodes: readonly PatternNode[], name: string): PatternNode[] {
    const reached: PatternNode[] = [];
    for (const node of nodes) {
      node.follow(name, reached);
      if (node.deep && node.deep !== node) node.deep.follow(name, reached);
      if (node.deep && !reached.includes(node.deep)) reached.push(node.deep);
    }
    return reached;
  }

  private follow(name: string, reached: PatternNode[]): void {
    if (this.pending.length > 0) this.branch();
    const named = this.names.get(name);
    if (named && !reached.includes(named)) reached.push(named);
    for (const wildcard of this.wildcards) {
      if (fits(wildcard, name) && !reached.includes(wildcard.node)) reached.push(wildcard.node);
    }
  }

  private branch(): void {
    for (const entry of this.pending.splice(0)) this.addFirstName(...entry);
  }

  private addFirstName(glob: string, match: Match, hasBraces: boolean): void {
    if (glob === "**") glob = "**/*";
    const end = glob.indexOf("/");
    const [name, rest] = end < 0 ? [glob] : [glob.slice(0, end), glob.slice(end + 1)];
    if (hasBraces && name.includes("{")) {
      for (const choice of expandFirstBraces(glob)) this.addFirstName(choice, match, true);
      return;
    }
    const child = this.childFor(name);
    child.owner ??= match.agents[0];
    child.isGuess = (child.isGuess ?? true) && isAnyProgram(name, rest, match);
    if (rest === undefined) child.matches.push(match);
    else child.add(rest, match, hasBraces);
  }

  private childFor(name: string): PatternNode {
    if (name === "**") {
      this.deep ??= new PatternNode();
      return (this.deep.deep = this.deep);
    }
    if (!name.includes("*")) return getOrSet(this.names, name, () => new PatternNode());
    // A glob may come from a hostile setting, and each further `*` multiplies picomatch's backtracking by the name's
    // length. So all from the first `*` to the last counts as one, which can only match more.
    const [prefix, suffix] = [name.slice(0, name.indexOf("*")), name.slice(name.lastIndexOf("*") + 1)];
    let wildcard = this.wildcards.find((known) => known.prefix === prefix && known.suffix === suffix);
    if (!wildcard) this.wildcards.push((wildcard = { prefix, suffix, node: new PatternNode() }));
    return wildcard.node;
  }
}
