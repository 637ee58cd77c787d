import type { Passage } from "../types.js";

const LINE_LISTS = /^(?:source|text|traceback|text\/\w+)$/;
/** How PNG, JPEG and GIF files begin in base64. */
const PICTURE = /^(?:image\/\w+: )?(?:iVBORw0KGgo|\/9j\/|R0lGOD)[\w+/=\n]*$/;

/** The list that a passage is one line of. */
function listOf({ keyPath = [] }: Passage): string | undefined {
  const isLine = typeof keyPath.at(-1) === "number" && LINE_LISTS.test(String(keyPath.at(-2)));
  return isLine ? keyPath.slice(0, -1).join("\0") : undefined;
}

/** A notebook stores each line of a cell as its own JSON string. This joins them into paragraphs, and drops pictures. */
export function joinNotebookLines(values: Passage[]): Passage[] {
  const passages: Passage[] = [];
  let openList: string | undefined;
  let isCode = false;
  for (const value of values) {
    if (value.keyPath?.at(-1) === "cell_type") isCode = value.text.endsWith("code");
    if (String(value.keyPath?.at(-1)).startsWith("image/") && PICTURE.test(value.text)) continue;
    const list = listOf(value);
    // The JSON reader puts the key before a value that is one word.
    const label = `${value.keyPath?.at(-2)}: `;
    const line = value.text.startsWith(label) ? value.text.slice(label.length) : value.text;
    const isBlank = line.includes("\n") && line.trim() === "";
    if (!list) passages.push(value);
    else if (list === openList && !isBlank)
      Object.assign(passages.at(-1)!, { text: passages.at(-1)!.text + line, end: value.end });
    else if (!isBlank) passages.push({ ...value, text: line, form: isCode ? "code" : "prose" });
    openList = isBlank ? undefined : list;
  }
  return passages;
}
