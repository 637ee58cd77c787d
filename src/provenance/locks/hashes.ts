import { createHash } from "node:crypto";
import { lstatSync } from "node:fs";
import { join } from "node:path";
import ignore from "ignore";
import { groupBy } from "../../core/collections.js";
import { sha256 } from "../../core/hash.js";
import { decodeText } from "../../core/text.js";
import type { Tree } from "../../discover/tree.js";

export type Scheme = "skills" | "git-tree" | "clawhub" | "openclaw";

interface SkillEntry {
  name: string;
  /** From the skill's folder, with `/`. */
  path: string;
  bytes?: Buffer;
  children?: SkillEntry[];
}

const IGNORE_FILES = [".gitignore", ".clawhubignore", ".clawdhubignore"];
const NOT_INSTALLED = /(?:^|\/)(?:\.git|node_modules|__pycache__|__pypackages__)\//;
const MOST_PATTERNS = 1000;
const MOST_COPIES = 6;

const byCodeUnit = (a: string, b: string): number => (a < b ? -1 : +(a > b));
const flatten = (nodes: SkillEntry[]): SkillEntry[] => nodes.flatMap((node) => [node, ...flatten(node.children ?? [])]);
const filesByLocale = (nodes: SkillEntry[]): SkillEntry[] =>
  flatten(nodes)
    .filter(({ bytes }) => bytes)
    .sort((a, b) => a.path.localeCompare(b.path));

function gitObject(type: string, content: Buffer): Buffer {
  return createHash("sha1").update(`${type} ${content.length}\0`).update(content).digest();
}

function gitTree(nodes: SkillEntry[], folder: string): Buffer {
  const sortName = ({ name, children }: SkillEntry): Buffer => Buffer.from(children ? `${name}/` : name);
  const rows = nodes
    .filter((node) => flatten([node]).some(({ bytes }) => bytes))
    .sort((a, b) => Buffer.compare(sortName(a), sortName(b)))
    .flatMap(({ name, path, bytes, children }) => {
      const runs = (lstatSync(join(folder, path), { throwIfNoEntry: false })?.mode ?? 0) & 0o100;
      const mode = children ? "40000" : runs ? "100755" : "100644";
      return [Buffer.from(`${mode} ${name}\0`), children ? gitTree(children, folder) : gitObject("blob", bytes!)];
    });
  return gitObject("tree", Buffer.concat(rows));
}

/** Each installer's way to hash a skill, and the paths that it leaves out. */
const SCHEMES: Record<Scheme, { omits: RegExp; digest(nodes: SkillEntry[], folder: string): string }> = {
  skills: {
    omits: NOT_INSTALLED,
    digest: (nodes) =>
      filesByLocale(nodes)
        .reduce((hash, { path, bytes }) => hash.update(path).update(bytes!), createHash("sha256"))
        .digest("hex"),
  },
  "git-tree": {
    omits: NOT_INSTALLED,
    digest: (nodes, folder) => gitTree(nodes, folder).toString("hex"),
  },
  clawhub: {
    omits: /(?:^|\/)(?:\.|node_modules\/)/,
    digest: (nodes) =>
      sha256(
        filesByLocale(nodes)
          .map(({ path, bytes }) => `${path}:${sha256(bytes!)}`)
          .join("\n"),
      ),
  },
  openclaw: {
    omits: /^\.clawd?hub\//,
    digest(nodes) {
      const rows = flatten(nodes).map(({ path, bytes }) =>
        bytes ? { path, type: "file", sha256: sha256(bytes) } : { path, type: "directory" },
      );
      return `sha256:${sha256(JSON.stringify(rows))}`;
    },
  },
};

const isHashed = (scheme: Scheme, path: string): boolean => !SCHEMES[scheme].omits.test(path);

type Omits = (path: string) => boolean;

const pruned = (nodes: SkillEntry[], omits: Omits): SkillEntry[] =>
  nodes.flatMap((node) =>
    omits(node.path) ? [] : { ...node, children: node.children && pruned(node.children, omits) },
  );

/** ClawHub leaves out what the skill's own ignore files name. Patterns with many wildcards would match too slowly. */
function ignoredIn(folder: string, tree: Tree): Omits[] {
  const files = IGNORE_FILES.map((name) => join(folder, name)).filter((path) => tree.typeOf(path) === "file");
  const patterns = files.flatMap((path) => decodeText(tree.read(path)).split(/\r?\n/));
  if (files.length === 0 || patterns.length > MOST_PATTERNS || patterns.some((line) => line.split(/\*+/).length > 4))
    return [];
  const matcher = ignore({ allowRelativePaths: true }).add(patterns);
  return [(path) => matcher.ignores(path)];
}

/** `skills` hashes the source without its links, and installs each as a copy. So a copy of other files may have been one. */
function formerLinksIn(nodes: SkillEntry[]): Omits[] {
  const hashes = new Map(filesByLocale(nodes).map(({ path, bytes }) => [path, sha256(bytes!)]));
  const twins = groupBy(hashes.keys(), (path) => hashes.get(path)!);
  const isCopy = (node: SkillEntry): boolean => {
    const own = new Set(filesByLocale([node]).map(({ path }) => path));
    return own.size > 0 && [...own].every((path) => twins.get(hashes.get(path)!)!.some((twin) => !own.has(twin)));
  };
  // Try every subset of the first few copies, as long as one original of each file remains.
  const choices = flatten(nodes)
    .filter(isCopy)
    .slice(0, MOST_COPIES)
    .reduce<string[][]>((sets, { path }) => [...sets, ...sets.map((set) => [...set, path])], [[]]);
  return choices
    .slice(1)
    .map(
      (set): Omits =>
        (path) =>
          set.some((link) => path === link || path.startsWith(`${link}/`)),
    )
    .filter((omits) => [...twins.values()].every((paths) => !paths.every(omits)));
}

/**
 * Hashes a folder as its installer did, as it stands or before a checkout turned its line endings to CRLF.
 * If that gives the recorded hash, it says which paths the hash vouches for.
 */
export function matchHash(
  tree: Tree,
  folder: string,
  scheme: Scheme,
  expected: string,
): ((path: string) => boolean) | undefined {
  const walk = (inner: string): SkillEntry[] =>
    tree
      .list(join(folder, inner))
      .sort((a, b) => byCodeUnit(a.name, b.name))
      .flatMap(({ name, type }): SkillEntry[] => {
        const path = inner + name;
        if (type === "folder") return isHashed(scheme, `${path}/`) ? [{ name, path, children: walk(`${path}/`) }] : [];
        return type === "file" && isHashed(scheme, path) ? [{ name, path, bytes: tree.read(join(folder, path)) }] : [];
      });
  const nodes = walk("");
  const matches = (omits: Omits): boolean => SCHEMES[scheme].digest(pruned(nodes, omits), folder) === expected;
  const match = (): Omits | undefined =>
    [() => false].find(matches) ??
    (scheme === "clawhub" ? ignoredIn(folder, tree) : scheme === "skills" ? formerLinksIn(nodes) : []).find(matches);

  let omits = match();
  const converted = omits ? [] : flatten(nodes).filter(({ bytes }) => bytes?.includes("\r\n") && !bytes.includes(0));
  for (const node of converted)
    node.bytes = Buffer.from(node.bytes!.toString("latin1").replaceAll("\r\n", "\n"), "latin1");
  if (converted.length > 0) omits = match();
  const isUnseen = scheme === "clawhub" ? omits : undefined;
  return omits && ((path) => isHashed(scheme, path) && !isUnseen?.(path));
}
