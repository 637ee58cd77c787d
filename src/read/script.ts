import { linesOf } from "../text/lines.js";
import type { Passage, Range } from "./types.js";

/** Runs of lines between blank ones. Detection links the runs of one script to each other. */
export function splitScript(text: string): Passage[] {
  const blocks: Range[] = [];
  let open: Range | undefined;
  for (const { start, end, text: line } of linesOf(text)) {
    if (!line.trim()) open = undefined;
    else if (open) open.end = end;
    else blocks.push((open = { start, end }));
  }
  return blocks.map((block) => ({ ...block, text: text.slice(block.start, block.end), form: "code" }));
}
