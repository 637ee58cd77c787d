import { type MemberNode, parse, type ValueNode } from "@humanwhocodes/momoa";
import type { Range } from "../types.js";
import { type KeyPath, refuseDeepNesting, type Scalar } from "./scalar.js";

export const parseJson5 = (text: string): ValueNode => parse(text, { mode: "json5", ranges: true }).body;

export const rangeOf = ({ range }: { range?: [number, number] }): Range => ({ start: range![0], end: range![1] });

/** The values in an object or array, each with its name or index, and with its member if it has a key. */
export function childrenOf(node: ValueNode): [string | number, ValueNode, MemberNode?][] | undefined {
  if (node.type === "Array") return node.elements.map(({ value }, index) => [index, value]);
  if (node.type !== "Object") return undefined;
  return node.members.map((member) => [
    "name" in member.name ? member.name.name : member.name.value,
    member.value,
    member,
  ]);
}

export function json5Scalars(text: string): Scalar[] {
  const scalars: Scalar[] = [];
  const walk = (node: ValueNode, keyPath: KeyPath): void => {
    refuseDeepNesting(keyPath.length);
    if ("value" in node) scalars.push({ ...rangeOf(node), value: node.value, keyPath });
    for (const [name, child] of childrenOf(node) ?? []) walk(child, [...keyPath, name]);
  };
  walk(parseJson5(text), []);
  return scalars;
}
