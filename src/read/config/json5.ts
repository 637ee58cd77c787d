import { type MemberNode, parse, type ValueNode } from "@humanwhocodes/momoa";
import type { Range } from "../../core/ranges.js";
import { addNode, type ConfigNode, type KeyPath, type Scalar } from "./tree.js";

const rangeOf = ({ range }: { range?: [number, number] }): Range => ({ start: range![0], end: range![1] });

export function parseJson5(text: string, nodes?: ConfigNode[]): Scalar[] {
  const scalars: Scalar[] = [];
  const walk = (value: ValueNode, keyPath: KeyPath, parent?: ConfigNode, member?: MemberNode): void => {
    const { start, end } = rangeOf(member ?? value);
    const key = member && rangeOf(member.name);
    const node = addNode(nodes, { start, end, keyPath, key, parent, commas: true });
    if (value.type === "Array") value.elements.forEach((item, index) => walk(item.value, [...keyPath, index], node));
    else if (value.type === "Object") {
      for (const child of value.members) {
        walk(child.value, [...keyPath, "name" in child.name ? child.name.name : child.name.value], node, child);
      }
    } else node.scalar = rangeOf(value);
    if ("value" in value) scalars.push({ ...rangeOf(value), value: value.value, keyPath });
  };
  walk(parse(text, { mode: "json5", ranges: true }).body, []);
  return scalars;
}
