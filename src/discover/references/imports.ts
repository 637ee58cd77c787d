// `@path` in prose. Agents take all up to the next space for the path, whatever its characters.
import type { FileReference } from "../types.js";

const AFTER_AN_AT = /(?<![\w@=/.\\-])@((?:\\ (?!@)|\S){1,1024})/g;
/** Markup or punctuation, where Markdown or the sentence may end the path. */
const MAY_END = /[#*_~`<\])"'\\.,;:!?]|[^ -~](?<=\w.)/gu;
const MOST_READINGS = 8;

/** The whole run, and its beginnings up to each mark from the last backwards. */
export function* wholeImports(line: string): Generator<FileReference> {
  for (const [, run] of line.matchAll(AFTER_AN_AT)) {
    const ends = Array.from(run!.matchAll(MAY_END), ({ index }) => index);
    const fragment = run!.search(/[#`<]|\]\(/);
    for (const end of [run!.length, fragment, ...ends.slice(-MOST_READINGS)]) {
      const isExtension = run![end] === "." && /\w/.test(run![end + 1] ?? "");
      if (end > 0 && !isExtension) yield { target: run!.slice(0, end), how: "import", isGuess: true };
    }
  }
}

const FENCE = /^( {0,3})(`{3,}(?!.*`)|~{3,})(.*)/;
const MAY_MATTER = /^\s*[<~]|```/;

/** `code`: every agent takes the line for code. `doubtful`: Markdown's rules and some agent's may differ on it. */
export type LineForm = "text" | "code" | "doubtful";

export function formsOf(lines: string[]): LineForm[] {
  const forms = lines.map((): LineForm => "text");
  let open: { at: number; indent: string; marks: string } | undefined;
  // Once readers disagree on one fence, they may on each later one.
  let isSure = true;
  lines.forEach((line, at) => {
    if (!open?.indent && !MAY_MATTER.test(line)) return;
    const [, indent = "", marks, rest = ""] = FENCE.exec(line) ?? [];
    if (!open) {
      if (marks) open = { at, indent, marks };
      else if (/^\s*<|```/.test(line)) isSure = false;
    } else if (marks?.startsWith(open.marks) && rest.trim() === "") {
      forms.fill(isSure && marks === open.marks && marks[0] === "`" ? "code" : "doubtful", open.at, at + 1);
      open = undefined;
    } else if (line.includes("```") || (line.trim() && !line.startsWith(open.indent))) isSure = false;
  });
  return open ? forms.fill("doubtful", open.at) : forms;
}
