import type { Finding } from "../core/report.js";
import { safeBlock } from "./safe.js";

export interface ExcerptLine {
  /** Absent for a record, and wherever the number would be a guess. */
  number?: number;
  text: string;
  isPassage: boolean;
}

const linesOf = (text = ""): string[] => (text ? safeBlock(text).split("\n") : []);

/** The passage between the lines around it, masked and with invisible characters shown. */
export function excerptLines({ excerpt, context, startLine, endLine = startLine }: Finding): ExcerptLine[] {
  const before = linesOf(context?.before);
  const passage = linesOf(excerpt.replace(/\n$/, ""));
  const after = linesOf(context?.after);
  const numbered = (lines: string[], isPassage: boolean, first?: number, last = Infinity): ExcerptLine[] =>
    lines.map((text, index) => {
      const number = first === undefined ? 0 : first + index;
      return { text, isPassage, number: number >= 1 && number <= last ? number : undefined };
    });
  const lines = [
    ...numbered(before, false, startLine && startLine - before.length),
    ...numbered(passage, true, startLine, endLine),
    ...numbered(after, false, endLine && endLine + 1),
  ];
  const saysSomething = ({ text, isPassage }: ExcerptLine): boolean => isPassage || text.trim() !== "";
  return lines.slice(lines.findIndex(saysSomething), lines.findLastIndex(saysSomething) + 1);
}
