import { isIP } from "node:net";
import { createClient, ErrorReply, RESP_TYPES } from "@redis/client";
import { MemsweepError } from "../../core/errors.js";
import { shellQuote } from "../../core/escape.js";
import type { GapCause } from "../../core/gaps.js";
import { SECONDS } from "./catalog.js";
import { tlsFilesOf } from "./login.js";
import { insertionOf, removalOf, transaction } from "./redis-edit.js";
import { bytesOf, nameOf, type Part, partsOf, scanned, type Send } from "./redis-keys.js";
import type { Server, ServerUrl } from "./types.js";

const AS_BYTES = { typeMapping: { [RESP_TYPES.BLOB_STRING]: Buffer } };

async function open(url: ServerUrl): Promise<{ send: Send; close: () => void }> {
  const [, host = "", port] = /^\[?(.*?)\]?:(\d+)$/.exec(url.hosts)!;
  const socket = {
    host,
    port: Number(port),
    connectTimeout: SECONDS.connect * 1000,
    reconnectStrategy: false as const,
  };
  const tls = { tls: true as const, servername: isIP(host) ? undefined : host };
  const client = createClient({
    socket: url.isTls ? { ...socket, ...tls, ...tlsFilesOf(url) } : socket,
    RESP: 2,
    disableClientInfo: true,
    commandOptions: { timeout: undefined },
  });
  // A lost connection also fails the next command, which reports it.
  client.on("error", () => {});
  await client.connect();

  // The client's own time-outs end when a command is sent, or also count the time that judging takes.
  let [waiting, hasTimedOut] = [0, false];
  function close(): void {
    clearTimeout(timer);
    if (client.isOpen) client.destroy();
  }
  const timer = setTimeout(() => {
    hasTimedOut = waiting > 0;
    if (hasTimedOut) close();
  }, SECONDS.reply * 1000);
  const send: Send = async <T>(...command: (string | Buffer)[]) => {
    if (waiting++ === 0) timer.refresh();
    try {
      return await client.sendCommand<T>(command, AS_BYTES);
    } catch (error) {
      throw hasTimedOut ? new Error(`the server did not answer in ${SECONDS.reply} seconds`) : error;
    } finally {
      waiting--;
    }
  };
  try {
    if (url.password) await send("AUTH", ...(url.user ? [url.user] : []), url.password);
    if (url.database !== "0") await send("SELECT", url.database);
    return { send, close };
  } catch (error) {
    close();
    throw error;
  }
}

const isRefusal = (error: unknown): error is ErrorReply => error instanceof ErrorReply;

/** A user or a hosted server may lack a command that only adds to the scan. */
const ifAllowed = <T>(reply: Promise<T>): Promise<T | undefined> =>
  reply.catch((error: unknown) => {
    if (!isRefusal(error)) throw error;
    return undefined;
  });

export async function connect(url: ServerUrl): Promise<Server> {
  const { send, close } = await open(url);
  const typeOf = async (key: Buffer): Promise<string> => String(await send("TYPE", key));

  /** A key that is refused, or lies on another node, does not stop the others. */
  async function* read(key: Buffer): AsyncGenerator<Part[] | GapCause> {
    try {
      yield* partsOf(send, key, await typeOf(key));
    } catch (error) {
      if (!isRefusal(error)) throw error;
      yield [
        { key: [nameOf(key)], value: "", unread: `a value that the server refused (${error.message.split(" ")[0]})` },
      ];
    }
  }

  return {
    isRefusal,
    close,
    async *collections() {
      // Otherwise the scan would count as a use of every key, and change which are evicted.
      await ifAllowed(send("CLIENT", "NO-TOUCH", "ON"));
      yield `db${url.database}`;
      const hello = (await ifAllowed(send<unknown[]>("HELLO")))?.map(String) ?? [];
      if (hello[hello.indexOf("mode") + 1] === "cluster")
        yield {
          code: "unsupported",
          reason: "it is one node of a cluster, and only its own keys were read; name each primary",
        };
      const inUse = String(await ifAllowed(send("INFO", "keyspace"))).match(/^db\d+/gm) ?? [];
      const others = inUse.map((name) => name.slice(2)).filter((number) => number !== url.database);
      if (others.length > 0 && !url.only)
        yield { message: `these databases are read only if the URL ends in their number: ${others.join(", ")}` };
    },

    async *pages() {
      const pattern = `${url.only.replace(/[\\*?[\]]/g, "\\$&")}*`;
      let isEmpty = true;
      for await (const keys of scanned(send, ["SCAN"], ["MATCH", pattern])) {
        isEmpty &&= keys.length === 0;
        // The first pages of all keys share their round trips.
        const readers = keys.map(read);
        const firsts = await Promise.all(readers.map((reader) => reader.next()));
        yield firsts.flatMap(({ value }) => (value as Part[] | undefined) ?? []);
        for (const reader of readers) yield* reader;
      }
      if (isEmpty && url.only) yield { code: "missing", reason: `no key starts with ${url.only}` };
    },

    async hold(_database, [name = "", id]) {
      const key = bytesOf(name);
      await send("WATCH", key);
      const type = await typeOf(key);
      for await (const page of partsOf(send, key, type)) {
        const part = Array.isArray(page) && page.find((candidate) => candidate.key[1] === id);
        if (!part) continue;
        if (type === "stream") {
          const words = ["-u", `${url.isTls ? "rediss" : "redis"}://${url.hosts}/${url.database}`, "XDEL", name, id!];
          const command = `redis-cli ${words.map(shellQuote).join(" ")}`;
          return { ...part, manual: { reason: "an entry cannot be put back into a stream", command } };
        }
        const [copy, removal] = await removalOf(send, type, part);
        return { ...part, copy, remove: () => transaction(send, [removal]) };
      }
      return undefined;
    },

    // The key is still watched, from the look that found the record missing.
    async insert(_database, [name = ""], copy) {
      const key = bytesOf(name);
      if (!(await transaction(send, await insertionOf(send, key, await typeOf(key), copy))))
        throw new MemsweepError("another program wrote to its key meanwhile; try again");
    },
  };
}
