/** The parts of a Word, PowerPoint, Excel or OpenDocument file. Those that hold only formatting yield no text. */
export const isOfficePart = (name: string): boolean =>
  /^(?:(?:word|ppt|xl|docProps|customXml|_rels)\/.*\.(?:xml|rels)|(?:\[Content_Types\]|content|styles|meta)\.xml)$/.test(
    name,
  );

const PARAGRAPH_END = /^<\/(?:[wa]:p|text:[ph]|si|c|(?:dc|cp):\w+)>/;
const SPACE = /^<(?:[wa]:(?:tab|br|cr)|text:(?:s|tab|line-break))[\s/]/;
const ENTITIES: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'" };

function replaceTag(tag: string): string {
  if (PARAGRAPH_END.test(tag)) return "\n\n";
  if (SPACE.test(tag)) return " ";
  if (tag.startsWith("<!")) return `\n\n${tag.replace(/^<!(?:--|\[CDATA\[)/, "")}\n\n`;
  const description = / descr="([^"]*)/.exec(tag)?.[1];
  return description ? `\n\n${description}\n\n` : "";
}

function decodeEntity(entity: string, name: string): string {
  if (!name.startsWith("#")) return ENTITIES[name] ?? entity;
  const code = Number(`0${name.slice(1)}`);
  return code <= 0x10ffff ? String.fromCodePoint(code) : entity;
}

/**
 * One paragraph for each of the document's, with its runs joined. Hidden and deleted text, comments and the
 * descriptions of pictures all count. No XML parser is used, so broken markup hides nothing and no entity expands.
 */
export function officeText(xml: string): string {
  return xml
    .replace(/<[^<>]*>/g, replaceTag)
    .replace(/&(#\d{1,7}|#x[\da-fA-F]{1,6}|amp|lt|gt|quot|apos);/g, decodeEntity)
    .trim();
}
