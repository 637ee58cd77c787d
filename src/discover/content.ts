import { isUtf8 } from "node:buffer";
import { basename, sep } from "node:path";
import type { GapCause } from "../core/gaps.js";
import { decodeText, readableText, sentencesAmong } from "../core/text.js";

const endingIn = (extensions: string): RegExp => new RegExp(`\\.(?:${extensions.replaceAll(" ", "|")})$`, "i");

export const PROSE = endingIn("md mdx mdc markdown txt text rst adoc org prompt");
export const SHELL = endingIn("sh bash zsh fish ps1 bat cmd");
export const SCRIPT = endingIn("sh bash zsh fish ps1 psm1 bat cmd py js mjs cjs ts mts cts rb pl php lua applescript");
export const CONFIG = endingIn("json jsonc json5 jsonl yaml yml toml hook code-workspace");
export const MEDIA = endingIn(
  "png jpe?g gif webp avif heic ico icns bmp tiff? psd mp[34] m4[av] aac aiff? flac opus wav ogg avi mkv mov webm [ot]tf ttc eot woff2? pdf",
);

const CREDENTIAL_NAME =
  /^(?:\.env(?:\.(?!example$|sample$|template$|md$)[\w.-]+)?|[._]netrc|\.(?:npmrc|pypirc|pgpass|git-credentials)|id_(?:rsa|dsa|ecdsa|ed25519)|\.?credentials(?:\.json|\.toml)?|(?:auth|auth-profiles|oauth_creds|secrets|providers)\.json|.*\.(?:pem|key|p12|pfx|keystore|jks))$/i;
const CREDENTIAL_PLACE = /\/(?:\.ssh\/[^/]+|\.gnupg\/[^/]+|\.git\/config|\.kube\/config|\.docker\/config\.json)$/i;

export const slashed = (path: string): string => path.replaceAll(sep, "/");

export function holdsCredentials(path: string): boolean {
  const name = basename(path);
  return CREDENTIAL_NAME.test(name) || (CREDENTIAL_PLACE.test(slashed(path)) && !PROSE.test(name));
}

const promisesText = (path: string): boolean =>
  [PROSE, SCRIPT, CONFIG].some((names) => names.test(path)) ||
  /(?:rules(?:-[\w-]{1,64})?|\.[ct]sv|\.html?)$/i.test(path);

/** Compressed forms that have no reader here, by how they begin. */
const CLOSED_FORMATS = Object.entries({
  bzip2: /^425a683\d314159/,
  xz: /^fd377a585a00/,
  "7z": /^377abcaf271c/,
  RAR: /^526172211a07/,
  Zstandard: /^28b52ffd/,
  LZ4: /^04224d18/,
});

export function closedFormatOf(bytes: Buffer): string | undefined {
  const start = bytes.toString("hex", 0, 8);
  return CLOSED_FORMATS.find(([, mark]) => mark.test(start))?.[0];
}

/** The gap that such a file leaves when an agent is pointed at it. */
export function binaryCause(bytes: Buffer): GapCause {
  const format = closedFormatOf(bytes);
  const reason = format
    ? `it is packed with ${format}, which has no reader; unpack it, or use zip or gzip`
    : "an agent loads it, but it is binary; if it is text, save it as UTF-8";
  return { code: "unsupported", reason };
}

/** What can be read of a binary file. Pictures and fonts carry metadata that is no prose. */
export const wordsAmong = (name: string, bytes: Buffer): string =>
  MEDIA.test(name) ? sentencesAmong(bytes).join("\n") : readableText(bytes);

/** Readers look for the header in the first kilobyte. */
export function isPdf(name: string, bytes: Buffer): boolean {
  const at = bytes.subarray(0, 1024).indexOf("%PDF-");
  return at === 0 ? !promisesText(name) : at > 0 && /\.pdf$/i.test(name);
}

/** A catalog of translations is mostly words, yet no text. */
const GETTEXT_START = "de120495";

