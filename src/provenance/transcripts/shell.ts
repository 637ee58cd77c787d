// Reads a command that an agent ran. It knows the usual ways to write a file, and runs nothing.
import { attempt, dropWhile } from "es-toolkit";
import { parseShell } from "../../syntax/shell.js";
import type { Node } from "../../syntax/tree.js";

/** Commands that pass text to each other through pipes and redirections. */
export interface Statement {
  /** The words of each. */
  commands: string[][];
  /** Here-documents. */
  given: string[];
  /** The files after `<`. */
  read: string[];
  /** The files after `>`. */
  written: string[];
}

const LONGEST = 2 ** 18;
const MOST_STATEMENTS = 200;
const WRAPPERS = /^(?:sudo|env|command|time)$/;
const SHELLS = /^(?:(?:ba|z|da)?sh|pwsh|powershell)$/;

export const programOf = (words: string[]): string =>
  (words[0] ?? "")
    .split(/[\\/]/)
    .at(-1)!
    .toLowerCase()
    .replace(/\.exe$/, "");

/** The command in `sudo -u kim env A=1 COMMAND`. */
function unwrapped(words: string[]): string[] {
  if (!WRAPPERS.test(programOf(words))) return words;
  const isWrapping = (word: string, at: number): boolean =>
    /^-|^\w+=/.test(word) || WRAPPERS.test(programOf([word])) || /^-[ug]$/.test(words[at - 1] ?? "");
  return dropWhile(words, isWrapping);
}

/** The script in `bash -lc SCRIPT`. */
const innerScript = (words: string[]): string | undefined =>
  SHELLS.test(programOf(words)) && /^-(?:[a-z]{0,8}c|command)$/i.test(words.at(-2) ?? "") ? words.at(-1) : undefined;

export const scriptOf = (words: string[]): string =>
  words.map((word) => `'${word.replaceAll("'", "'\\''")}'`).join(" ");

/** In the order in which they run. There are none for a script that cannot be parsed. */
export function statementsOf(script: string): Statement[] {
  const statements: Statement[] = [];
  const variables = new Map([["PWD", "."]]);
  /** Variables, and shells within shells, could multiply the work. */
  let room = 16 * LONGEST;

  function valueOf(node: Node): string {
    if (node.type === "text") return node.text;
    if (node.type === "concat") return node.parts.map(valueOf).join("");
    if (node.type === "variable") {
      const value = variables.get(node.name) ?? `$${node.name}`;
      return (room -= value.length) > 0 ? value : "";
    }
    // As in "$(cat <<EOF …)".
    const inner = fill(node);
    return [...inner.commands.flatMap((words) => words.slice(1)), ...inner.given].join("\n");
  }

  function fill(node: Node, into: Statement = { commands: [], given: [], read: [], written: [] }): Statement {
    if (node.type === "command") {
      into.commands.push(unwrapped(node.words.map(valueOf)));
    } else if (node.type === "redirect") {
      fill(node.body, into);
      ({ "<<": into.given, "<": into.read, ">": into.written })[node.operator].push(valueOf(node.target));
    } else if ("parts" in node) for (const part of node.parts) fill(part, into);
    return into;
  }

  function walk(node: Node): void {
    if (node.type === "assign") {
      for (const target of node.targets) if (target.type === "name") variables.set(target.name, valueOf(node.value));
    } else if (node.type !== "pipe" && "parts" in node) node.parts.forEach(walk);
    else {
      const statement = fill(node);
      const inner = innerScript(statement.commands[0] ?? []);
      if (inner !== undefined && (room -= inner.length + LONGEST / 16) > 0) walk(parseShell(inner).body);
      else statements.push(statement);
    }
  }

  if (script.length <= LONGEST) attempt(() => walk(parseShell(script).body));
  return statements.slice(0, MOST_STATEMENTS);
}
