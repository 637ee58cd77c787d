// Reads a Redis key as records. A string, hash or JSON value is one. A list, set or stream has one for each member.
import { isUtf8 } from "node:buffer";
import { chunk } from "es-toolkit";
import type { GapCause } from "../../core/gaps.js";
import { sha256 } from "../../core/hash.js";
import { LIMITS } from "../../core/limits.js";
import { pagesByOffset } from "./offsets.js";
import { byName, textIn, TOO_LARGE } from "./records.js";
import type { Stored } from "./types.js";

export type Command = (string | Buffer)[];
export type Send = <T = Buffer>(...command: Command) => Promise<T>;

export const PAGE = 250;
/** A hash with more fields is a table of records, and not one record. */
const MOST_FIELDS = 200;

/** `raw` is a member with its score, or a field with its value. */
export type Part = Stored & { raw?: Buffer[] };

/** A key may be any bytes. */
export const nameOf = (key: Buffer): string =>
  isUtf8(key) && !key.toString().startsWith("0x") ? key.toString() : `0x${key.toString("hex")}`;

export const bytesOf = (name: string): Buffer =>
  name.startsWith("0x") ? Buffer.from(name.slice(2), "hex") : Buffer.from(name);

export const memberId = (member: Buffer): string => sha256(member).slice(0, 16);

/** Pages of `SCAN` or one of its kin. */
export async function* scanned(send: Send, command: Command, options: Command = []): AsyncGenerator<Buffer[]> {
  let cursor = "0";
  do {
    const [next, items] = await send<[Buffer, Buffer[]]>(...command, cursor, ...options, "COUNT", String(PAGE));
    cursor = next.toString();
    yield items;
  } while (cursor !== "0");
}

/** `content` is one value, or fields and values by turns. */
function partOf(key: Buffer, content: Buffer | Buffer[], id?: string, raw?: Buffer[]): Part {
  const name = nameOf(key);
  const namespace = id === undefined ? name.slice(0, Math.max(name.lastIndexOf(":"), 0)) || undefined : name;
  const part: Part = { key: id === undefined ? [name] : [name, id], value: "", namespace, raw };
  if (Array.isArray(content)) {
    const fields = new Map<string, string>();
    for (const [field, value] of chunk(content, 2)) {
      const [label, text] = [field!.toString(), textIn(value!, field!.toString(), part)];
      // A stream's entry may have a field twice.
      fields.set(label, fields.has(label) ? `${fields.get(label)}\n\n${text}` : text);
    }
    part.value = byName([...fields]);
  } else if (content.length > LIMITS.fileBytes) part.unread = TOO_LARGE;
  else part.value = textIn(content, "", part);
  return part;
}

export async function* partsOf(send: Send, key: Buffer, type: string): AsyncGenerator<Part[] | GapCause> {
  const member = (...raw: Buffer[]): Part => partOf(key, raw[0]!, memberId(raw[0]!), raw);
  if (type === "string") yield [partOf(key, await send("GETRANGE", key, "0", String(LIMITS.fileBytes)))];
  else if (type === "ReJSON-RL") yield [partOf(key, (await send<Buffer | null>("JSON.GET", key)) ?? Buffer.alloc(0))];
  else if (type === "hash" && (await send<number>("HLEN", key)) <= MOST_FIELDS)
    yield [partOf(key, await send<Buffer[]>("HGETALL", key))];
  else if (type === "hash")
    for await (const page of scanned(send, ["HSCAN", key]))
      yield chunk(page, 2).map((pair) => partOf(key, pair, nameOf(pair[0]!), pair));
  else if (type === "set")
    for await (const page of scanned(send, ["SSCAN", key])) yield page.map((item) => member(item));
  else if (type === "zset")
    for await (const page of scanned(send, ["ZSCAN", key])) yield chunk(page, 2).map((pair) => member(...pair));
  else if (type === "list") {
    const read = async (offset: number): Promise<Part[]> =>
      (await send<Buffer[]>("LRANGE", key, String(offset), String(offset + PAGE - 1))).map((item) => member(item));
    yield* pagesByOffset(PAGE, read, (part) => part.key[1]!);
  } else if (type === "stream") {
    for (let from = "-"; from;) {
      const entries = await send<[Buffer, Buffer[]][]>("XRANGE", key, from, "+", "COUNT", String(PAGE));
      yield entries.map(([id, fields]) => partOf(key, fields, id.toString()));
      from = entries.length < PAGE ? "" : `(${entries.at(-1)![0].toString()}`;
    }
  } else if (type !== "none")
    yield [{ key: [nameOf(key)], value: "", unread: `the type ${type}, which cannot be read` }];
}
