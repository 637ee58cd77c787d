import { isUtf8 } from "node:buffer";
import { LIMITS } from "../../core/limits.js";
import type { Fields } from "../catalog/entry.js";
import { originOf, ownerOf } from "../origin.js";
import { recordId } from "../record-id.js";
import type { TextRecord } from "../records.js";
import { jsonIn, textsOf } from "../texts.js";
import type { Stored } from "./types.js";

/** As mem0, LangChain and LangGraph name them, in Python and JavaScript. */
const FIELDS = {
  user: ["user_id", "userId"],
  agent: ["agent_id", "agentId"],
  namespace: ["namespace", "session_id", "sessionId", "SessionId", "thread_id"],
};
const ORIGIN = {
  author: ["actor_id", ...FIELDS.user],
  agent: FIELDS.agent,
  date: ["updated_at", "updatedAt", "created_at", "createdAt"],
  other: ["role", "run_id", "runId"],
};

const VECTOR_NAME = /(?:vector|embedding)s?$/i;
/** In bytes. A UUID or a SHA-256 sum has no room for a packed payload. */
const LONGEST_ID = 32;

export const TOO_LARGE = `a value larger than the limit of ${LIMITS.fileBytes / 2 ** 20} MiB`;

export const byName = <T>(fields: [string, T][]): Record<string, T> =>
  Object.fromEntries(fields.sort(([one], [other]) => (one < other ? -1 : 1)));

/** Whether all of it is floats of the sizes that embeddings have. Text, pickles and packed data are not. */
function holdsFloats(bytes: Buffer, width: 4 | 8): boolean {
  if (bytes.length % width !== 0) return false;
  for (let at = 0; at < bytes.length; at += width) {
    const size = Math.abs(width === 4 ? bytes.readFloatLE(at) : bytes.readDoubleLE(at));
    if (size !== 0 && !(size > 1e-12 && size < 1e3)) return false;
  }
  return true;
}

/** The text in bytes. Of binary data that is its printable runs, and unless it is a vector or short, `stored` is marked. */
export function textIn(bytes: Buffer, name: string, stored: Pick<Stored, "unread">): string {
  const [isText, isNamedVector] = [isUtf8(bytes), VECTOR_NAME.test(name)];
  if (isText && !(isNamedVector && bytes.includes(0))) return bytes.toString();
  const isVector = isNamedVector || holdsFloats(bytes, 4) || holdsFloats(bytes, 8);
  if (!isVector && bytes.length > LONGEST_ID) stored.unread = "binary data, of which only the plain text was read";
  const runs =
    isVector && !isText ? bytes.toString("latin1").split(/[^\t\n -~]+/) : bytes.toString().split(/[\0-\b\ufffd]+/);
  return runs.filter((run) => run.length >= 24).join("\n");
}

function fieldsOf(value: unknown): Fields {
  const open = (part: unknown): Record<string, unknown> =>
    Object(typeof part === "string" ? jsonIn(part) : part) as Record<string, unknown>;
  const top = open(value);
  const levels = [top, open(top.payload), open(top.metadata)];
  return (name) => {
    const parts = [levels.map((level) => level[name]).find((found) => found != null)].flat();
    return parts.filter((part) => typeof part === "string" || typeof part === "number").join(".") || undefined;
  };
}

export const idOf = (collection: string, { key }: Stored): string => recordId(collection, key, JSON.stringify(key));

export function recordOf(collection: string, stored: Stored): TextRecord {
  const { key, value, namespace = collection } = stored;
  const text = typeof value === "string" ? value : JSON.stringify(value);
  if (text.length > LIMITS.fileBytes) stored.unread = TOO_LARGE;
  // An agent may be shown a key too, and its author chooses it.
  const phrases = key.filter((part) => /\s/.test(part));
  const secrets = new Set<string>();
  return {
    record: idOf(collection, stored),
    texts: [...new Set([...(stored.unread === TOO_LARGE ? [] : textsOf(text, secrets)), ...phrases])],
    secrets,
    // Few records become findings, so these wait until they are asked for.
    origin: () => originOf(ORIGIN, fieldsOf(value)),
    get owner() {
      return { namespace, ...ownerOf(FIELDS, fieldsOf(value)) };
    },
  };
}
