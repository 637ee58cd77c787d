import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { withLogin } from "../../../src/stores/servers/login.js";
import { pagesByOffset } from "../../../src/stores/servers/offsets.js";
import { parseServerUrl } from "../../../src/stores/servers/url.js";
import { project } from "../../support/project.js";

afterEach(() => vi.unstubAllEnvs());

test.each([
  ["qdrant+https://hunter2@db:6333/mem0?cacert=ca.pem", "qdrant+https://db:6333/mem0"],
  ["chroma://u:hunter2@db/notes?database=d", "chroma://db/notes?database=d"],
  ["redis://hunter2@db", "redis://db"],
  ["REDISS://u:hun@ter2@[::1]:7/3/mem0:", "rediss://u:@[::1]:7/3/mem0:"],
  ["mongodb://u:hunter2@a,b:2/d/c?TLS=true&proxyPassword=hunter2", "mongodb://u@a,b:2/d/c?TLS=true"],
  ["mongodb+srv://db/?authMechanismProperties=TOKEN:hunter2", "mongodb+srv://db/"],
])("%s is shown without its secret", (url, shown) => {
  expect([parseServerUrl(url).shown, parseServerUrl(shown).shown]).toEqual([shown, shown]);
  expect(parseServerUrl(url).secrets).not.toEqual([]);
  expect(parseServerUrl(shown).place).toBe(parseServerUrl(url).place);
});

test.each([
  "redis://u:hun/ter2@db",
  "redis://u:12?hunter2@db",
  "redis://db/hunter2",
  "redis://db?password=hunter2",
  "qdrant://db?api_key=hunter2",
  "qdrant://db/c&key=hunter2",
  "mongodb://u:hun#ter2@db",
  "mongodb://u:hunter2",
  "chroma://",
  "qdrants://hunter2@db",
])("%s is refused without being repeated", (url) => expect(() => parseServerUrl(url)).toThrow(/^(?!.*ter2).* URL /));

test("one database has one place, however it is spelt", () => {
  const places = (...urls: string[]) => new Set(urls.map((url) => parseServerUrl(url).place)).size;
  expect(places("redis://DB", "valkey://u:p@db:6379/0/mem0:")).toBe(1);
  expect(
    places("redis://db", "redis://db/1", "redis://db:1", "qdrant://db:6379", "chroma://db", "chroma://db?tenant=t"),
  ).toBe(6);
});

test.each([
  ["rediss://db/2", "hunter2"],
  ["redis://db", ""],
  ["rediss://other", ""],
  ["rediss://stranger:@db", ""],
  ["rediss://:own@db", "own"],
])("REDIS_URL lends its password only to its own server and user, over TLS: %s", (url, password) => {
  vi.stubEnv("REDIS_URL", "rediss://u:hunter2@db:6379");
  expect(withLogin(parseServerUrl(url)).password).toBe(password);
});

test("a variable's value can be in a file", () => {
  vi.stubEnv("QDRANT_API_KEY_FILE", join(project({ key: "\ufeffhunter2\r\n" }), "key"));
  expect(withLogin(parseServerUrl("qdrant://db")).password).toBe("hunter2");
});

test.each([0, 1, 29, 30, 100])(
  "after %i deletions between two pages, nothing is missed without a gap",
  async (count) => {
    const items = Array.from({ length: 250 }, (_, at) => String(at));
    const read = (offset: number) => Promise.resolve(items.slice(offset && count).slice(offset, offset + 100));
    const pages = [];
    for await (const page of pagesByOffset(100, read, String)) pages.push(page);
    if (count < 30) expect(pages.flat()).toEqual(items);
    else expect(pages.at(-1)).toMatchObject({ code: "unreadable" });
  },
);
