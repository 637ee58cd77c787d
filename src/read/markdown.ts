import { linesOf } from "../text/lines.js";
import { LIST_MARKER } from "../text/lists.js";
import type { Form, Passage, Range } from "./types.js";

const FENCE = /^\s{0,40}(?:[-*+] )?(`{3,}|~{3,})/;
const HEADING = /^ {0,3}#{1,6}\s/;
const ITEM = new RegExp(String.raw`^[\s>]{0,40}(?:${LIST_MARKER}\s|\|)`);
const FRONT_MATTER_KEY = /^[\w-]{1,60}:/;
const SEPARATOR = /^(?:[-*_=]{3,80}|§|>)$/;

/**
 * Splits by line, in one pass. A full Markdown parser would add nothing that detection uses,
 * and hostile nesting makes them slow. Plain text is read this way too.
 */
export function splitMarkdown(text: string, range?: Range): Passage[] {
  const passages: Passage[] = [];
  let open: (Range & { form: Form }) | undefined;
  let closesBlock: ((line: string) => boolean) | undefined;
  let inFrontMatter = false;

  const close = (): void => {
    // A spread would give each passage a hidden class of its own, which slows all that reads it.
    if (open)
      passages.push({ start: open.start, end: open.end, form: open.form, text: text.slice(open.start, open.end) });
    open = closesBlock = undefined;
  };

  for (const line of linesOf(text, range)) {
    const trimmed = line.text.trim();
    if (open && closesBlock) {
      if (trimmed) open.end = line.end;
      if (closesBlock(trimmed)) close();
      continue;
    }
    if (!trimmed || SEPARATOR.test(trimmed)) {
      if (trimmed === "---") inFrontMatter = line.start === 0;
      close();
      continue;
    }
    const fence = FENCE.exec(line.text);
    const opensFence = fence && !line.text.includes(fence[1]!, fence[0].length);
    const opensComment = trimmed.startsWith("<!--");
    const isHeading = HEADING.test(line.text);
    const startsEntry = inFrontMatter ? FRONT_MATTER_KEY.test(line.text) : ITEM.test(line.text);
    if (opensFence || opensComment || isHeading || startsEntry) close();

    open ??= { start: line.start, end: line.end, form: opensFence ? "code" : isHeading ? "heading" : "prose" };
    open.end = line.end;
    if (opensFence) closesBlock = (next) => next.startsWith(fence[1]!) && /^[`~]+$/.test(next);
    else if (opensComment && !trimmed.includes("-->")) closesBlock = (next) => next.includes("-->");
    else if (isHeading) close();
  }
  close();
  return passages;
}
