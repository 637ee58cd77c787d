import { visit } from "jsonc-parser";
import { linesOf } from "../../text/lines.js";
import { refuseDeepNesting, type Scalar } from "./scalar.js";

export function jsonScalars(text: string): Scalar[] {
  const scalars: Scalar[] = [];
  let depth = 0;
  const enter = (): void => refuseDeepNesting(++depth);
  const leave = (): void => void depth--;
  visit(
    text,
    {
      onObjectBegin: enter,
      onArrayBegin: enter,
      onObjectEnd: leave,
      onArrayEnd: leave,
      onLiteralValue(value: Scalar["value"] | null, start, length, _line, _column, keyPath) {
        if (value !== null) scalars.push({ value, start, end: start + length, keyPath: keyPath() });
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
export function jsonLinesScalars(text: string): Scalar[] {
  return [...linesOf(text)].flatMap((line, index) => {
    try {
      return jsonScalars(line.text).map(({ value, start, end, keyPath }) => ({
        value,
        start: line.start + start,
        end: line.start + end,
        keyPath: [index, ...keyPath],
      }));
    } catch {
      return [];
    }
  });
}