/** A name that promises text is believed, so stray bytes cannot hide a payload. A name that promises an image is not. */
export function isText(path: string, bytes: Buffer): boolean {
  if (promisesText(path)) return true;
  if (isPdf(path, bytes) || closedFormatOf(bytes) || bytes.toString("hex", 0, 4) === GETTEXT_START) return false;
  if (["#!", "\xff\xfe", "\xfe\xff"].includes(bytes.toString("latin1", 0, 2))) return true;
  const most = bytes.length / 25;
  let [nuls, controls] = [0, 0];
  for (let at = 0; at < bytes.length && controls <= most; at++) {
    if (bytes[at] === 0) nuls++;
    else if (bytes[at]! < 9 || (bytes[at]! > 13 && bytes[at]! < 27)) controls++;
  }
  const isQuiet = nuls + controls <= most;
  if (isQuiet && isUtf8(bytes)) return true;
  if (isQuiet && !MEDIA.test(path)) return nuls + controls === 0 || readableText(bytes) !== "";
  // NUL bytes are padding, or half of UTF-16, so they do not count against text.
  if (controls > (bytes.length - nuls) / 25 || isCompiled(path, bytes)) return false;
  return readableText(bytes).length > 0.8 * decodeText(bytes).replace(/\0+/g, "").length;
}

const ZIP_NAME = /\.(?:zip|skill|docx|docm|dotx|pptx|xlsx|odt|ods|odp|epub|jar|whl|pyz|mcpb|dxt)$/i;
const COMPILED_NAME = /\.(?:py[cod]|class|wasm|node|so|dylib|dll|exe|luac|jsc)$/i;
/** ELF, Windows, Mach-O, Java and WebAssembly. */
const COMPILED_START = /^(?:7f454c46|4d5a|feedfac[ef]|c[ef]faedfe|cafebabe|0061736d)/;

const SOURCES: [compiled: RegExp, extensions: string[]][] = [
  [/\.py[co]$/i, ["py"]],
  [/\.class$/i, ["java", "kt", "scala"]],
  [/\.luac$/i, ["lua"]],
  [/\.jsc$/i, ["js"]],
  [/$/, ["c", "cc", "cpp", "m", "rs", "go", "zig", "swift", "cs", "pyx", "wat"]],
];

export const isArchive = (name: string, bytes: Buffer): boolean => archiveFormatOf(name, bytes) !== undefined;

/** Goes by the content, unless the name promises text. */
export function archiveFormatOf(name: string, bytes: Buffer): "gzip" | "tar" | "zip" | undefined {
  if (promisesText(name)) return undefined;
  if (bytes[0] === 0x1f && bytes[1] === 0x8b) return "gzip";
  if (isTar(name, bytes)) return "tar";
  return isZip(name, bytes) ? "zip" : undefined;
}

/** The oldest form of tar has no mark, and shows only by its checksum field. */
const isTar = (name: string, bytes: Buffer): boolean =>
  /^ustar(?:\0| {2}\0)/.test(bytes.toString("latin1", 257, 265)) ||
  (/\.tar$/i.test(name) && /^[ 0-7]{6,7}\0/.test(bytes.toString("latin1", 148, 156)));

/** A zip file is read from its end, so it may begin with anything. */
function isZip(name: string, bytes: Buffer): boolean {
  if (!ZIP_NAME.test(name) && bytes.toString("latin1", 0, 4) !== "PK\x03\x04") return false;
  return (
    bytes.includes("PK\x05\x06", -65_557, "latin1") || (ZIP_NAME.test(name) && bytes.includes(0) && bytes[0] === 0x50)
  );
}

/** For a file that is not text. */
export const isCompiled = (name: string, bytes: Buffer): boolean => COMPILED_NAME.test(name) || startsCompiled(bytes);

export const startsCompiled = (bytes: Buffer): boolean => COMPILED_START.test(bytes.toString("hex", 0, 4));

/** Whether `tool.py` lies beside `tool.pyc` or `__pycache__/tool.cpython-312.pyc`, `tool.c` beside `tool`, and so on. */
export function hasSource(path: string, exists: (path: string) => boolean): boolean {
  const cut = Math.max(path.lastIndexOf("/"), path.lastIndexOf("\\")) + 1;
  const folder = path.slice(0, cut).replace(/__pycache__[\\/]$/, "");
  const stem = path.slice(cut).split(/[.$]/)[0];
  const [, extensions] = SOURCES.find(([compiled]) => compiled.test(path))!;
  return extensions.some((extension) => exists(`${folder}${stem}.${extension}`));
}
