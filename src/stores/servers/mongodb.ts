import { BSON, type Collection, type Document, MongoClient, MongoServerError, MongoWriteConcernError } from "mongodb";
import { shellQuote } from "../../core/escape.js";
import type { GapCause } from "../../core/gaps.js";
import { SECONDS } from "./catalog.js";
import { textIn } from "./records.js";
import type { Server, ServerUrl, Stored } from "./types.js";
import { isAmong, withQuery } from "./url.js";

const PAGE = 500;
const OWN_DATABASES = ["admin", "config", "local"];
const UNAUTHORIZED = 13;
const [OBJECT, ARRAY] = [3, 4];
const EXACT = { promoteValues: false, bsonRegExp: true };
const OBJECT_ID = /^[\da-f]{24}$/;

const keyFor = (_id: unknown): string => {
  if (_id instanceof BSON.ObjectId) return _id.toHexString();
  const isPlain = typeof _id === "string" && !OBJECT_ID.test(_id) && !_id.startsWith("{");
  return isPlain ? _id : BSON.EJSON.stringify({ _id }, { relaxed: false });
};

function filterFor([key = ""]: string[]): Document {
  if (OBJECT_ID.test(key)) return { _id: new BSON.ObjectId(key) };
  return {
    _id: { $eq: key.startsWith("{") ? (BSON.EJSON.parse(key, { relaxed: false }) as { _id: unknown })._id : key },
  };
}

/** One field of a document, with its type kept. */
function valueAt(bytes: Buffer, [, nameAt, , at, length]: BSON.OnDemand["BSONElement"]): unknown {
  const alone = Buffer.concat([
    Buffer.alloc(4),
    bytes.subarray(nameAt - 1, nameAt),
    Buffer.from("v\0"),
    bytes.subarray(at, at + length),
    Buffer.alloc(1),
  ]);
  alone.writeInt32LE(alone.length);
  return BSON.deserialize(alone, EXACT).v;
}

/** A document that is written back byte for byte. It takes maps, since an object puts names like `2024` first. */
function exactly(bytes: Buffer, start = 0): Map<string, unknown> {
  const fields = [...BSON.onDemand.parseToElements(bytes, start)].map((element): [string, unknown] => {
    const [type, nameAt, nameLength, at] = element;
    const name = bytes.toString("utf8", nameAt, nameAt + nameLength);
    if (type === ARRAY) return [name, [...exactly(bytes, at).values()]];
    return [name, type === OBJECT ? exactly(bytes, at) : valueAt(bytes, element)];
  });
  return new Map(fields);
}

function plain(value: unknown, name: string, stored: Stored): unknown {
  if (typeof value !== "object" || !value) return value;
  if (value instanceof Date || value instanceof BSON.ObjectId || value instanceof BSON.UUID) return value.toJSON();
  // Vectors say nothing, and are most of a memory.
  if (Array.isArray(value))
    return value.flatMap((item) => (typeof item === "number" ? [] : [plain(item, name, stored)]));
  if (value instanceof BSON.Binary) {
    const isVector = value.sub_type === BSON.Binary.SUBTYPE_VECTOR;
    return textIn(Buffer.from(value.value()), isVector ? "vector" : name, stored);
  }
  // As a number, a 64-bit user id would be rounded to another user's.
  if (value instanceof BSON.Long) return value.toString();
  if (value instanceof BSON.BSONValue) return BSON.EJSON.serialize(value);
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, plain(item, key, stored)]));
}

function storedOf(bytes: Buffer): Stored {
  const document = BSON.deserialize(bytes, { bsonRegExp: true, validation: { utf8: false } });
  const stored: Stored = { key: [keyFor(document._id)], value: undefined };
  if (document._id instanceof BSON.ObjectId) delete document._id;
  stored.value = plain(document, "", stored);
  return stored;
}

function driverUrl({ scheme, user, password, hosts, loginDatabase, parameters }: ServerUrl): string {
  const login = user && `${encodeURIComponent(user)}${password && `:${encodeURIComponent(password)}`}@`;
  // Snappy and Zstandard need libraries with compiled code.
  const options = [...parameters].filter(([name]) => !isAmong(["compressors"], name));
  return withQuery(`${scheme}://${login}${hosts}/${encodeURIComponent(loginDatabase)}`, options);
}

