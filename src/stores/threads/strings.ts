import { isUtf8 } from "node:buffer";
import { LIMITS } from "../../core/limits.js";
import { isCredentialField } from "../credentials.js";
import { bytesOf, type RawRow, TOO_LARGE } from "../database.js";
import type { TableQuery } from "../plan.js";
import { fieldsOf, type StoreRecord } from "../records.js";
import { type Rewrite, rewriteJson } from "../serialized/json.js";
import { rewriteMsgpack, rewriteText } from "../serialized/msgpack.js";
import { pickleAsJson } from "../serialized/pickle.js";
import { jsonIn } from "../texts.js";

const UUID_OR_NUMBER = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}|\d+/g;

/** Keys, class names, ids, versions and dates. */
const isName = (text: string): boolean =>
  /^[\w:.+|~-]{0,200}$/.test(text) && text.replace(UUID_OR_NUMBER, "").length <= 40;

/** Leaves out what says nothing, and looks into JSON, which is how a tool's arguments and results are kept. */
function forSpeech(rewrite: Rewrite, depth = 0): Rewrite {
  let previous = "";
  return (text) => {
    const key = previous;
    previous = isName(text) ? text : "";
    if (previous === text) return text;
    if (depth < LIMITS.decodingDepth && jsonIn(text) !== undefined)
      return rewriteJson(text, forSpeech(rewrite, depth + 1));
    return key && isCredentialField(key, text) ? text : rewrite(text);
  };
}

/** By the type that LangGraph's serializer gave. Nothing, if a change cannot be written or the type is unknown. */
function rewriteValue(type: string, bytes: Buffer, rewrite: Rewrite): Buffer | undefined {
  if (type === "msgpack") return rewriteMsgpack(bytes, rewrite);
  if (type === "json") return rewriteText(bytes, (json) => rewriteJson(json, rewrite));
  if (type === "bytes" || type === "bytearray") return isUtf8(bytes) ? rewriteText(bytes, rewrite) : bytes;
  if (type !== "pickle") return undefined;
  const json = pickleAsJson(bytes);
  return rewriteJson(json, rewrite) === json ? bytes : undefined;
}

interface RewrittenRow {
  changes: [column: string, value: Buffer][];
  unread?: StoreRecord["unread"];
}

/** Passes each text in a checkpoint, blob or write to `rewrite`, and gives the values that this changes. */
export function rewriteRow(query: TableQuery, row: RawRow, rewrite: Rewrite): RewrittenRow {
  const result: RewrittenRow = { changes: [] };
  for (const column of query.text) {
    const cell = row.cells[query.fields.indexOf(column)];
    if (cell === TOO_LARGE) result.unread = "too large";
    if (!cell || cell === TOO_LARGE) continue;
    const type = (column.toLowerCase() !== "metadata" && fieldsOf(query, row)("type")) || "json";
    const bytes = bytesOf(cell);
    let value: Buffer | undefined;
    try {
      value = rewriteValue(type, bytes, forSpeech(rewrite));
    } catch {
      // It counts as unread.
    }
    if (!value) result.unread = "encoded";
    else if (value !== bytes) result.changes.push([column, value]);
  }
  return result;
}
