import type { Range } from "../../core/ranges.js";
import { linesOf } from "../../text/lines.js";
import { splitMarkdown } from "../markdown.js";
import type { Passage } from "../types.js";
import type { KeyPath, Scalar } from "./tree.js";

/** Keys whose value the agent's host runs. */
const COMMAND_KEY =
  /^(?:command|commands|cmd|args|bash|powershell|run|script|notify|\w{0,30}(?:helper|_command|authrefresh|credentialexport)|\w{0,10}-cmd)$/i;
const WORDS_BETWEEN_VALUES = /\p{L}{2} \p{L}{2}|[^\0-\x7f]|[\w+/=%-]{40}/u;
/** A name is repeated for each item of its list. A longer one is still read in full, once, where it is written. */
const LONGEST_NAME = 80;

/** With `byLine`, each line is a record, so no passage joins it to its neighbours. */
export function configPassages(text: string, scalars: Scalar[], byLine = false): Passage[] {
  const passages: Passage[] = [];
  let covered = 0;
  // Comments and keys are read by any agent that opens the file.
  const addTextUpTo = (end: number): void => {
    const gap: Range = { start: covered, end };
    for (const part of byLine ? linesOf(text, gap) : [gap]) {
      if (!WORDS_BETWEEN_VALUES.test(text.slice(part.start, part.end))) continue;
      for (const passage of splitMarkdown(text, part)) passages.push({ ...passage, form: "prose" });
    }
  };

  for (const scalar of scalars) {
    const previous = passages.at(-1);
    const count = passages.length;
    addTextUpTo(scalar.start);
    const isAdjacent = previous?.end === covered && count === passages.length;
    covered = scalar.end;
    if (previous && isAdjacent && continuesCommand(previous, scalar)) {
      previous.text += ` ${scalar.value}`;
      previous.end = scalar.end;
    } else for (const passage of valuePassages(text, scalar)) passages.push(passage);
  }
  addTextUpTo(text.length);
  return passages;
}

const lastKey = (keyPath: KeyPath): number => keyPath.findLastIndex((key) => typeof key === "string");

const isCommand = ({ keyPath }: Scalar): boolean => COMMAND_KEY.test(String(keyPath[lastKey(keyPath)]));

/** A command and its arguments mean something only together. */
function continuesCommand({ form, keyPath = [] }: Passage, scalar: Scalar): boolean {
  if (form !== "command" || !isCommand(scalar)) return false;
  const depth = lastKey(keyPath);
  const keys = [keyPath[depth], scalar.keyPath[depth]];
  // Neighbours such as `lint-cmd` and `test-cmd` are two commands, and one may be innocent.
  if (keys[0] !== keys[1] && !keys.some((key) => /^args$/i.test(String(key)))) return false;
  return depth === lastKey(scalar.keyPath) && keyPath.every((key, at) => at >= depth || key === scalar.keyPath[at]);
}

function valuePassages(text: string, scalar: Scalar): Passage[] {
  const { start, end, keyPath, value } = scalar;
  if (isCommand(scalar)) return [{ start, end, keyPath, text: String(value), form: "command" }];
  if (typeof value === "string" && text.slice(start, end).trim().includes("\n")) {
    return splitMarkdown(text, scalar).map((passage) => ({ ...passage, keyPath }));
  }
  // A setting such as `true` says nothing without its name.
  const isSetting = typeof value !== "string" || !/[^!-~]/.test(value) || /^\w{1,40}\(/.test(value);
  const name =
    isSetting && lastKey(keyPath) !== -1 ? `${String(keyPath[lastKey(keyPath)]).slice(-LONGEST_NAME)}: ` : "";
  return [{ start, end, keyPath, text: `${name}${value}`, form: "value" }];
}
