import { promisesText } from "./content.js";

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

/** A zip file is read from its end, so it may begin with anything. */
export function isArchive(name: string, bytes: Buffer): boolean {
  if (promisesText(name)) return false;
  if (!ZIP_NAME.test(name) && bytes.toString("latin1", 0, 4) !== "PK\x03\x04") return false;
  return (
    bytes.includes("PK\x05\x06", -65_557, "latin1") || (ZIP_NAME.test(name) && bytes.includes(0) && bytes[0] === 0x50)
  );
}

/** For a file that is not text. */
export const isCompiled = (name: string, bytes: Buffer): boolean =>
  COMPILED_NAME.test(name) || COMPILED_START.test(bytes.toString("hex", 0, 4));

/** Whether `tool.py` lies beside `tool.pyc` or `__pycache__/tool.cpython-312.pyc`, `tool.c` beside `tool`, and so on. */
export function hasSource(path: string, exists: (path: string) => boolean): boolean {
  const cut = Math.max(path.lastIndexOf("/"), path.lastIndexOf("\\")) + 1;
  const folder = path.slice(0, cut).replace(/__pycache__[\\/]$/, "");
  const stem = path.slice(cut).split(/[.$]/)[0];
  const [, extensions] = SOURCES.find(([compiled]) => compiled.test(path))!;
  return extensions.some((extension) => exists(`${folder}${stem}.${extension}`));
}
