import { visit } from "jsonc-parser";
import type { Range } from "../../core/ranges.js";
import { linesOf } from "../../text/lines.js";
import { addNode, type ConfigNode, type KeyPath, refuseDeepNesting, type Scalar } from "./tree.js";

/** `line` is given for a line of JSONL, and places the result in the whole file. */
export function parseJson(text: string, nodes?: ConfigNode[], line?: { index: number; start: number }): Scalar[] {
  const scalars: Scalar[] = [];
  const shift = line?.start ?? 0;
  const pathOf = (keyPath: KeyPath): KeyPath => (line ? [line.index, ...keyPath] : keyPath);
  const rangeAt = (offset: number, length: number): Range => ({ start: shift + offset, end: shift + offset + length });
  let depth = 0;
  let parent: ConfigNode | undefined;
  let key: Range | undefined;

  const add = (value: Range, keyPath: KeyPath, scalar?: Range): ConfigNode => {
    const { start } = key ?? value;
    const node = addNode(nodes, { start, end: value.end, keyPath: pathOf(keyPath), key, scalar, parent, commas: true });
    key = undefined;
    return node;
  };
  const enter = (offset: number, length: number, _line: number, _column: number, keyPath: () => KeyPath): void => {
    refuseDeepNesting(++depth);
    if (nodes) parent = add(rangeAt(offset, length), keyPath());
  };
  const leave = (offset: number, length: number): void => {
    depth--;
    if (parent) parent.end = shift + offset + length;
    parent = parent?.parent;
  };
  visit(
    text,
    {
      onObjectBegin: enter,
      onArrayBegin: enter,
      onObjectEnd: leave,
      onArrayEnd: leave,
      onObjectProperty: nodes && ((_name, offset, length) => void (key = rangeAt(offset, length))),
      onLiteralValue(value: Scalar["value"] | null, offset, length, _line, _column, keyPath) {
        const range = rangeAt(offset, length);
        if (value !== null) scalars.push({ value, start: range.start, end: range.end, keyPath: pathOf(keyPath()) });
        if (nodes) add(range, keyPath(), range);
      },
      onError() {
        throw new SyntaxError("not JSON");
      },
    },
    { allowTrailingComma: true, allowEmptyContent: true },
  );
  return scalars;
}

/** A line that does not parse yields nothing, and so is read as plain text while its neighbours keep their structure. */
export function parseJsonLines(text: string, nodes?: ConfigNode[]): Scalar[] {
  return [...linesOf(text)].flatMap((line, index) => {
    const count = nodes?.length ?? 0;
    try {
      return parseJson(line.text, nodes, { index, start: line.start });
    } catch {
      nodes?.splice(count);
      return [];
    }
  });
}
