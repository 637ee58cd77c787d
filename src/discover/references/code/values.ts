// Code is followed with strings for values. `${name}` stands for a piece that is not known, and keeps its last name.

/** The strings that an expression may give, and for a list also its items. */
export interface Value {
  options: string[];
  items?: Value[];
  /** For a command's output, the files that it may have been made from. */
  sources?: string[];
}

const MOST_OPTIONS = 16;
const LONGEST_JOINED = 8192;

export const known = (text: string): Value => ({ options: [text] });
export const unknown = (name = "?"): Value => known(`\${${name.replace(/\W/g, "?")}}`);
export const NONE: Value = { options: [] };
const UNKNOWN_PIECE = /\$\{[^{}/]{1,80}\}|\$\w{1,80}|%\w{1,80}%/g;

/** Whether any name in a path is known. */
export const namesSomething = (path: string): boolean => /[^./]/.test(path.replace(UNKNOWN_PIECE, ""));

/** The name of what is wholly unknown, such as `spawn` for `child_process.spawn`. */
export const nameOf = (option: string): string | undefined => /^\$\{([\w?]+)\}$/.exec(option)?.[1];

/** Begins a value that is a file's content, and is followed by the file's path. */
export const CONTENT = "\0";

export const anyOf = (values: Value[]): Value =>
  values.length === 1
    ? values[0]!
    : { options: [...new Set(values.flatMap(({ options }) => options))].slice(0, MOST_OPTIONS) };

export const listOf = (items: Value[]): Value => ({ options: anyOf(items).options, items });

export const mapped = ({ options }: Value, change: (option: string) => string): Value => ({
  options: options.map(change),
});

export function joined(values: Value[], separator = ""): Value {
  const [first = known(""), ...rest] = values.filter(({ options }) => options.length > 0);
  const options = rest.reduce(
    (heads, { options: tails }) =>
      heads
        .flatMap((head) => tails.map((tail) => (head.length > LONGEST_JOINED ? head : head + separator + tail)))
        .slice(0, MOST_OPTIONS),
    first.options,
  );
  return { options };
}

/** The command lines that these words may make: the first option of each, then the second of each, and so on. */
export function spellingsOf(values: Value[]): string[][] {
  const words = values
    .flatMap((value) => value.items ?? value)
    .filter(({ options }) => options.length > 0)
    // A default says more than the variable that may override it.
    .map(({ options }) => ({ options: options.every(nameOf) ? options : options.filter((option) => !nameOf(option)) }));
  const count = words.reduce((most, { options }) => Math.max(most, options.length), 0);
  return Array.from({ length: count }, (_, at) => words.map(({ options }) => options[at] ?? options[0]!));
}
