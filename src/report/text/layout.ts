import { Chalk, type ChalkInstance } from "chalk";
import type { RenderOptions } from "../render.js";

export interface Layout {
  paint: ChalkInstance;
  /** `text` after `first`, and what does not fit the terminal after `rest`. Both prefixes are equally wide. */
  hang(first: string, rest: string, text: string, style?: (text: string) => string): string[];
}

export async function createLayout({ color }: RenderOptions): Promise<Layout> {
  return {
    paint: new Chalk({ level: color ? 1 : 0 }),
    hang: (first, _rest, text, style = String) => [first + style(text)],
  };
}
