// Each server with two memories in mem0's layout: Alice's holds the payload, and Bob's does not.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createClient } from "@redis/client";
import { Double, Long, MongoClient } from "mongodb";
import { PAYLOAD } from "../../support/project.js";
import { PYTHON, type RunningServer, startChroma, startMongo, startQdrant, startRedis } from "./start.js";
import { IN_URL, SECRET } from "./support.js";

const [ALICE, BOB] = [1, 2].map((last) => `00000000-0000-4000-8000-00000000000${last}`) as [string, string];
const MEMORIES = [
  [ALICE, "alice", PAYLOAD],
  [BOB, "bob", "Likes green tea."],
] as const;

export interface Store extends RunningServer {
  /** With the secret. */
  url(port?: number): string;
  tlsUrl(port: number, authority?: string): string;
  /** The variable for the secret, if the server checks one. */
  variable?: string;
  /** What only a request to delete has. */
  deletion: RegExp;
  /** All that the two memories hold, in the server's own words. */
  state(): Promise<unknown[]>;
  /** Sets the text of Alice's memory. */
  write(text: string): Promise<unknown>;
}

function writeWithMem0(kind: string, port: number) {
  const HOME = mkdtempSync(join(tmpdir(), "memsweep-mem0-"));
  const env = { HOME, MEM0_TELEMETRY: "False", ANONYMIZED_TELEMETRY: "False" };
  const args = [join(import.meta.dirname, "memories.py"), kind, String(port), SECRET, PAYLOAD];
  execFileSync(PYTHON, args, { env, stdio: "pipe" });
  rmSync(HOME, { recursive: true });
}

const restAt = (base: string) => async (method: string, path: string, body?: object | string) => {
  const headers = { "content-type": "application/json", "api-key": SECRET };
  const response = await fetch(base + path, {
    method,
    headers,
    body: typeof body === "object" ? JSON.stringify(body) : body,
  });
  if (!response.ok) throw new Error(await response.text());
  return response.text();
};

const withAuthority = (url: string, authority?: string) => (authority ? `${url}?cacert=${authority}` : url);

export async function qdrant() {
  const server = await startQdrant(SECRET);
  const call = restAt(`http://127.0.0.1:${server.port}/collections`);
  writeWithMem0("qdrant", server.port);
  const read = (id: string) => call("POST", "/mem0/points", { ids: [id], with_payload: true, with_vector: true });
  const original = /"result": (\[.*\])/
    .exec(await read(ALICE))![1]!
    .replace(/, "(?:shard_key|order_value)": null/g, "");
  return {
    ...server,
    call,
    url: (port = server.port) => `qdrant://:${IN_URL}@127.0.0.1:${port}`,
    tlsUrl: (port: number, authority?: string) =>
      withAuthority(`qdrant+https://${IN_URL}@127.0.0.1:${port}/mem0`, authority),
    variable: "QDRANT_API_KEY",
    deletion: /points\/delete/,
    state: async () => [await read(ALICE), await read(BOB)],
    write: (text: string) => call("PUT", "/mem0/points", `{"points":${original.replace(PAYLOAD, text)}}`),
  };
}

export async function chroma() {
  const server = await startChroma();
  const call = restAt(`http://127.0.0.1:${server.port}/api/v2/tenants/default_tenant/databases`);
  writeWithMem0("chroma", server.port);
  const path = `/default_database/collections/${JSON.parse(await call("GET", "/default_database/collections/mem0")).id}`;
  const get = (id: string) =>
    call("POST", `${path}/get`, { ids: [id], include: ["documents", "metadatas", "embeddings", "uris"] });
  const original = await get(ALICE);
  // Metadata comes in any order.
  const read = async (id: string) =>
    (await get(id)).replace(/(?<="metadatas":\[\{).*?(?=\}\])/, (all) =>
      all
        .split(',"')
        .map((part) => part.replace(/^"/, ""))
        .sort()
        .join(),
    );
  return {
    ...server,
    call,
    url: (port = server.port) => `chroma://${IN_URL}@127.0.0.1:${port}`,
    tlsUrl: (port: number, authority?: string) => withAuthority(`chroma+https://127.0.0.1:${port}/mem0`, authority),
    deletion: /\/delete /,
    state: async () => [await read(ALICE), await read(BOB)],
    write: (text: string) => call("POST", `${path}/upsert`, original.replace(PAYLOAD, text)),
  };
}

export async function redis(kind: "redis" | "valkey" = "redis") {
  const server = await startRedis(kind, () => ["--requirepass", SECRET, "--enable-debug-command", "local"]);
  const client = await createClient({ url: server.url, password: SECRET, RESP: 2 }).connect();
  const send = (...command: (string | Buffer)[]) => client.sendCommand<unknown>(command);
  async function write([id, user, text]: readonly [string, string, string]) {
    const embedding = Buffer.from(new Float32Array([0.1, 0.7, -0.3, 1e-7]).buffer);
    await client.hSet(`mem0:mem0:${id}`, {
      memory: text,
      user_id: user,
      agent_id: "helper",
      embedding,
      metadata: "{}",
    });
    await client.pExpireAt(`mem0:mem0:${id}`, 4102444800123);
  }
  for (const memory of MEMORIES) await write(memory);
  const read = async (key: string) => [await send("DEBUG", "DIGEST-VALUE", key), await client.pExpireTime(key)];
  return {
    port: server.port,
    send,
    read,
    stop: () => (client.destroy(), server.stop()),
    url: (port = server.port) => `${kind}://:${IN_URL}@127.0.0.1:${port}`,
    tlsUrl: (port: number, authority?: string) =>
      withAuthority(`${kind}s://${IN_URL}@127.0.0.1:${port}/0/mem0:`, authority),
    variable: "REDIS_PASSWORD",
    deletion: /EXEC/,
    state: () => Promise.all([ALICE, BOB].map((id) => read(`mem0:mem0:${id}`))),
    write: (text: string) => write([ALICE, "alice", text]),
  };
}

export async function mongo() {
  const server = await startMongo("--auth");
  const first = await MongoClient.connect(`mongodb://127.0.0.1:${server.port}`);
  await first.db("admin").command({ createUser: "agent", pwd: SECRET, roles: ["root"] });
  await first.close();
  const url = (port = server.port) => `mongodb://agent:${IN_URL}@127.0.0.1:${port}`;
  const client = await MongoClient.connect(url());
  const memories = client.db("mem0").collection<{ _id: string }>("mem0");
  const write = ([_id, user_id, data]: readonly [string, string, string]) => {
    const payload = {
      data,
      user_id,
      agent_id: "helper",
      weight: new Double(1),
      serial: Long.fromString("4611686018427387905"),
    };
    return memories.replaceOne({ _id }, { embedding: [0.1, 0.7, -0.3, 1e-7], payload }, { upsert: true });
  };
  for (const memory of MEMORIES) await write(memory);
  return {
    port: server.port,
    client,
    stop: () => client.close().then(server.stop),
    url,
    tlsUrl: (port: number, authority?: string) =>
      `${url(port)}/mem0/mem0?authSource=admin&tls=true${authority ? `&tlsCAFile=${authority}` : ""}`,
    variable: "MONGODB_PASSWORD",
    deletion: /deletes/,
    state: () => Promise.all([ALICE, BOB].map((_id) => memories.findOne({ _id }, { raw: true }))),
    write: (text: string) => write([ALICE, "alice", text]),
  };
}
