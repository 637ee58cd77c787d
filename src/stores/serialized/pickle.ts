// The `pickleparser` package calls what a pickle names, and a negative length makes it loop for ever.
import { MemsweepError } from "../../core/errors.js";
import { ByteReader } from "./bytes.js";

const byCode = (widths: Record<string, number>): Map<number, number> =>
  new Map(Object.entries(widths).map(([opcode, width]) => [opcode.charCodeAt(0), width]));

/** Floats, integers, None and booleans, by their width. */
const SCALARS = byCode({ G: 8, J: 4, K: 1, M: 2, N: 0, "\x88": 0, "\x89": 0 });
/** Text and bytes, by the width of their length. */
const STRINGS = byCode({ "\x8c": 1, X: 4, "\x8d": 8, U: 1, T: 4, C: 1, B: 4, "\x8e": 8, "\x96": 8 });
/** Tuples, lists and sets, by how many values they take. A call is a list of its callable and arguments. */
const LISTS = byCode({ ")": 0, "]": 0, "\x8f": 0, "\x85": 1, "\x86": 2, "\x87": 3, R: 2, "\x81": 2, "\x92": 3 });

/** A value can be used many times over, or hold itself. */
const MOST_EXPANSION = 16;

function parse(bytes: Buffer): unknown {
  const reader = new ByteReader(bytes);
  const stack: unknown[] = [];
  const marks: number[] = [];
  const memo = new Map<number, unknown>();
  const last = (count: number): unknown[] => stack.splice(stack.length - count);
  const marked = (): unknown[] => stack.splice(marks.pop() ?? 0);
  const add = (items: unknown[]): void => {
    const target = stack.at(-1) as unknown[] | Record<string, unknown>;
    if (Array.isArray(target)) for (const item of items) target.push(item);
    else {
      for (let at = 0; at < items.length; at += 2) {
        const key = items[at];
        target[typeof key === "string" ? key : `key${reader.at}.${at}`] =
          typeof key === "string" ? items[at + 1] : [key, items[at + 1]];
      }
    }
  };

  for (;;) {
    const code = reader.byte();
    const opcode = String.fromCharCode(code);
    if (SCALARS.has(code)) stack.push(void reader.skip(SCALARS.get(code)!));
    else if (STRINGS.has(code)) stack.push(reader.take(reader.littleEndian(STRINGS.get(code)!)).toString());
    else if (LISTS.has(code)) stack.push(last(LISTS.get(code)!));
    else if (opcode === ".") return stack.pop();
    else if (opcode === "\x80")
      reader.skip(1); // PROTO
    else if (opcode === "\x95")
      reader.skip(8); // FRAME
    else if (opcode === "(") marks.push(stack.length);
    else if (opcode === "}") stack.push(Object.create(null));
    else if (opcode === "\x94") memo.set(memo.size, stack.at(-1));
    else if ("qr".includes(opcode)) memo.set(reader.littleEndian(opcode === "q" ? 1 : 4), stack.at(-1));
    else if ("hj".includes(opcode)) stack.push(memo.get(reader.littleEndian(opcode === "h" ? 1 : 4)));
    else if ("ab".includes(opcode))
      add(last(1)); // APPEND, BUILD
    else if (opcode === "s")
      add(last(2)); // SETITEM
    else if ("eu\x90".includes(opcode))
      add(marked()); // APPENDS, SETITEMS, ADDITEMS
    else if ("t\x91".includes(opcode))
      stack.push(marked()); // TUPLE, FROZENSET
    else if (opcode === "c")
      stack.push(void [reader.line(), reader.line()]); // GLOBAL
    else if (opcode === "\x93")
      stack.push(void last(2)); // STACK_GLOBAL
    else if ("\x8a\x8b".includes(opcode))
      stack.push(void reader.skip(reader.littleEndian(code === 0x8a ? 1 : 4))); // LONG
    else throw new MemsweepError(`it has the opcode 0x${code.toString(16)}`);
  }
}

/**
 * The text in a pickle of protocol 2 to 5, as JSON. No name in it is looked up and nothing is called: an object is a list
 * that ends with its state, and numbers are left out. `pick` chooses a part. It throws if the pickle cannot be read.
 */
export function pickleAsJson(bytes: Buffer, pick = (whole: unknown): unknown => whole): string {
  let room = MOST_EXPANSION * bytes.length;
  return JSON.stringify(pick(parse(bytes)) ?? null, (key, value: unknown) => {
    room -= 1 + key.length + (typeof value === "string" ? value.length : 0);
    if (room < 0) throw new MemsweepError("it yields far more than it holds");
    return value;
  });
}
