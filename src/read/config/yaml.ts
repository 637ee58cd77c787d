import { Composer, type CST, isMap, isScalar, isSeq, Lexer, Parser } from "yaml";
import { refuseDeepNesting, type KeyPath, type Scalar } from "./scalar.js";

/** Aliases are never expanded: each value is read once, where it is written. */
export function yamlScalars(text: string): Scalar[] {
  const scalars: Scalar[] = [];
  const walk = (node: unknown, keyPath: KeyPath): void => {
    refuseDeepNesting(keyPath.length);
    if (isMap(node))
      for (const { key, value } of node.items) walk(value, [...keyPath, isScalar(key) ? String(key.value) : ""]);
    else if (isSeq(node)) node.items.forEach((item, index) => walk(item, [...keyPath, index]));
    else if (isScalar(node) && node.range && ["string", "number", "boolean"].includes(typeof node.value)) {
      scalars.push({ value: node.value as Scalar["value"], start: node.range[0], end: node.range[1], keyPath });
    }
  };
  // The check for repeated keys takes quadratic time.
  for (const document of new Composer({ uniqueKeys: false }).compose(tokensOf(text))) {
    if (document.errors.length > 0) throw document.errors[0];
    walk(document.contents, []);
  }
  return scalars;
}

/** Depth is checked before composing, which recurses: the engine can abort when it compiles a pattern on a full stack. */
function* tokensOf(text: string): Generator<CST.Token> {
  const parser = new Parser();
  for (const lexeme of new Lexer().lex(text)) {
    for (const token of parser.next(lexeme)) {
      if (token.type === "error") throw new SyntaxError(token.message);
      yield token;
    }
    // Besides the collections, the stack holds the document and a scalar.
    refuseDeepNesting(parser.stack.length - 2);
  }
  yield* parser.end();
}
