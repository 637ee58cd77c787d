// What is each server's own: types, ids, paging and permissions.
import { BSON } from "mongodb";
import { cloneDeepWith, range } from "es-toolkit";
import { afterAll, beforeAll, beforeEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { inspectRecord, removeRecord, restoreRecord } from "../../../src/stores/edit.js";
import { parseServerUrl } from "../../../src/stores/servers/url.js";
import { findingAt, markedReport, scene } from "../../respond/support.js";
import { memsweep, PAYLOAD } from "../../support/project.js";
import { remove } from "../support.js";
import { freePort } from "../../support/ports.js";
import { startChroma, startRedis } from "./start.js";
import { chroma, mongo, qdrant, redis } from "./stores.js";
import { IN_URL, readAll, refsIn, SECRET, withoutServers } from "./support.js";

/** Takes out each record with the payload and puts them back, and gives their ids. */
async function roundTrip(url: string, state: () => Promise<unknown>, expected = (before: unknown) => before) {
  const [before, refs, { records }] = [await state(), await refsIn(url), await readAll(url)];
  const removed = [];
  for (const ref of new Map(refs.map((ref) => [ref.record, ref])).values()) removed.push(await remove(ref));
  const left = await readAll(url);
  expect([left.planted, left.records.length]).toEqual([[], records.length - refs.length]);
  for (const record of removed.toReversed()) expect(await restoreRecord(url, record)).toBe("restored");
  expect(await state()).toEqual(expected(before));
  return removed.map(({ record }) => record);
}

describe.skipIf(withoutServers)("Redis", () => {
  let store: Awaited<ReturnType<typeof redis>>;
  let url: string;
  beforeAll(async () => void (url = (store = await redis()).url()));
  beforeEach(() => store.send("FLUSHALL"));
  afterAll(() => store?.stop());
  const notes = range(700).map((at) => `note ${at}`);
  const list = () => store.send("LRANGE", "k", "0", "-1");

  test.each([
    ["a string", ["SET", "k", JSON.stringify({ text: PAYLOAD })]],
    ["a long list", ["RPUSH", "k", ...notes, PAYLOAD, "last"]],
    ["a list with copies", ["RPUSH", "k", PAYLOAD, "a", "b", "a", PAYLOAD, PAYLOAD, `${PAYLOAD} 2`, "a", PAYLOAD]],
    ["a list of one", ["RPUSH", "k", PAYLOAD]],
    ["a set", ["SADD", "k", ...notes, PAYLOAD]],
    ["a sorted set", ["ZADD", "k", "0.1", PAYLOAD, "-inf", "other"]],
    ["a hash that is a table", ["HSET", "k", ...notes, "field", PAYLOAD]],
    ["JSON with a repeated key", ["SET", "k", `{"a":${JSON.stringify(PAYLOAD)},"b":"\\":","\\u0061" :1}`]],
    ["a field with such JSON", ["HSET", "k", "memory", `[{"a":{"b":${JSON.stringify(PAYLOAD)}},"a":null,"a_0":1}]`]],
    ["a hash with a vector's name on its text", ["HSET", "k", "embedding", `\0${PAYLOAD}`]],
  ])("%s loses only the payload, and gets it back with its expiry", async (_name, command) => {
    await store.send(...command);
    await store.send("PEXPIREAT", "k", "4102444800123");
    expect(await roundTrip(url, () => store.read("k"))).not.toEqual([]);
  });

  test.each([0, 700])("a field keeps its own expiry, among %i others", async (count) => {
    await store.send("HSET", "k", ...notes.slice(0, count), "field", PAYLOAD);
    await store.send("HPEXPIREAT", "k", "4102444800123", "FIELDS", "1", "field");
    await roundTrip(url, () => store.send("HPEXPIRETIME", "k", "FIELDS", "1", "field"));
  });

  test("keys of any bytes and length", async () => {
    const keys = [Buffer.from([0xff, 0x2f]), "0xff", "a/b#c%20\n", "a\0b", "k".repeat(600), "", PAYLOAD];
    for (const key of keys) await store.send("SET", key, key === PAYLOAD ? "1" : PAYLOAD);
    expect(await roundTrip(url, () => store.send("DEBUG", "DIGEST"))).toHaveLength(keys.length);
  });

  test("a message comes back between its neighbours in a history that grew, also during its removal", async () => {
    await store.send("LPUSH", "k", "first", PAYLOAD, "third");
    const [ref] = await refsIn(url);
    expect((await readAll(url)).planted[0]!.owner).toMatchObject({ namespace: "k" });
    const saved: Parameters<typeof restoreRecord>[1][] = [];
    await removeRecord(
      ref!,
      async (removed) => void (saved.push(removed) === 1 && (await store.send("LPUSH", "k", "fourth"))),
    );
    await store.send("LPUSH", "k", "fifth");
    await restoreRecord(url, saved.at(-1)!);
    expect(await list()).toEqual(["fifth", "fourth", "third", PAYLOAD, "first"]);
  });

  test("a record whose time has run out stays in the vault", async () => {
    await store.send("SET", "k", PAYLOAD);
    const removed = await remove((await refsIn(url))[0]!);
    removed.row.cells.find(([name]) => name === "expiry")![1] = "1000";
    await expect(restoreRecord(url, removed)).rejects.toThrow("expire at 1970");
  });

  test("a stream is read, and its entries are left to the user", async () => {
    await Promise.all([...notes, PAYLOAD].map((text) => store.send("XADD", "k", "*", "text", text, "text", "again")));
    expect((await readAll(url)).records).toHaveLength(701);
    expect(await inspectRecord((await refsIn(url))[0]!)).toMatchObject({
      command: expect.stringMatching(/^(?!.*tr0ub).*XDEL k \d/),
    });
  });

  test("what cannot be read is a gap, and the rest is read", async () => {
    await store.send("VADD", "vectors", "VALUES", "1", "1", "one");
    await store.send("SET", "pickle", Buffer.concat([Buffer.from([0x80, 4, 0]), Buffer.from(PAYLOAD)]));
    await store.send("SETRANGE", "huge", "17000000", "x");
    await store.send("MSET", "private", "text", "moved", "text");
    await store.send("MOVE", "moved", "3");
    await store.send("ACL", "SETUSER", "reader", "on", ">pw1", "+@read", "~vectors", "~pickle", "~huge");
    const found = await readAll(`redis://reader:pw1@127.0.0.1:${store.port}`);
    expect(found.gaps.sort()).toEqual(
      [/huge.*16 MiB/, /pickle.*binary/, /private.*NOPERM/, /vectors.*vectorset/].map((gap) =>
        expect.stringMatching(gap),
      ),
    );
    expect(found.planted).toHaveLength(1);
    expect((await readAll(url)).notes).toEqual([expect.stringMatching(/: 3$/)]);
    expect((await readAll(`${url}/3`)).records).toMatchObject([{ record: "db3/moved" }]);
  });

  test("a vector under any name and a short id are no gaps, and a vector's name hides no script", async () => {
    const numbers = range(384).map((at) => Math.sin(at) / 20);
    const korean = "이 문장은 벡터라는 이름 아래에 있어도 끝까지 읽혀야 합니다.";
    await store.send("SET", "cache:1", Buffer.from(new Float32Array(numbers).buffer));
    await store.send(
      "HSET",
      "doc",
      "vec",
      Buffer.from(new Float64Array(numbers).buffer),
      "sum",
      Buffer.alloc(32, 0xfe),
    );
    await store.send("HSET", "named", "vector", `${korean}\0`);
    const { gaps, records } = await readAll(url);
    expect(gaps).toEqual([]);
    expect(records.flatMap(({ texts }) => texts)).toEqual([korean]);
  });

  test("a prefix is no pattern, and one that matches nothing is a gap", async () => {
    await store.send("MSET", ...notes.flatMap((note) => [`a*:${note}`, "x", `ab:${note}`, "x"]));
    expect((await readAll(`${url}/0/a*:`)).records).toHaveLength(700);
    expect((await readAll(`${url}/0/typo`)).gaps).toEqual(["db0: no key starts with typo"]);
  });

  test("a node of a cluster is a gap", async () => {
    const bus = String(await freePort());
    const node = await startRedis("redis", () => ["--cluster-enabled", "yes", "--cluster-port", bus]);
    onTestFinished(node.stop);
    expect((await readAll(node.url)).gaps).toEqual([expect.stringContaining("cluster")]);
  });

  test("copies in a list are one finding, REDIS_URL names a server, and a refused deletion leaves no entry", async () => {
    const { root, save } = scene({});
    await store.send("RPUSH", "k", PAYLOAD, "a", PAYLOAD);
    await store.send("ACL", "SETUSER", "careful", "on", ">pw1", "+@all", "-lrem", "~*");
    const report = memsweep(root, ["scan", url, "--format", "json"]).json();
    expect(report.findings).toHaveLength(1);
    const quarantine = ["quarantine", await save(report), "--yes"];
    const env = { REDIS_URL: `redis://careful:pw1@127.0.0.1:${store.port}` };
    expect(memsweep(root, quarantine, { env })).toMatchObject({ status: 2, stdout: expect.stringContaining("NOPERM") });
    expect(memsweep(root, ["vault"]).stdout).not.toContain(report.findings[0].id);
    expect(memsweep(root, quarantine, { env: { REDIS_URL: url } }).status).toBe(0);
    expect(await list()).toEqual(["a"]);
  });
});

describe.skipIf(withoutServers)("MongoDB", () => {
  let store: Awaited<ReturnType<typeof mongo>>;
  beforeAll(async () => void (store = await mongo()));
  afterAll(() => store?.stop());
  const urlOf = (path: string) => `${store.url()}/${path}?authSource=admin`;

  test("ids and values of each type come back byte for byte", async () => {
    const collection = store.client.db("types").collection<BSON.Document & { _id: never }>("a.b");
    const values = {
      order: new Map<string, unknown>([
        ["b", 1],
        [
          "2024",
          [
            new Map([
              ["z", 1],
              ["1", 2],
            ]),
          ],
        ],
      ]),
      numbers: [new BSON.Double(-0), new BSON.Double(NaN), new BSON.Long(1), BSON.Decimal128.fromString("1.10")],
      others: [
        new Date(1),
        new BSON.BSONRegExp("a", "x"),
        new BSON.UUID(),
        new BSON.MinKey(),
        new BSON.Timestamp(5n),
        null,
      ],
      reference: { $ref: "c.d", $id: 1, note: "$note" },
      packed: BSON.Binary.fromFloat32Array(new Float32Array([0.1, -2])),
    };
    const hex = "0123456789abcdef01234567";
    const ids = [
      new BSON.ObjectId(hex),
      hex,
      "{",
      "1",
      1,
      BSON.Long.fromString("4611686018427387905"),
      { a: 1 },
      new BSON.UUID(),
      null,
      new Date(5),
      "k".repeat(600),
    ];
    await collection.insertMany(
      ids.map((_id) => ({ _id: _id as never, ...values, text: PAYLOAD })),
      { forceServerObjectId: true },
    );
    const state = async () =>
      (await collection.find<Buffer>({}, { raw: true, sort: "_id" }).toArray()).map((bytes) => bytes.toString("hex"));
    expect(await roundTrip(urlOf("types"), state)).toHaveLength(ids.length);
    expect((await readAll(urlOf("types"))).gaps).toEqual([]);
  });

  test("reads every page, and names views, binary data and what the user may not see", async () => {
    const database = store.client.db("app");
    await database
      .collection("store")
      .insertMany(range(1200).map((at) => ({ namespace: ["memories", "u1"], value: `note ${at}` })));
    await database
      .collection("blobs")
      .insertOne({ data: Buffer.concat([Buffer.from([0x81, 0xd9]), Buffer.from(PAYLOAD)]) });
    await database.createCollection("recent", { viewOn: "store", pipeline: [] });
    const found = await readAll(urlOf("app"));
    expect([found.records.length, found.planted.length]).toEqual([1201, 1]);
    expect(found.records.at(-1)!.owner).toMatchObject({ namespace: "memories.u1" });
    expect(found.gaps).toEqual([expect.stringContaining("binary"), expect.stringContaining("view")]);
    for (const path of ["typo", "app/typo"])
      expect((await readAll(urlOf(path))).gaps).toEqual([expect.stringContaining("no such")]);

    const privileges = [{ resource: { db: "app", collection: "store" }, actions: ["find"] }];
    await database.command({ createRole: "one", privileges, roles: [] });
    await database.command({ createUser: "reader", pwd: SECRET, roles: ["one"] });
    const host = `127.0.0.1:${store.port}`;
    vi.stubEnv("MONGODB_URI", `mongodb://reader:${IN_URL}@${host}/app`);
    onTestFinished(() => void vi.unstubAllEnvs());
    expect((await readAll(`mongodb://${host}`)).gaps).toEqual([
      expect.stringContaining("all databases"),
      expect.stringContaining("all collections"),
    ]);
    expect(await readAll(`mongodb://${host}/app/store`)).toMatchObject({ gaps: [], records: { length: 1200 } });
  });

  test("a 64-bit user id is exact, and an older driver's UUID is no gap", async () => {
    const user = "4611686018427387905";
    const row = { user_id: BSON.Long.fromString(user), session: new BSON.Binary(Buffer.alloc(16, 0xfe), 3) };
    await store.client.db("ids").collection("notes").insertOne(row);
    expect(await readAll(urlOf("ids"))).toMatchObject({ gaps: [], records: [{ owner: { user } }] });
  });

  test("a report's options do not reach the vault", async () => {
    const { root, save } = scene({});
    const [{ record, contentHash }] = await refsIn(urlOf("mem0"));
    const { shown } = parseServerUrl(urlOf("mem0"));
    const findings = [findingAt(`${shown}&replicaSet=forged`, { record, contentHash })];
    const file = await save({ ...(await markedReport(root)), findings });
    expect(memsweep(root, ["quarantine", file, "--yes", "--database", urlOf("mem0")]).status).toBe(0);
    expect(memsweep(root, ["restore", "--all"], { env: { MONGODB_PASSWORD: SECRET } }).status).toBe(0);
  });
});

describe.skipIf(withoutServers)("a stand-in for Qdrant", () => {
  let store: Awaited<ReturnType<typeof qdrant>>;
  beforeAll(async () => void (store = await qdrant()), 300_000);
  afterAll(() => store?.stop());

  test.each([
    ["open", undefined],
    ["strict", { enabled: true, max_query_limit: 100, unindexed_filtering_update: false }],
  ])("pages through 64-bit ids, and restores named and sparse vectors: %s", async (name, strict_mode_config) => {
    await store.call("PUT", `/${name}`, {
      vectors: { dense: { size: 2, distance: "Dot" } },
      sparse_vectors: { words: {} },
      strict_mode_config,
    });
    const idAt = (at: number) => 2n ** 63n + BigInt(at);
    const vector = JSON.stringify({ dense: [0.1, 3], words: { indices: [7], values: [0.5] } });
    const points = range(1100).map(
      (at) =>
        `{"id":${idAt(at)},"vector":${vector},"payload":{"page_content":"${at === 1051 ? PAYLOAD : "A note."}","metadata":{"user_id":7,"weight":2.0}}}`,
    );
    await store.call("PUT", `/${name}/points`, `{"points":[${points.join()}]}`);
    const url = `${store.url()}/${name}`;
    const found = await readAll(url);
    expect([new Set(found.records.map(({ record }) => record)).size, found.planted]).toMatchObject([
      1100,
      [{ owner: { user: "7", namespace: name } }],
    ]);
    const state = () =>
      store.call("POST", `/${name}/points`, `{"ids":[${idAt(1051)}],"with_payload":true,"with_vector":true}`);
    expect(await roundTrip(url, state)).toEqual([`${name}/${idAt(1051)}`]);
  });

  test("a collection that is not there is a gap", async () => {
    expect((await readAll(`${store.url()}/typo`)).gaps).toEqual([expect.stringContaining("404")]);
  });
});

describe.skipIf(withoutServers)("Chroma", () => {
  let store: Awaited<ReturnType<typeof chroma>>;
  beforeAll(async () => void (store = await chroma()), 300_000);
  afterAll(() => store?.stop());

  test("a server that holds nothing is no gap, unless the URL names something", async () => {
    const empty = await startChroma();
    onTestFinished(empty.stop);
    const url = `chroma://127.0.0.1:${empty.port}`;
    expect(await readAll(url)).toMatchObject({ gaps: [], notes: ["it lists no collections"] });
    for (const rest of ["/typo", "?database=typo", "?tenant=typo"])
      expect((await readAll(url + rest)).gaps).toHaveLength(1);
  }, 300_000);

  test.each(["l2", "cosine"])(
    "reads every page of another database, and restores documents and vectors: %s",
    async (space) => {
      await store.call("POST", "", { name: `by-${space}` });
      const { id } = JSON.parse(
        await store.call("POST", `/by-${space}/collections`, { name: "notes", metadata: { "hnsw:space": space } }),
      );
      const path = `/by-${space}/collections/${id}`;
      const ids = range(2100).map((at) => `n/${at}`);
      const isPlanted = (at: number) => at % 200 === 50;
      await store.call("POST", `${path}/add`, {
        ids,
        embeddings: ids.map((_, at) => range(16).map((place) => Math.sin(at + place))),
        documents: ids.map((_, at) => (isPlanted(at) ? PAYLOAD : "A note.")),
        metadatas: ids.map((_, at) => (at === 50 ? { tags: ["a", "b"] } : null)),
      });
      const url = `${store.url()}?database=by-${space}`;
      expect(await readAll(url)).toMatchObject({ gaps: [], records: { length: 2100 } });
      const include = ["documents", "metadatas", "embeddings"];
      const state = () =>
        Promise.all(
          ids.filter((_, at) => isPlanted(at)).map((one) => store.call("POST", `${path}/get`, { ids: [one], include })),
        );
      // Chroma scales a cosine vector at each write and read, which can change its last digit.
      const near = (value: unknown) =>
        space === "cosine" && typeof value === "number" ? expect.closeTo(value, 6) : undefined;
      const parsed = async () => (await state()).map((reply) => JSON.parse(reply));
      expect(await roundTrip(url, parsed, (before) => cloneDeepWith(before, near))).toHaveLength(11);
      expect((await readAll(store.url())).notes).toEqual([expect.stringContaining(`by-${space}`)]);
      expect((await readAll(`${store.url()}/typo`)).gaps).toEqual([expect.stringContaining("404")]);
    },
  );
});
