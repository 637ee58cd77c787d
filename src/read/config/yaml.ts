import { Composer, type CST, isAlias, isCollection, isNode, isPair, isScalar, Lexer, Parser } from "yaml";
import { addNode, type ConfigNode, refuseDeepNesting, type Scalar } from "./tree.js";

/** Aliases are never expanded: each value is read once, where it is written. */
export function parseYaml(text: string, nodes?: ConfigNode[]): Scalar[] {
  const scalars: Scalar[] = [];
  const anchors = new Map<string, ConfigNode>();
  const fill = (node: ConfigNode, content: unknown): void => {
    if (!isNode(content)) return;
    if (nodes && isAlias(content)) {
      // A scan can still read such a file, but an edit must not make one.
      if (!anchors.has(content.source)) throw new SyntaxError("an alias without its anchor");
      (anchors.get(content.source)!.aliases ??= []).push(node);
    } else if (content.anchor) anchors.set(content.anchor, node);

    const [start, valueEnd] = content.range!;
    const end = start + text.slice(start, valueEnd).trimEnd().length;
    if (isCollection(content)) {
      node.commas = content.flow;
      const tokens = (content.srcToken as CST.BlockSequence | undefined)?.items ?? [];
      const dashes = tokens.flatMap((item) => item.start.filter((token) => token.type === "seq-item-ind"));
      content.items.forEach((item, index) => {
        const head = isPair(item) ? item.key : item;
        if (!isNode(head)) return;
        const [from, to] = head.range!;
        const keyPath = [...node.keyPath, isPair(item) ? String(isScalar(head) ? head.value : "") : index];
        const key = isPair(item) ? { start: from, end: to } : undefined;
        const child = { start: dashes[index]?.offset ?? from, end: key?.end ?? from, keyPath, key, parent: node };
        fill(addNode(nodes, child), isPair(item) ? item.value : item);
      });
    } else node.scalar = { start, end };
    if (isScalar(content) && ["string", "number", "boolean"].includes(typeof content.value)) {
      scalars.push({ value: content.value as Scalar["value"], start, end: valueEnd, keyPath: node.keyPath });
    }
    node.end = Math.max(node.end, node.commas ? end : (node.children.at(-1)?.end ?? end));
  };
  // The check for repeated keys takes quadratic time.
  for (const document of new Composer({ uniqueKeys: false, keepSourceTokens: !!nodes }).compose(tokensOf(text))) {
    if (document.errors[0]) throw document.errors[0];
    const start = document.contents?.range[0] ?? 0;
    fill(addNode(nodes, { start, end: start, keyPath: [] }), document.contents);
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