export async function connect(url: ServerUrl): Promise<Server> {
  if (url.user && !url.password && !/X509/i.test(url.parameters.toString()))
    throw new Error("the URL names a user, so set MONGODB_PASSWORD");
  const client = await MongoClient.connect(driverUrl(url), {
    appName: "memsweep",
    serverSelectionTimeoutMS: SECONDS.connect * 1000,
    connectTimeoutMS: SECONDS.connect * 1000,
    socketTimeoutMS: SECONDS.reply * 1000,
    writeConcern: { w: "majority" },
  });

  /** Where the URL names no database, a collection's name starts with its own. */
  function collectionOf(name: string): Collection {
    const [database, ...rest] = url.database ? [url.database, name] : name.split(".");
    return client.db(database).collection(rest.join("."));
  }

  /** What the server lists, or with a gap what the user may see of that. */
  async function listed<T>(what: string, list: (isOwn: boolean) => Promise<T[]>): Promise<[T[], GapCause[]]> {
    try {
      return [await list(false), []];
    } catch (error) {
      if (!(error instanceof MongoServerError && error.code === UNAUTHORIZED)) throw error;
      const reason = `the user may not list all ${what}, so some may be missed; name one in the URL`;
      return [await list(true), [{ code: "unreadable", reason }]];
    }
  }

  async function* collectionsIn(database: string): AsyncGenerator<string | GapCause, void> {
    const [found, gaps] = await listed(`collections of ${database}`, (authorizedCollections) =>
      client.db(database).listCollections({}, { nameOnly: true, authorizedCollections }).toArray(),
    );
    const wanted = found.filter(({ name }) => (url.only ? name === url.only : !name.startsWith("system.")));
    if (!url.only || wanted.length === 0) yield* gaps;
    for (const { name, type } of wanted.sort((one, other) => (one.name < other.name ? -1 : 1))) {
      const full = url.database ? name : `${database}.${name}`;
      yield type === "view" ? { code: "unsupported", reason: `${full} is a view, which is never run` } : full;
    }
  }

  return {
    async *collections() {
      if (url.database) return yield* collectionsIn(url.database);
      const [databases, gaps] = await listed("databases", async (authorizedDatabases) => {
        return (await client.db().admin().listDatabases({ nameOnly: true, authorizedDatabases })).databases;
      });
      yield* gaps;
      for (const { name } of databases) if (!OWN_DATABASES.includes(name)) yield* collectionsIn(name);
    },

    async *pages(name) {
      const cursor = collectionOf(name).find<Buffer>({}, { raw: true, batchSize: PAGE });
      while (await cursor.hasNext()) yield cursor.readBufferedDocuments().map(storedOf);
    },

    async hold(name, key) {
      const [collection, filter] = [collectionOf(name), filterFor(key)];
      const found = await collection.findOne<Uint8Array>(filter, { raw: true, readPreference: "primary" });
      if (!found) return undefined;
      const bytes = Buffer.from(found);
      const document = exactly(bytes);
      if (!bytes.equals(BSON.serialize(document))) {
        const command = `db.getSiblingDB(${JSON.stringify(collection.dbName)}).getCollection(${JSON.stringify(collection.collectionName)}).deleteOne(EJSON.parse(${JSON.stringify(BSON.EJSON.stringify(filter))}))`;
        const reason = "the document could not be written back exactly";
        return {
          ...storedOf(bytes),
          manual: {
            reason,
            command: `mongosh ${shellQuote(`${url.scheme}://${url.hosts}`)} --eval ${shellQuote(command)}`,
          },
        };
      }
      return {
        ...storedOf(bytes),
        copy: { bson: bytes.toString("base64") },
        async remove() {
          const unchanged = { ...filter, $expr: { $eq: ["$$ROOT", { $literal: document }] } };
          return (await collection.deleteOne(unchanged)).deletedCount === 1;
        },
      };
    },

    async insert(name, _key, { bson }) {
      const options = { forceServerObjectId: true };
      await collectionOf(name).insertOne(exactly(Buffer.from(bson!, "base64")), options);
    },

    isRefusal: (error) => error instanceof MongoServerError && !(error instanceof MongoWriteConcernError),
    close: () => client.close(),
  };
}
