import { chunk } from "es-toolkit";
import { pagesByOffset } from "./offsets.js";
import { byName } from "./records.js";
import { jsonOf, restClient } from "./rest.js";
import type { Held, Server, ServerUrl, Stored } from "./types.js";

/** Each page by offset costs the server all rows before it, so those pages are few and hold only ids. */
const PAGE = { ids: 50_000, records: 1000 };
/** The most that Chroma Cloud gives at once. */
const CLOUD_PAGE = { ids: 300, records: 300 };
const COLLECTIONS_PAGE = 100;
const TEXT_PARTS = ["documents", "metadatas", "uris"];

interface Named {
  id: string;
  name: string;
}

interface Records {
  ids: string[];
  documents: (string | null)[];
  metadatas: (Record<string, unknown> | null)[];
  uris: (string | null)[];
}

/** Chroma keeps names that start with `chroma:` for itself. */
const storedIn = ({ ids, documents, metadatas, uris }: Records): Stored[] =>
  ids.map((id, at) => ({
    key: [id],
    value: { ...byName(Object.entries(metadatas[at] ?? {})), "chroma:document": documents[at], "chroma:uri": uris[at] },
  }));

/** Chroma Cloud takes a token in its own header, and a proxy a bearer token or `user:password`. */
function loginOf({ user, password }: ServerUrl): Record<string, string> {
  const secret = user ? `${user}:${password}` : password;
  if (secret.includes(":")) return { authorization: `Basic ${Buffer.from(secret).toString("base64")}` };
  return secret ? { "x-chroma-token": secret, authorization: `Bearer ${secret}` } : {};
}

export async function connect(url: ServerUrl): Promise<Server> {
  const { call, ...client } = restClient(url, loginOf(url));
  const { data: identity } = await call<{ tenant: string; databases: string[] }>("GET", "/api/v2/auth/identity");
  const allowed = [...new Set(identity.databases)];
  const database = url.parameters.get("database") ?? (allowed.length === 1 ? allowed[0]! : "*");
  if (database === "*") throw new Error("name the database in the URL, as ?database=NAME");
  const databases = `/api/v2/tenants/${encodeURIComponent(url.parameters.get("tenant") ?? identity.tenant)}/databases`;
  const collections = `${databases}/${encodeURIComponent(database)}/collections`;

  async function pathOf(collection: string): Promise<string> {
    const { data } = await call<Named>("GET", `${collections}/${encodeURIComponent(collection)}`);
    return `${collections}/${encodeURIComponent(data.id)}`;
  }

  async function hold(collection: string, ids: string[]): Promise<Held | undefined> {
    const path = await pathOf(collection);
    const include = [...TEXT_PARTS, "embeddings"];
    const { data, source } = await call<Records>("POST", `${path}/get`, { ids, include });
    const [stored] = storedIn(data);
    if (!stored) return undefined;
    return {
      ...stored,
      copy: { records: jsonOf(Object.fromEntries(["ids", ...include].map((name) => [name, source(name)]))) },
      // Chroma has no conditional delete, so this looks once more just before.
      async remove() {
        const now = await call<Records>("POST", `${path}/get`, { ids, include: TEXT_PARTS });
        if (JSON.stringify(storedIn(now.data)) !== JSON.stringify([stored])) return false;
        await call("POST", `${path}/delete`, { ids });
        return true;
      },
    };
  }

  return {
    ...client,
    hold,
    async *collections() {
      if (url.only) return void (yield url.only);
      const list = async (offset: number): Promise<Named[]> =>
        (await call<Named[]>("GET", `${collections}?limit=${COLLECTIONS_PAGE}&offset=${offset}`)).data;
      for await (const page of pagesByOffset(COLLECTIONS_PAGE, list, ({ id }) => id))
        yield* Array.isArray(page) ? page.map(({ name }) => name) : [page];
      if (url.parameters.has("database")) return;
      // A key for one database may not list the others.
      const { data } = await call<Named[]>("GET", databases).catch(() => ({ data: [] }));
      const others = data.flatMap(({ name }) => (name === database ? [] : name));
      if (others.length > 0)
        yield { message: `these databases are read only with ?database=NAME: ${others.join(", ")}` };
    },

    async *pages(collection) {
      const path = `${await pathOf(collection)}/get`;
      const size = /\.trychroma\.com:/i.test(url.hosts) ? CLOUD_PAGE : PAGE;
      const get = async (request: object): Promise<Records> => (await call<Records>("POST", path, request)).data;
      const list = async (offset: number): Promise<string[]> =>
        (await get({ limit: size.ids, offset, include: [] })).ids;
      for await (const page of pagesByOffset(size.ids, list, String)) {
        if (!Array.isArray(page)) yield page;
        else for (const ids of chunk(page, size.records)) yield storedIn(await get({ ids, include: TEXT_PARTS }));
      }
    },

    async insert(collection, _key, { records }) {
      await call("POST", `${await pathOf(collection)}/add`, records);
    },
  };
}
