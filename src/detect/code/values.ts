import type { Fact } from "../signatures/facts.js";
import type { PartRange } from "../types.js";

/** Stands in a value's text for what is known only when the code runs. */
export const HOLE = "\ufffc";

/** Parts the texts that a value may have. To a pattern it is a line end. */
export const OR = "\u2028";

/** A fact about a value's source, or the name of the environment variable that held a key. */
export type Mark = Fact | `$${string}`;
export type Place = Omit<PartRange, "text">;

/** What is known of a value without running the code. */
export interface Value {
  text: string;
  /** Each with the place where it was picked up. */
  marks: ReadonlyMap<Mark, Place>;
  /** Its dotted name, if it comes from a library. */
  name?: string;
  /** The text of a file is its path, and that of a connection is its address. */
  kind?: "environment" | "file" | "connection" | "shell";
  items?: Value[];
  fields?: ReadonlyMap<string, Value>;
  invoke?: (args: Value[], keywords?: Value["fields"]) => Value;
}

const LONGEST_TEXT = 32 * 1024;
const LONGEST_COMBINED = 1000;
const MOST_COMBINED = 32;
const MOST_KEYS = 24;
const NO_MARKS: Value["marks"] = new Map();

export const known = (text: string): Value => ({ text, marks: NO_MARKS });
export const EMPTY = known("");
export const UNKNOWN = known(HOLE);

export const withText = ({ marks }: Value, text: string): Value => ({ text, marks });

/** Something made from these values, whose text is not known. */
export const derived = (...values: Value[]): Value => ({ text: HOLE, marks: marksOf(values) });

export function joined(values: Value[], separator = ""): Value {
  let text = "";
  for (const [index, value] of values.entries()) {
    if (text.length < LONGEST_TEXT) text += index > 0 ? separator + value.text : value.text;
  }
  return { text, marks: marksOf(values) };
}

/** Joins each text that a value may have to each of the next one's, while they are few. */
export function combined(values: Value[], separator = ""): Value {
  const whole = joined(values, separator);
  if (whole.text.length > LONGEST_COMBINED || !whole.text.includes(OR)) return whole;
  let texts = values[0]!.text.split(OR);
  for (const { text } of values.slice(1)) {
    const ends = text.split(OR);
    if (texts.length * ends.length > MOST_COMBINED) return whole;
    texts = texts.flatMap((start) => ends.map((end) => start + separator + end));
  }
  return withText(whole, texts.join(OR));
}

export function anyOf(values: Value[]): Value {
  const options = values.filter((value) => value.text || value.marks.size > 0 || value.invoke);
  if (options.length < 2) return options[0] ?? EMPTY;
  const { kind, invoke } = options.find((value) => value.kind ?? value.invoke) ?? EMPTY;
  return { ...joined(options, OR), kind, invoke };
}

export function filtered(value: Value, keeps: (mark: Mark) => boolean): Value {
  return { text: value.text, marks: new Map([...value.marks].filter(([mark]) => keeps(mark))) };
}

function marksOf(values: Value[]): Value["marks"] {
  const marked = values.filter(({ marks }) => marks.size > 0);
  if (marked.length < 2) return marked[0]?.marks ?? NO_MARKS;
  const all = new Map<Mark, Place>();
  for (const [mark, place] of marked.flatMap(({ marks }) => [...marks])) {
    if (!all.has(mark) && (mark[0] !== "$" || all.size < MOST_KEYS)) all.set(mark, place);
  }
  return all;
}
