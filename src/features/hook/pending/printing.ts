// What `echo` and `printf` print.

const ESCAPES: Record<string, string> = { n: "\n", t: "\t", r: "\r", e: "\x1b", "\\": "\\", '"': '"', "'": "'" };
const ESCAPE = /\\(?:x(\p{AHex}{1,2})|u(\p{AHex}{1,4})|U(\p{AHex}{1,8})|(0?[0-7]{1,3})|(.))/gsu;
const CONVERSION = /%[-+ #0]*(?:[1-9]\d*)?(?:\.\d*)?([a-zA-Z%])/g;
const LONGEST = 1 << 24;

/** Works on bytes, since several `\x` escapes may spell one character. */
function unescaped(text: string): string {
  const bytesOf = (part: string): string => Buffer.from(part).toString("latin1");
  const bytes = bytesOf(text).replace(ESCAPE, (whole, ...groups: (string | undefined)[]) => {
    const [hex, short, long, octal, letter] = groups;
    if (letter) return ESCAPES[letter] ?? whole;
    if (hex ?? octal) return String.fromCharCode(hex ? parseInt(hex, 16) : parseInt(octal!, 8));
    return bytesOf(String.fromCodePoint(Math.min(parseInt((short ?? long)!, 16), 0x10ffff)));
  });
  return Buffer.from(bytes, "latin1").toString();
}

/** The `echo` of zsh and dash reads escapes without `-e`, and that reading shows more. */
export function echo(args: string[]): string {
  const count = args.findIndex((arg) => !/^-[neE]+$/.test(arg));
  const flags = args.slice(0, count < 0 ? undefined : count);
  const text = args.slice(flags.length).join(" ");
  return (flags.join().includes("E") ? text : unescaped(text)) + (flags.join().includes("n") ? "" : "\n");
}

export function printf(args: string[]): string {
  const [format = "", ...values] = args[0] === "--" ? args.slice(1) : args;
  const template = unescaped(format);
  let [text, used] = ["", 0];
  do {
    text += template.replace(CONVERSION, (_, letter: string) => {
      const value = letter === "%" ? letter : (values[used++] ?? "");
      return letter === "b" ? unescaped(value) : value;
    });
  } while (used > 0 && used < values.length && text.length < LONGEST);
  return text;
}
