// Each change is a transaction that Redis drops if the key was written after `WATCH`, which comes before the read.
import { randomUUID } from "node:crypto";
import { minBy, range } from "es-toolkit";
import { MemsweepError } from "../../core/errors.js";
import { bytesOf, type Command, memberId, PAGE, type Part, type Send } from "./redis-keys.js";
import type { Copy } from "./types.js";

/** Where a list had the member: its index, and the ids of its neighbours, which are empty at the ends. */
type Place = [index: number, before: string, after: string];

const REMOVE: Record<string, (key: Buffer, member: Buffer) => Command> = {
  hash: (key, field) => ["HDEL", key, field],
  list: (key, member) => ["LREM", key, "0", member],
  set: (key, member) => ["SREM", key, member],
  zset: (key, member) => ["ZREM", key, member],
};

/** False if a watched key was written meanwhile. */
export async function transaction(send: Send, commands: Command[]): Promise<boolean> {
  // Sent alone, since the commands would run by themselves if it were refused.
  await send("MULTI");
  const replies = await Promise.all([...commands, ["EXEC"]].map((command) => send<unknown>(...command)));
  const results = replies.at(-1) as unknown[] | null;
  for (const result of results ?? []) if (result instanceof Error) throw result;
  return results !== null;
}

async function now(send: Send): Promise<number> {
  const [seconds, microseconds] = await send<Buffer[]>("TIME");
  return Number(seconds) * 1000 + Math.floor(Number(microseconds) / 1000);
}

/** Servers before Redis 7.0 lack the commands for exact times, and those before 7.4 the expiry of fields. */
const orIfUnknown = <T>(reply: Promise<T>, otherwise: () => Promise<T> | T): Promise<T> =>
  reply.catch((error: Error) => (error.message.includes("unknown command") ? otherwise() : Promise.reject(error)));

/** When a key expires by the server's clock, or 0 for never. */
async function expiryOf(send: Send, key: Buffer): Promise<string> {
  const time = await orIfUnknown(send<number>("PEXPIRETIME", key), async () => {
    const left = await send<number>("PTTL", key);
    return left < 0 ? left : left + (await now(send));
  });
  return String(Math.max(time, 0));
}

async function idsInList(send: Send, key: Buffer): Promise<string[]> {
  const ids: string[] = [];
  for (let offset = 0; ids.length === offset; offset += PAGE)
    ids.push(...(await send<Buffer[]>("LRANGE", key, String(offset), String(offset + PAGE - 1))).map(memberId));
  return ids;
}

/** A record's copy, and the command that removes it. */
export async function removalOf(send: Send, type: string, { key: [name, id], raw }: Part): Promise<[Copy, Command]> {
  const key = bytesOf(name!);
  const copy: Copy = { type, expiry: await expiryOf(send, key) };
  if (!raw) return [{ ...copy, dump: (await send("DUMP", key)).toString("base64") }, ["DEL", key]];
  copy.member = raw[0]!.toString("base64");
  copy.value = raw[1]?.toString("base64") ?? "";
  if (type === "hash") {
    const [time] = await orIfUnknown(send<number[]>("HPEXPIRETIME", key, "FIELDS", "1", raw[0]!), () => [0]);
    copy.fieldExpiry = String(Math.max(time!, 0));
  }
  if (type === "list") {
    const ids = await idsInList(send, key);
    const places = ids.flatMap((other, at): Place[] =>
      other === id ? [[at, ids[at - 1] ?? "", ids[at + 1] ?? ""]] : [],
    );
    copy.places = JSON.stringify(places);
  }
  return [copy, REMOVE[type]!(key, raw[0]!)];
}

/** Puts each copy of a member beside its old neighbours, since a list may have grown at either end. */
async function intoList(send: Send, key: Buffer, member: Buffer, places: Place[]): Promise<Command[]> {
  const ids = await idsInList(send, key);
  const commands: Command[] = [];
  const fit = (at: number, [index, before, after]: Place): number =>
    Math.abs(at - index) - 2 ** 32 * (Number(ids[at - 1] === before) + Number(ids[at] === after));
  const mark = Buffer.from(`memsweep-${randomUUID()}`);
  for (const place of places) {
    const at = minBy(range(ids.length + 1), (at) => fit(at, place))!;
    if (at === ids.length) commands.push(["RPUSH", key, member]);
    else {
      // Redis inserts by value and not by index, so the member at the index stands aside for a mark that is unique.
      const earlier = ids.slice(0, at).filter((id) => id === memberId(member)).length;
      const next = ids[at] === memberId(member) ? member : await send("LINDEX", key, String(at - earlier));
      commands.push(
        ["LSET", key, String(at), mark],
        ["LINSERT", key, "BEFORE", mark, member],
        ["LSET", key, String(at + 1), next],
      );
    }
    ids.splice(at, 0, memberId(member));
  }
  return commands;
}

/** The commands that put a record back. `type` is what its key holds at present. */
export async function insertionOf(send: Send, key: Buffer, type: string, copy: Copy): Promise<Command[]> {
  if (type !== "none" && (copy.dump || type !== copy.type)) throw new MemsweepError("a later record has taken its key");
  const [expiry, fieldExpiry] = [type === "none" ? Number(copy.expiry) : 0, Number(copy.fieldExpiry ?? 0)];
  const ends = [expiry, fieldExpiry].filter(Boolean);
  if (ends.length > 0 && Math.min(...ends) <= (await now(send)))
    throw new MemsweepError(`it was to expire at ${new Date(Math.min(...ends)).toISOString()}, which has passed`);
  if (copy.dump) return [["RESTORE", key, String(expiry), Buffer.from(copy.dump, "base64"), "ABSTTL"]];

  const [member, value] = [Buffer.from(copy.member!, "base64"), Buffer.from(copy.value!, "base64")];
  const commands: Command[] = [];
  if (copy.type === "list") commands.push(...(await intoList(send, key, member, JSON.parse(copy.places!) as Place[])));
  if (copy.type === "set") commands.push(["SADD", key, member]);
  if (copy.type === "zset") commands.push(["ZADD", key, "NX", value, member]);
  if (copy.type === "hash") commands.push(["HSETNX", key, member, value]);
  if (fieldExpiry) commands.push(["HPEXPIREAT", key, String(fieldExpiry), "FIELDS", "1", member]);
  if (expiry) commands.push(["PEXPIREAT", key, String(expiry)]);
  return commands;
}
