import { type AST, parseTOML } from "toml-eslint-parser";
import { addNode, type ConfigNode, type Scalar } from "./tree.js";

export function parseToml(text: string, nodes?: ConfigNode[]): Scalar[] {
  const scalars: Scalar[] = [];
  const walk = (item: AST.TOMLTable | AST.TOMLKeyValue | AST.TOMLContentNode, parent: ConfigNode, at: number): void => {
    const isTable = item.type === "TOMLTable";
    const names = "key" in item ? item.key.keys.map((key) => ("name" in key ? key.name : key.value)) : [at];
    const keyPath = isTable ? item.resolvedKey : [...parent.keyPath, ...names];
    const key = "key" in item ? { start: item.key.range[0], end: item.key.range[1] } : undefined;
    const [start, end] = item.range;
    const node = addNode(nodes, { start, end, keyPath, key, parent, commas: !isTable });
    const content = item.type === "TOMLKeyValue" ? item.value : item;
    if (content.type === "TOMLValue") {
      node.scalar = { start: content.range[0], end: content.range[1] };
      const value = content.value instanceof Date ? text.slice(...content.range) : content.value;
      scalars.push({ value, ...node.scalar, keyPath });
    } else
      (content.type === "TOMLArray" ? content.elements : content.body).forEach((child, at) => walk(child, node, at));
  };
  const root = addNode(nodes, { start: 0, end: text.length, keyPath: [] });
  parseTOML(text).body[0].body.forEach((item, at) => walk(item, root, at));
  return scalars;
}
