import { getOrSet } from "../../core/collections.js";
import { MemsweepError } from "../../core/errors.js";
import type { GapCause } from "../../core/gaps.js";
import type { Note } from "../../core/report.js";
import type { TextRecord } from "../records.js";
import { type Connection, openServer } from "./connection.js";
import { idOf, recordOf, TOO_LARGE } from "./records.js";
import { parseServerUrl } from "./url.js";

type Items = AsyncGenerator<TextRecord[] | GapCause | Note>;

/** A server's records a page at a time, and what could not be read. It changes nothing there. */
export async function* readServer(url: string): Items {
  const connection = await openServer(url);
  try {
    const { only, database, parameters } = parseServerUrl(url);
    // A name that matches nothing may be a slip, while a server that holds nothing is only new.
    let [isEmpty, isNew] = [true, !only && !database && !parameters.has("database") && !parameters.has("tenant")];
    for await (const item of connection.server.collections()) {
      if (typeof item === "string") yield* readCollection(connection, item);
      else yield item;
      isEmpty &&= typeof item !== "string" && "message" in item;
      isNew = false;
    }
    if (isNew) yield { message: "it lists no collections" };
    else if (isEmpty) yield { code: "missing", reason: "it has no such database or collection, or none at all" };
  } catch (error) {
    throw new MemsweepError(connection.explain(error));
  } finally {
    await connection.server.close();
  }
}

async function* readCollection({ server, explain }: Connection, collection: string): Items {
  const unread = new Map<string, { first: string; count: number }>();
  try {
    for await (const page of server.pages(collection)) {
      if (!Array.isArray(page)) {
        yield { ...page, reason: `${collection}: ${page.reason}` };
        continue;
      }
      yield page.map((stored) => {
        const record = recordOf(collection, stored);
        if (stored.unread)
          getOrSet(unread, stored.unread, () => ({ first: idOf(collection, stored), count: 0 })).count++;
        return record;
      });
    }
  } catch (error) {
    yield { code: "unreadable", reason: `${collection} was not read to its end: ${explain(error)}` };
  }
  for (const [cause, { first, count }] of unread) {
    const reason = `${count > 1 ? `${first} and ${count - 1} more hold` : `${first} holds`} ${cause}`;
    yield { code: cause === TOO_LARGE ? "over-limit" : "unsupported", reason };
  }
}
