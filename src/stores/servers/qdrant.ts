import type { Schemas } from "@qdrant/js-client-rest";
import { byName } from "./records.js";
import { jsonOf, type Reply, restClient } from "./rest.js";
import type { Server, ServerUrl, Stored } from "./types.js";

const PAGE = 500;

type Result<T> = Promise<Reply<{ result: T }>>;

const pathOf = (collection: string, rest = ""): string => `/collections/${encodeURIComponent(collection)}${rest}`;

/** An id is a 64-bit number or a UUID. */
const idIn = ([id = ""]: string[]): string => (/^\d+$/.test(id) ? id : JSON.stringify(id));

const storedOf = (id: string, { payload }: Schemas["Record"]): Stored => ({
  key: [id],
  value: byName(Object.entries(payload ?? {})),
});

/** A filter that matches a point only while its text fields are as they were read. */
function whileUnchanged(id: string, { payload }: Schemas["Record"]): string {
  const texts = Object.entries(payload ?? {}).filter(([key, value]) => /^\w+$/.test(key) && typeof value === "string");
  const matches = texts.map(([key, value]) => JSON.stringify({ key, match: { value } }));
  return `{"must":[${[`{"has_id":[${id}]}`, ...matches].join()}]}`;
}

export function connect(url: ServerUrl): Server {
  const { call, ...client } = restClient(url, url.password ? { "api-key": url.password } : {});

  async function limitsOf(collection: string): Promise<Schemas["StrictModeConfigOutput"]> {
    const { data } = await call<{ result: Schemas["CollectionInfo"] }>("GET", pathOf(collection));
    const limits = data.result.config.strict_mode_config;
    return limits?.enabled ? limits : {};
  }

  const retrieve = (collection: string, id: string): Result<Schemas["Record"][]> =>
    call("POST", pathOf(collection, "/points"), jsonOf({ ids: `[${id}]`, with_payload: "true", with_vector: "true" }));

  return {
    ...client,
    async *collections() {
      if (url.only) return void (yield url.only);
      const { data } = await call<{ result: Schemas["CollectionsResponse"] }>("GET", "/collections");
      for (const { name } of data.result.collections) yield name;
    },

    async *pages(collection) {
      const limit = String(Math.min(PAGE, (await limitsOf(collection)).max_query_limit ?? PAGE));
      let offset = "null";
      do {
        const body = jsonOf({ offset, limit, with_payload: "true", with_vector: "false" });
        const path = pathOf(collection, "/points/scroll");
        const { data, source } = await call<{ result: Schemas["ScrollResult"] }>("POST", path, body);
        const { points, next_page_offset: next } = data.result;
        const isRounded = (id: unknown): boolean => typeof id === "number" && !Number.isSafeInteger(id);
        yield points.map((point, at) =>
          storedOf(isRounded(point.id) ? source("result", "points", at, "id") : String(point.id), point),
        );
        offset = isRounded(next) ? source("result", "next_page_offset") : JSON.stringify(next ?? null);
      } while (offset !== "null");
    },

    async hold(collection, key) {
      const id = idIn(key);
      const { data, source } = await retrieve(collection, id);
      const [point] = data.result;
      if (!point) return undefined;
      const [payload, vector, shard] = ["payload", "vector", "shard_key"].map((name) => source("result", 0, name));
      return {
        ...storedOf(key[0]!, point),
        copy: { point: jsonOf({ id, payload: payload!, vector: vector === "null" ? "{}" : vector! }), shard: shard! },
        async remove() {
          const mayFilter = (await limitsOf(collection)).unindexed_filtering_update !== false;
          if ((await retrieve(collection, id)).source("result", 0, "payload") !== payload) return false;
          const selector: Record<string, string> = mayFilter
            ? { filter: whileUnchanged(id, point) }
            : { points: `[${id}]` };
          await call(
            "POST",
            pathOf(collection, "/points/delete?wait=true"),
            jsonOf({ ...selector, shard_key: shard! }),
          );
          // The record may be gone by now, so no failure from here on is a refusal.
          const after = await retrieve(collection, id).catch((error: Error) =>
            Promise.reject(new Error(error.message)),
          );
          return after.data.result.length === 0;
        },
      };
    },

    async insert(collection, _key, { point, shard }) {
      const mode: Schemas["UpdateMode"] = "insert_only";
      const body = jsonOf({ points: `[${point}]`, shard_key: shard!, update_mode: `"${mode}"` });
      await call("PUT", pathOf(collection, "/points?wait=true"), body);
    },
  };
}
