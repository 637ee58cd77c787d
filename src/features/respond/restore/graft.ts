import { maxBy } from "es-toolkit";
import { getOrSet } from "../../../core/collections.js";
import type { ConfigNode } from "../../../read/config/tree.js";
import { SourceFile } from "../cut/source.js";

/** Each value with its keys. Later edits shift array positions, so an element goes by its name, if it has one. */
export function valuesOf({ text }: SourceFile, nodes: ConfigNode[]): string[] {
  const places = new Map<ConfigNode, string>();
  const raw = (node?: ConfigNode): string => (node?.scalar ? text.slice(node.scalar.start, node.scalar.end) : "");
  const stepTo = ({ key, keyPath, parent, children }: ConfigNode): string => {
    if (key) return keyPath.slice(parent?.keyPath.length).join("/");
    const name = children.find((child) => child.keyPath.at(-1) === "name" || child.keyPath.at(-1) === "id");
    return keyPath.length > 0 ? raw(name) : "";
  };
  const placeOf = (node: ConfigNode): string =>
    getOrSet(places, node, () => `${node.parent ? placeOf(node.parent) : ""}/${stepTo(node)}`);
  return nodes.filter(({ scalar }) => scalar).map((node) => `${placeOf(node)}=${raw(node)}`);
}

const family = (node: ConfigNode): ConfigNode[] => [node, ...node.children.flatMap(family)];

/** Puts a JSON node back by its keys, for a file that an agent has since written anew. */
export function graft(original: SourceFile, node: ConfigNode, now: SourceFile): SourceFile | undefined {
  const lineage: ConfigNode[] = [];
  for (let step: ConfigNode | undefined = node; step; step = step.parent) lineage.unshift(step);

  const counterpartOf = (step: ConfigNode, among: ConfigNode[]): ConfigNode | undefined => {
    if (step.key) return among.find(({ keyPath }) => keyPath.at(-1) === step.keyPath.at(-1));
    if (step === node) return undefined;
    if (step.keyPath.length === 0) return among[0];
    // An array element is the one that shares most values with what it was.
    const values = new Set(valuesOf(original, family(step)));
    const shared = (other: ConfigNode): number => valuesOf(now, family(other)).filter((one) => values.has(one)).length;
    const closest = maxBy(among, shared);
    return closest && shared(closest) > 0 ? closest : undefined;
  };

  let parent: ConfigNode | undefined;
  let siblings = now.outline!.roots;
  let depth = 0;
  for (; depth < lineage.length; depth++) {
    const match = counterpartOf(lineage[depth]!, siblings);
    if (!match) break;
    [parent, siblings] = [match, match.children];
  }
  const missing = lineage[depth];
  // The key is in use again, or the node's parent is gone.
  if (!missing || !parent || parent.scalar || now.text[parent.end - 1] !== (missing.key ? "}" : "]")) return undefined;
  if (lineage.slice(depth, -1).some((step) => !step.key)) return undefined;

  let piece = original.text.slice(node.start, node.end);
  for (const { key, end } of lineage.slice(depth, -1).toReversed()) {
    const close = original.text[end - 1];
    piece = `${original.text.slice(key!.start, key!.end)}: ${close === "}" ? "{" : "["}${piece}${close}`;
  }
  const last = siblings.at(-1);
  const at = last?.end ?? parent.end - 1;
  const gap = last ? `,${now.text.slice(now.text.slice(0, last.start).trimEnd().length, last.start)}` : "";
  const [head, tail] = [now.slice({ start: 0, end: at }), now.slice({ start: at, end: now.text.length })];
  return new SourceFile(now.path, now.framed([head, now.encode(gap + piece), tail]));
}
