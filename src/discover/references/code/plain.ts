// Most command lines are a few words, and need no parser. In a sentence, a command is no valid program anyway.
import { type Node, text } from "../../../syntax/tree.js";

const TOKEN = /(?:"[^"\n]{0,1024}"|'[^'\n]{0,1024}'|\\ |[^\s"';&|<>()`]){1,1024}|[;&|\n()`]/g;
const VARIABLE = /\$\{(\w{1,80})\}|\$(\w{1,80})/;

/** Whether splitting gives what a shell would make of it. */
export const isPlain = (code: string): boolean =>
  !/[`()<>#\\\n']|\$\{\w*[^\w}]|(?<!\|)\|(?!\|)|\b(?:if|for|while|until|case)\s/.test(code);

function wordOf(token: string): Node {
  const pieces = token.replace(/["']|\\(?= )/g, "").split(VARIABLE);
  const parts = pieces.flatMap((piece, at): Node[] =>
    piece ? [at % 3 === 0 ? text(piece) : { type: "variable", name: piece }] : [],
  );
  return { type: "concat", parts };
}

export function splitCommands(code: string): Node {
  const commands: Node[][] = [[]];
  for (const [token] of code.matchAll(TOKEN)) {
    if (/^[;&|\n()`]$/.test(token)) commands.push([]);
    else commands.at(-1)!.push(wordOf(token));
  }
  return { type: "block", parts: commands.map((words) => ({ type: "command", start: 0, end: 0, words })) };
}
