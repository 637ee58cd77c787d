// Works out text that code builds piece by piece, which is how a command is kept from a search.
import type { Effects } from "./effects.js";
import { anyOf, HOLE, joined, OR, type Value, withText } from "./values.js";

const MOST_REPLACED = 2000;
const LONGEST_PIECE = 200;
const TELLING_WORD = /\b(?:curl|wget|bash|chmod|eval|exec|system|import|subprocess|child_process|ssh|id_rsa)\b/g;

export const reversed = (effects: Effects, value: Value): Value =>
  value.text.includes(HOLE) ? value : effects.decode(value, [...value.text].reverse().join(""));

/** Whether a word that names a way to fetch or run is made of pieces. */
export function isSpliced(pieces: Value[]): boolean {
  if (pieces.length < 2 || pieces.some(({ text }) => text.length > LONGEST_PIECE)) return false;
  const words =
    pieces
      .map(({ text }) => text)
      .join("")
      .match(TELLING_WORD) ?? [];
  return words.some((word) => !pieces.some(({ text }) => text.includes(word)));
}

/** Nothing, if it is not such a method. */
export function callStringMethod(effects: Effects, method: string, receiver: Value, args: Value[]): Value | undefined {
  const [first, second] = args;
  switch (method) {
    case "join": {
      // JavaScript joins a list by a string, and Python a string by a list.
      const isList = receiver.items ?? (!first?.items && receiver.text.length >= (first?.text.length ?? 0));
      const [list, separator] = isList || !first ? [receiver, first] : [first, receiver];
      if (!list.items) return withText(list, list.text.replaceAll(OR, separator?.text.slice(0, 2) ?? ","));
      const whole = joined(list.items, separator?.text ?? ",");
      return separator?.text === "" && isSpliced(list.items) ? effects.marked(whole, "spliced") : whole;
    }
    case "reverse":
      return receiver.items ? { ...receiver, items: receiver.items.toReversed() } : reversed(effects, receiver);
    case "%":
    case "format": {
      const [template = receiver, ...values] =
        method === "%" ? [first, ...(second?.items ?? args.slice(1))] : [receiver, ...args];
      let next = 0;
      const text = template.text.replace(/%[sd]|\{\w{0,40}\}/g, () => values[next++]?.text ?? HOLE);
      return withText(anyOf([template, ...values]), text);
    }
    case "replace":
    case "replaceAll":
      if (!first?.text || !second || receiver.text.length + second.text.length > MOST_REPLACED) return undefined;
      return withText(
        anyOf([receiver, second]),
        receiver.text.split(first.text).join(second.text).slice(0, MOST_REPLACED),
      );
    case "encode":
    case "decode":
    case "toString":
    case "strip":
    case "trim":
    case "split":
      return receiver.name ? undefined : withText(receiver, receiver.text);
    default:
      return undefined;
  }
}
