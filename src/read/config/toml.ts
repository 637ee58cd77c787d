import { parseTOML, type AST } from "toml-eslint-parser";
import { refuseDeepNesting, type KeyPath, type Scalar } from "./scalar.js";

export function tomlScalars(text: string): Scalar[] {
  const scalars: Scalar[] = [];
  const walk = (node: AST.TOMLTable | AST.TOMLKeyValue | AST.TOMLContentNode, keyPath: KeyPath): void => {
    refuseDeepNesting(keyPath.length);
    switch (node.type) {
      case "TOMLTable":
        return node.body.forEach((entry) => walk(entry, node.resolvedKey));
      case "TOMLInlineTable":
        return node.body.forEach((entry) => walk(entry, keyPath));
      case "TOMLKeyValue":
        return walk(node.value, [...keyPath, ...node.key.keys.map((key) => ("name" in key ? key.name : key.value))]);
      case "TOMLArray":
        return node.elements.forEach((element, index) => walk(element, [...keyPath, index]));
      default: {
        const value = node.value instanceof Date ? text.slice(...node.range) : node.value;
        scalars.push({ value, start: node.range[0], end: node.range[1], keyPath });
      }
    }
  };
  parseTOML(text).body[0].body.forEach((node) => walk(node, []));
  return scalars;
}
