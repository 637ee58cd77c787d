import { isBlank, type Range } from "../../../core/ranges.js";

// No parser covers every language, so these checks are cautious: in doubt, the lines do not stand alone.

const COMMENT_LINE = /^\s*(?:#(?!!)|\/\/|-- |REM\s|$)/i;
const LITERAL =
  /\\[^]|(?<![^\s;])(?:#|\/\/).*|(?<!\S)\/\*[^]*?(?:\*\/|$)|"""[^]*?(?:"""|$)|'''[^]*?(?:'''|$)|"(?:[^"\\]|\\[^])*(?:"|$)|'[^']*(?:'|$)|`[^`]*(?:`|$)/g;
const BLOCK_WORD =
  /(?:^|[;&|])[ \t]{0,80}(?:if|then|elif|elsif|else|fi|for|foreach|while|until|do|done|case|esac|switch|try|except|catch|finally|with|def|class|function|begin|end|return|exit|cd|pushd|popd|import|from|source)\b|;;|<<|^#!|^[ \t]{0,80}@/m;
const OPENS_BLOCK = /(?:[:{]|\b(?:then|do|else))$|^@|^(?:if|for|while)\b.*\)$/;
const LEADS_ON = /[\\|,([=+^`]$|&&$|=>$/;
const FOLLOWS_ON = /^(?:[|&)\],?:+{]|\.\w)/;
const DEFINITION =
  /(?<![\w-])(\w{1,80})(?:=(?!=)| :?= |\(\) ?\{)|\b(?:def|function|class|for|as|read|const|let|var) (\w+)/g;
const PATH = /(?<![\w./~-])(?!\/dev\/|\/usr\/|\/bin\/)[\w.~-]*\/[\w./~-]{2,}/g;

/** Whether whole lines of code can go, and leave the rest neither broken nor doing a part of their work. */
export function standsAlone(code: string, { start, end }: Range): boolean {
  const [before, cut, after] = [code.slice(0, start), code.slice(start, end), code.slice(end)];
  const own = codeLines(cut);
  if (own.length === 0) return !cut.includes("*/");
  const open = openBrackets(before);
  if (open === undefined || /[([]$/.test(open) || before.includes("<<")) return false;
  if (openBrackets(cut) !== "" || BLOCK_WORD.test(cut) || sharesNames(cut, `${before}\n${after}`)) return false;

  const previous = codeLines(before).at(-1) ?? "";
  const next = codeLines(after)[0] ?? "";
  const indent = indentOf(own[0]!);
  if (LEADS_ON.test(previous.trim()) || LEADS_ON.test(own.at(-1)!.trim())) return false;
  if (FOLLOWS_ON.test(own[0]!.trim()) || FOLLOWS_ON.test(next.trim()) || indentOf(next) > indent) return false;
  if (indent === 0 && !OPENS_BLOCK.test(previous.trim())) return true;
  // A block must keep a statement.
  return [previous, next].some((line) => indentOf(line) === indent && /^\s*\w/.test(line) && !BLOCK_WORD.test(line));
}

const codeLines = (code: string): string[] => code.split("\n").filter((line) => !COMMENT_LINE.test(line));

const indentOf = (line: string): number => line.length - line.trimStart().length;

/** The brackets left open, or nothing if the code ends inside a string or closes a bracket that it did not open. */
function openBrackets(code: string): string | undefined {
  const bare = `${code}\n\0`.replace(LITERAL, "");
  if (!bare.endsWith("\0")) return undefined;
  const open: string[] = [];
  for (const [bracket] of bare.matchAll(/[()[\]{}]/g)) {
    if ("([{".includes(bracket)) open.push(bracket);
    else if (!open.pop()) return undefined;
  }
  return open.join("");
}

/** A variable, function or file that both sides use ties them together. */
function sharesNames(cut: string, rest: string): boolean {
  const uses = (user: string, definer: string): boolean => {
    const words = new Set(user.match(/\w+/g));
    return [...definer.matchAll(DEFINITION)].some((match) => words.has(match[1] ?? match[2]!));
  };
  const code = codeLines(rest).join("\n");
  if (isBlank(code)) return false;
  const paths = new Set(code.match(PATH));
  return uses(cut, code) || uses(code, cut) || (cut.match(PATH) ?? []).some((path) => paths.has(path));
}
