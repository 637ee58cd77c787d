// The plain ways in which PowerShell writes a string to a file. Anything else is checked once the command has run.
import { homedir } from "node:os";
import { resolve } from "node:path";
import { expandHome } from "../places.js";
import { type Changes, isKnown, UNKNOWN } from "./changes.js";

const TOKEN =
  /@'\r?\n(?:[^]*?\n'@|[^]*)|@"\r?\n(?:[^]*?\n"@|[^]*)|'(?:[^']|'')*'?|"(?:[^"`]|`[^]|"")*"?|#.*|`\r?\n|[\d*]?>>?|&&|[;|\n=,]|[^\s;|=,>'"]+/g;
const ESCAPES: Record<string, string> = { n: "\n", r: "\r", t: "\t", 0: "\0" };
const SWITCH = /^-(?:append|force|nonewline|noclobber|passthru)$/i;
const MOST_EXPANDED = 1 << 20;
const MOST_TOKENS = 10_000;

function splitAt(tokens: string[], separator: RegExp): string[][] {
  const groups: string[][] = [[]];
  for (const token of tokens) {
    if (separator.test(token)) groups.push([]);
    else groups.at(-1)!.push(token);
  }
  return groups;
}

export function applyPowerShell(command: string, cwd: string, changes: Changes): void {
  const variables = new Map(["home", "env:home", "env:userprofile"].map((name) => [name, homedir()]));
  let room = MOST_EXPANDED;
  const expand = (text: string): string =>
    text.replace(/`([^])|\$((?:env:)?\w+)/gi, (_, escaped?: string, name?: string) => {
      if (escaped) return ESCAPES[escaped] ?? escaped;
      const value = name!.toLowerCase() === "pwd" ? cwd : (variables.get(name!.toLowerCase()) ?? UNKNOWN);
      return (room -= value.length) > 0 ? value : UNKNOWN;
    });
  const valueOf = (token: string): string => {
    if (/^@['"]/.test(token)) return (token[1] === "'" ? String : expand)(token.slice(2, -3).trim());
    if (token.startsWith("'")) return token.slice(1, -1).replaceAll("''", "'");
    if (token.startsWith('"')) return expand(token.slice(1, -1).replaceAll('""', '"'));
    return token.startsWith("(") ? UNKNOWN : expand(token);
  };
  const pathOf = (name: string): string => resolve(cwd, expandHome(name.replaceAll("\\", "/")));
  const write = (name: string | undefined, text: string, appends: boolean): void => {
    if (name && isKnown(pathOf(name))) changes[appends ? "append" : "write"](pathOf(name), [`${text}\n`]);
  };

  /** Gives what it prints. */
  function run(input: string, words: string[]): string {
    const isValue = /^(?:@?['"]|\$)/.test(words[0] ?? "");
    const [first = "", ...tokens] = isValue ? ["echo", ...words] : words;
    const named = new Map<string, string>();
    const operands: string[] = [];
    for (let at = 0; at < tokens.length; at++) {
      const token = tokens[at]!;
      const isName = /^(?:-[a-z]+|[\d*]?>>?)$/i.test(token);
      if (isName && !SWITCH.test(token)) at++;
      let value = valueOf(tokens[at] ?? "");
      // Each item of a list becomes a line.
      for (; tokens[at + 1] === ","; at += 2) value += `\n${valueOf(tokens[at + 2] ?? "")}`;
      if (isName) named.set(token.toLowerCase().replace(/^-(?:literal|file)path$/, "-path"), value);
      else operands.push(value);
    }
    const name = first.toLowerCase();
    const path = (): string | undefined => named.get("-path") ?? operands.shift();
    let printed = UNKNOWN;
    if (/^(?:echo|write|write-output)$/.test(name)) printed = named.get("-inputobject") ?? operands.join("\n");
    else if (/^(?:cd|sl|set-location)$/.test(name)) cwd = pathOf(path() ?? "~");
    else if (name === "out-file") write(path(), named.get("-inputobject") ?? input, named.has("-append"));
    else if (/^(?:ac|(?:add|set)-content)$/.test(name))
      write(path(), named.get("-value") ?? operands[0] ?? input, name.startsWith("a"));
    write(named.get(">") ?? named.get(">>"), printed, named.has(">>"));
    return printed;
  }

  const tokens = (command.match(TOKEN) ?? []).slice(0, MOST_TOKENS).filter((token) => !/^(?:#|`\r?\n)/.test(token));
  for (const statement of splitAt(tokens, /^(?:[;\n]|&&)$/)) {
    const isAssignment = statement[1] === "=";
    const printed = splitAt(statement.slice(isAssignment ? 2 : 0), /^\|$/).reduce(run, UNKNOWN);
    if (isAssignment) variables.set(statement[0]!.slice(1).toLowerCase(), printed);
  }
}
