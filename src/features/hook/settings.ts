// Reads a settings file as an agent does: whole, or not at all.
import { type ParseError, type ParseOptions, parseTree, printParseErrorCode, stripComments } from "jsonc-parser";
import type { ZodType } from "zod";
import { isRecord } from "../../core/fields.js";
import { decodeText } from "../../core/text.js";
import { readIfPresent } from "../../state/files.js";
import { settingsSchema } from "./schema.js";

export interface LoadedSettings {
  /** Empty if the file is missing or is not loaded. */
  settings: Record<string, unknown>;
  /** Why it is not loaded, worded to follow the file's name. */
  fault?: string;
}

export interface Reader {
  /** Reads a file of hooks as the agent does. */
  load(text: string): LoadedSettings;
  /** Whether it reads a file with a byte order mark. */
  takesMark?: boolean;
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

/** `schema` holds what the agent drops the whole file for. */
export function loadJson(text: string, options: { allowsComments?: boolean; schema?: ZodType } = {}): LoadedSettings {
  const { allowsComments = false, schema } = options;
  let data: unknown;
  try {
    data = text.trim() ? JSON.parse(allowsComments ? stripComments(text, " ") : text) : {};
  } catch {
    // The parser's own message would quote the file.
    return faulty(syntaxFault(text, { disallowComments: !allowsComments }) ?? "is not valid JSON");
  }
  if (!isRecord(data)) return faulty("does not hold a JSON object");
  const [issue] = schema?.safeParse(data).error?.issues ?? [];
  if (!issue) return { settings: data };
  if (issue.code === "unrecognized_keys") return faulty(`has an unknown "${issue.keys[0]}"`);
  return faulty(`has a wrong "${issue.path.join(".")}" (${issue.message.replace(/^Invalid \w+: /, "")})`);
}

export function loadSettings(text: string): LoadedSettings {
  if (Buffer.byteLength(text) > LARGEST_MIB * 2 ** 20) return faulty(`is larger than ${LARGEST_MIB} MiB`);
  return loadJson(text.replace(/^\uFEFF/, ""), { schema: settingsSchema });
}

export function loadSettingsFile(
  file: string,
  reader: Reader = { load: loadSettings, takesMark: true },
): LoadedSettings {
  const bytes = readIfPresent(file) ?? Buffer.alloc(0);
  const mark = bytes.subarray(0, 2).toString("hex");
  if (mark === "feff") return faulty("is in big-endian UTF-16");
  if (!reader.takesMark && (mark === "fffe" || mark === "efbb")) return faulty("starts with a byte order mark");
  return reader.load(decodeText(bytes));
}

/** An agent goes on without a file that it cannot read. */
export function settingsIn(file: string, load = loadSettings): LoadedSettings["settings"] {
  try {
    return loadSettingsFile(file, { load, takesMark: true }).settings;
  } catch {
    return {};
  }
}
