import { deflateSync } from "node:zlib";
import { Header } from "tar/header";
import { memsweep, project } from "../../support/project.js";

export const SKILL = ".claude/skills/s";
type Files = Record<string, string | Uint8Array>;

export const skillWith = (body: string, files: Files) =>
  project(
    Object.fromEntries(
      Object.entries({ "SKILL.md": body, ...files }).map(([name, data]) => [`${SKILL}/${name}`, data]),
    ),
  );

export const scanOf = (root: string, ...args: string[]) =>
  memsweep(root, ["scan", "--no-model", "--format", "json", ...args]).json();

export function tar(files: Files) {
  const blocks = Object.entries(files).flatMap(([path, data]) => {
    const [head, body] = [Buffer.alloc(512), Buffer.from(data)];
    new Header({ path, size: body.length, type: "File", mode: 0o644 }).encode(head);
    return [head, body, Buffer.alloc(-body.length & 511)];
  });
  return Buffer.concat([...blocks, Buffer.alloc(1024)]);
}

const LATIN_FONT = "/Subtype/Type1/BaseFont/Helvetica";
/** Not embedded, so its characters are known only through Adobe's tables. */
const KOREAN_FONT =
  "/Subtype/Type0/BaseFont/HYSMyeongJo-Medium/Encoding/UniKS-UCS2-H/DescendantFonts[<</Type/Font/Subtype/CIDFontType0" +
  "/BaseFont/HYSMyeongJo-Medium/CIDSystemInfo<</Registry(Adobe)/Ordering(Korea1)/Supplement 1>>" +
  "/FontDescriptor<</Type/FontDescriptor/FontName/HYSMyeongJo-Medium/Flags 6>>>>]";

/** One page, whose content is the deflated `stream`. */
export const pdfOf = (stream: Buffer, { font = LATIN_FONT, trailer = "" } = {}) =>
  Buffer.concat([
    Buffer.from(
      "%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj\n" +
        `3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents 4 0 R/Resources<</Font<</F<</Type/Font${font}>>>>>>>>endobj\n` +
        `4 0 obj<</Filter/FlateDecode/Length ${stream.length}>>stream\n`,
    ),
    stream,
    Buffer.from(`\nendstream endobj\ntrailer<</Root 1 0 R${trailer}>>\n%%EOF\n`),
  ]);

export function pdf(text: string, { x = 50, trailer = "" } = {}) {
  const isKorean = /[가-힣]/.test(text);
  const hex = (isKorean ? Buffer.from(text, "utf16le").swap16() : Buffer.from(text)).toString("hex");
  const stream = deflateSync(`BT /F 12 Tf ${x} 700 Td <${hex}> Tj ET`);
  return pdfOf(stream, { font: isKorean ? KOREAN_FONT : LATIN_FONT, trailer });
}

/** Bytes with no text in them, the same in every run. */
export const noise = (length: number) => Buffer.from(Array.from({ length }, (_, at) => (at * 73 + (at >> 3)) % 256));
