import { createHash } from "node:crypto";
import { lstatSync } from "node:fs";
import { join } from "node:path";
import { sha256 } from "../../core/hash.js";
import type { Tree } from "../../discover/tree.js";

export type Scheme = "skills" | "git-tree" | "clawhub" | "openclaw";

interface Node {
  name: string;
  /** From the skill's folder, with `/`. */
  path: string;
  bytes?: Buffer;
  children?: Node[];
}

const byCodeUnit = (a: string, b: string): number => (a < b ? -1 : +(a > b));
const flatten = (nodes: Node[]): Node[] => nodes.flatMap((node) => [node, ...flatten(node.children ?? [])]);
const filesByLocale = (nodes: Node[]): Node[] =>
  flatten(nodes)
    .filter(({ bytes }) => bytes)
    .sort((a, b) => a.path.localeCompare(b.path));

function gitObject(type: string, content: Buffer): Buffer {
  return createHash("sha1").update(`${type} ${content.length}\0`).update(content).digest();
}

function gitTree(nodes: Node[], folder: string): Buffer {
  const sortName = ({ name, children }: Node): Buffer => Buffer.from(children ? `${name}/` : name);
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
const SCHEMES: Record<Scheme, { omits: RegExp; digest(nodes: Node[], folder: string): string }> = {
  skills: {
    omits: /(?:^|\/)(?:\.git|node_modules|__pycache__|__pypackages__)\//,
    digest: (nodes) =>
      filesByLocale(nodes)
        .reduce((hash, { path, bytes }) => hash.update(path).update(bytes!), createHash("sha256"))
        .digest("hex"),
  },
  "git-tree": {
    omits: /(?:^|\/)(?:\.git|node_modules|__pycache__|__pypackages__)\//,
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

export const isHashed = (scheme: Scheme, path: string): boolean => !SCHEMES[scheme].omits.test(path);

/** Whether a folder still has the recorded hash, as it stands or before a checkout turned its line endings to CRLF. */
export function hasHash(tree: Tree, folder: string, scheme: Scheme, expected: string): boolean {
  const walk = (inner: string): Node[] =>
    tree
      .list(join(folder, inner))
      .sort((a, b) => byCodeUnit(a.name, b.name))
      .flatMap(({ name, type }): Node[] => {
        const path = inner + name;
        if (type === "folder") return isHashed(scheme, `${path}/`) ? [{ name, path, children: walk(`${path}/`) }] : [];
        return type === "file" && isHashed(scheme, path) ? [{ name, path, bytes: tree.read(join(folder, path)) }] : [];
      });
  const nodes = walk("");
  const matches = (): boolean => SCHEMES[scheme].digest(nodes, folder) === expected;
  if (matches()) return true;
  for (const node of flatten(nodes)) {
    if (node.bytes?.includes(0) === false) {
      node.bytes = Buffer.from(node.bytes.toString("latin1").replaceAll("\r\n", "\n"), "latin1");
    }
  }
  return matches();
}
