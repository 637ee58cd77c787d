import { stripVTControlCharacters } from "node:util";
import { Chalk, type ChalkInstance } from "chalk";
import { defuseLogCommands } from "../../core/escape.js";
import type { RenderOptions } from "../options.js";

export interface Layout {
  paint: ChalkInstance;
  /** Wraps `text` with a hanging indent: `first` prefixes the first line, and the equally wide `rest` the others. */
  hang(first: string, rest: string, text: string, style?: (text: string) => string): string[];
}

const NARROWEST = 20;

/** `mayWrap` is false where loading the tables of character widths would only slow a short report down. */
export async function createLayout({ color, columns = 0 }: RenderOptions, mayWrap: boolean): Promise<Layout> {
  const wrap = columns && mayWrap ? (await import("wrap-ansi")).default : undefined;

  function rows(text: string, width: number): string[] {
    // No character takes more than two columns.
    if (!wrap || width < NARROWEST || text.length * 2 <= width) return [text];
    const indent = " ".repeat(Math.min(Math.max(text.search(/[^ ]/), 0), width >> 1));
    const wrapped = defuseLogCommands(wrap(text, width - indent.length, { hard: true }));
    return wrapped.split("\n").map((row) => indent + row);
  }

  return {
    paint: new Chalk({ level: color ? 1 : 0 }),
    hang: (first, rest, text, style = String) =>
      rows(text, columns - stripVTControlCharacters(rest).length).map(
        (row, index) => (index ? rest : first) + style(row),
      ),
  };
}
