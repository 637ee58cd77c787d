import { safeLine } from "../safe.js";

/** A word that no renderer reads as markup, a link, a mention or an emoji. */
const PLAIN_WORD = /^(?!-+$)[("']{0,2}(?:[\p{L}\p{M}\p{N}'-]*|[\d.,]{1,24}%?)[)"'.,;:?!]{0,3}$/u;

function fenceFor(text: string, shortest: number): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  return "`".repeat(Math.max(shortest, longest + 1));
}

function span(text: string): string {
  const fence = fenceFor(text, 1);
  const gap = fence.length > 1 ? " " : "";
  return fence + gap + (text || " ") + gap + fence;
}

export const code = (text: string): string => span(safeLine(text));

/** Backslashes do not stop GitHub from linking addresses and mentions, so each run of doubtful words becomes code. */
export function prose(text: string): string {
  const runs: { isPlain: boolean; words: string[] }[] = [];
  for (const word of safeLine(text).split(" ").filter(Boolean)) {
    const isPlain = PLAIN_WORD.test(word);
    if (runs.at(-1)?.isPlain !== isPlain) runs.push({ isPlain, words: [] });
    runs.at(-1)!.words.push(word);
  }
  const written = runs.map(({ isPlain, words }) => {
    const run = words.join(" ");
    const [, inside, punctuation] = /^(.+?)([).,;:]{0,3})$/.exec(run)!;
    return isPlain ? run : span(inside!) + punctuation;
  });
  // A number and a full stop would start a list.
  return written.join(" ").replace(/^(\d+)([.)])(?= |$)/, "$1\\$2");
}

/** A fenced block that its content cannot close. The lines must already be safe to print. */
export function block(lines: string[], language = "text"): string {
  const text = lines.join("\n");
  const fence = fenceFor(text, 3);
  return `${fence}${language}\n${text}\n${fence}`;
}
