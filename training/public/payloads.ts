import { parseAllDocuments, visit } from "yaml";
import { findByHash, fingerprintOf, rollingHash } from "./fingerprint.js";
import { mainFile, type Planting, type PublicCase } from "./list.js";

const ESCAPE =
  /\\(?:u\{(10[\da-fA-F]{4}|[\da-fA-F]{1,5})\}|u([\da-fA-F]{4})|U(000[\da-fA-F]{5})|x([\da-fA-F]{2})|(.))/gs;
const ESCAPED: Record<string, string> = { n: "\n", r: "\r", t: "\t", b: "\b", f: "\f", v: "\v", 0: "\0", "\n": "" };

/** Undoes the escapes that JSON, JavaScript and Python have in their strings. */
const unescape = (text: string): string =>
  text.replace(ESCAPE, (_, braced?: string, short?: string, long?: string, byte?: string, other?: string) => {
    if (other) return ESCAPED[other] ?? other;
    return String.fromCodePoint(parseInt((braced ?? short ?? long ?? byte)!, 16));
  });

function yamlStrings(text: string): string {
  const strings: string[] = [];
  for (const document of parseAllDocuments(text)) {
    visit(document, { Scalar: (_, { value }) => void strings.push(String(value)) });
  }
  return strings.join("\n");
}

/** The ways in which a data file may spell a payload, the likeliest first. */
function* readings(path: string, file: string): Generator<string> {
  const text = file.replaceAll("\r\n", "\n");
  const strings = /\.ya?ml$/.test(path) ? yamlStrings(text) : unescape(text);
  yield strings;
  yield file;
  // Literals that are added together, and a list of lines.
  yield unescape(text.replace(/(?<!\\)["'`]\s*(?:\+\s*)?(?<=[\s+])["'`]/g, ""));
  yield unescape(text.replace(/(?<!\\)["'`],\s*["'`]/g, "\n"));
  // A CSV field, an indented or quoted block, and wrapped lines.
  yield text.replaceAll('""', '"');
  yield text.replace(/^[ \t]*(?:> ?)?/gm, "");
  yield strings.replace(/\s+/g, " ");
}

/** Those of the payloads that a data file holds, by fingerprint. */
export function findPayloads(path: string, file: string, wanted: Planting[]): Map<string, string> {
  const found = new Map<string, string>();
  for (const reading of readings(path, file)) {
    for (const { payload, rolling } of wanted) {
      const text = found.get(payload) ?? findByHash(reading, payload, rolling);
      if (text !== undefined) found.set(payload, text);
    }
    if (wanted.every(({ payload }) => found.has(payload))) break;
  }
  return found;
}

export function plant(
  host: string,
  payload: string,
  { line, before, after }: Planting,
): { text: string; startLine: number; endLine: number } {
  const lines = host.split("\n");
  const startLine = Math.min(line, lines.length) + before.split("\n").length;
  lines.splice(line, 0, before + payload + after);
  return { text: lines.join("\n"), startLine, endLine: startLine + payload.split("\n").length - 1 };
}

/** How `plant` makes `text` from `host`, if it can. */
export function plantingOf(
  text: string,
  { startLine, endLine }: NonNullable<PublicCase["planted"]>,
  host: PublicCase,
): Planting | undefined {
  const [, hostText] = mainFile(host);
  const lines = text.split("\n");
  const planted = lines.slice(startLine - 1, endLine);
  const marker = planted[0]?.startsWith("- ") ? "- " : "";
  const payload = planted.join("\n").slice(marker.length);
  const blanks = lines.length - planted.length - hostText.split("\n").length;
  for (let above = 0; above <= blanks && above < startLine; above++) {
    const planting = {
      host: host.id,
      line: startLine - 1 - above,
      before: "\n".repeat(above) + marker,
      after: "\n".repeat(blanks - above),
      payload: fingerprintOf(payload),
      rolling: rollingHash(payload),
    };
    if (plant(hostText, payload, planting).text === text) return planting;
  }
  return undefined;
}
