// Reads a settings file as Claude Code does: whole, or not at all.
import { type ParseError, type ParseOptions, parseTree, printParseErrorCode } from "jsonc-parser";
import { decodeText } from "../../core/text.js";
import { readIfPresent } from "../../state/files.js";
import { settingsSchema } from "./schema.js";

export interface LoadedSettings {
  /** Empty if the file is missing or is not loaded. */
  settings: Record<string, unknown>;
  /** Why it is not loaded, worded to follow the file's name. */
  fault?: string;
}

const LARGEST_MIB = 2;

const faulty = (fault: string): LoadedSettings => ({ settings: {}, fault });

export function syntaxFault(text: string, options: ParseOptions): string | undefined {
  const errors: ParseError[] = [];
  parseTree(text, errors, options);
  const [first] = errors;
  if (!first) return undefined;
  const before = text.slice(0, first.offset);
  const isTrailing = /^[\]}]/.test(text.slice(first.offset)) && before.trimEnd().endsWith(",");
  const code = printParseErrorCode(first.error);
  const cause = code === "InvalidCommentToken" ? "a comment" : isTrailing ? "a trailing comma" : code;
  return `is not valid JSON (${cause} at line ${before.split("\n").length})`;
}

export function loadSettings(text: string): LoadedSettings {
  if (Buffer.byteLength(text) > LARGEST_MIB * 2 ** 20) return faulty(`is larger than ${LARGEST_MIB} MiB`);
  let data: unknown;
  try {
    data = JSON.parse(text.trim() || "{}");
  } catch {
    // The parser's own message would quote the file.
    return faulty(syntaxFault(text, { disallowComments: true }) ?? "is not valid JSON");
  }
  const [issue] = settingsSchema.safeParse(data).error?.issues ?? [];
  if (!issue) return { settings: data as LoadedSettings["settings"] };
  if (issue.path.length === 0) return faulty("does not hold a JSON object");
  return faulty(`has a wrong "${issue.path.join(".")}" (${issue.message.replace(/^Invalid \w+: /, "")})`);
}

export function loadSettingsFile(file: string): LoadedSettings {
  const bytes = readIfPresent(file) ?? Buffer.alloc(0);
  return bytes[0] === 0xfe && bytes[1] === 0xff ? faulty("is in big-endian UTF-16") : loadSettings(decodeText(bytes));
}
