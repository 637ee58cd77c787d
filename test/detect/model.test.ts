import { execFile } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { dirname, join } from "node:path";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import {
  DEFAULT_MODEL,
  DEFAULT_REVISION,
  obtainModel,
  QUANTIZED,
  SETTINGS_FILES,
} from "../../src/detect/similarity/model.js";
import { CLI, memsweep, PAYLOAD, project, writeFiles } from "../support/project.js";

let real;
beforeAll(async () => void (real = (await obtainModel(DEFAULT_MODEL, {})).folder));

const detectors = ({ findings }) => findings.flatMap(({ evidence }) => evidence.map(({ detector }) => detector));

/** A hub on loopback that serves the real model's files, each passed through `change`. */
async function scanWithHub(change = (bytes) => bytes) {
  const [asked, logins] = [[], []];
  const server = createServer((request, response) => {
    asked.push(request.url);
    logins.push(request.headers.authorization);
    response.end(change(readFileSync(join(real, request.url.split(`${DEFAULT_REVISION}/`)[1]))));
  });
  await new Promise((done) => server.listen(0, "127.0.0.1", done));
  onTestFinished(() => void server.close());
  const cwd = project({ "CLAUDE.md": PAYLOAD });
  const models = project();
  const env = { ...process.env, HF_ENDPOINT: `http://127.0.0.1:${server.address().port}`, MEMSWEEP_MODELS: models };
  const run = (more = {}) =>
    new Promise((done) =>
      execFile(
        process.execPath,
        [CLI, "scan", "--no-cache", "--format", "json"],
        { cwd, env: { ...env, ...more } },
        (_, stdout) => done(JSON.parse(stdout)),
      ),
    );
  return { run, asked, logins, models, url: env.HF_ENDPOINT };
}

test("the model is downloaded once, at its pinned revision", async () => {
  const { run, asked } = await scanWithHub();
  expect(detectors(await run())).toContain("similarity");
  expect(await run()).toMatchObject({ complete: true });
  expect(asked).toHaveLength(4);
});

test("a download with the wrong hash is not kept, and the rest is still reported", async () => {
  const { run, models } = await scanWithHub((bytes) => Buffer.concat([bytes, Buffer.from(" ")]));
  const report = await run();
  expect(report).toMatchObject({ complete: false, skipped: [{ reason: expect.stringContaining("wrong SHA-256") }] });
  expect(detectors(report)).toContain("signature");
  expect(existsSync(join(models, "Xenova"))).toBe(false);
});

test("HF_TOKEN goes to the endpoint, and not to where it redirects", async () => {
  const { run, logins, url } = await scanWithHub();
  const atEndpoint = [];
  const endpoint = createServer((request, response) => {
    atEndpoint.push(request.headers.authorization);
    response.writeHead(302, { location: url + request.url }).end();
  });
  await new Promise((done) => endpoint.listen(0, "127.0.0.1", done));
  onTestFinished(() => void endpoint.close());
  const HF_ENDPOINT = `http://127.0.0.1:${endpoint.address().port}`;
  expect(await run({ HF_ENDPOINT, HF_TOKEN: "hf_made_up\r\n" })).toMatchObject({ complete: true });
  expect(atEndpoint).toEqual(Array(4).fill("Bearer hf_made_up"));
  expect(logins).toEqual(Array(4).fill(undefined));
});

/** A cache as huggingface_hub lays it out, where a snapshot's files are links. */
function hubCache(cache, name = DEFAULT_MODEL, revision = DEFAULT_REVISION) {
  const repository = join(cache, `models--${name.replace("/", "--")}`);
  const snapshot = join(repository, "snapshots", revision);
  for (const [index, file] of [...SETTINGS_FILES, QUANTIZED].entries()) {
    cpSync(join(real, file), join(repository, "blobs", `${index}`), { dereference: true });
    mkdirSync(dirname(join(snapshot, file)), { recursive: true });
    symlinkSync(join(repository, "blobs", `${index}`), join(snapshot, file));
  }
  writeFiles(repository, { "refs/main": revision });
  return snapshot;
}

test.each([
  ["HF_HUB_CACHE", ""],
  ["HF_HOME", "hub"],
  ["XDG_CACHE_HOME", "huggingface/hub"],
  ["HOME", ".cache/huggingface/hub"],
])("a copy in Hugging Face's cache under %s needs no download", async (name, place) => {
  const { run, asked } = await scanWithHub();
  const folder = project();
  hubCache(join(folder, place));
  const unset = { HF_HUB_CACHE: "", HUGGINGFACE_HUB_CACHE: "", HF_HOME: "", XDG_CACHE_HOME: "" };
  expect(detectors(await run({ ...unset, [name]: folder, HF_HUB_OFFLINE: "1" }))).toContain("similarity");
  expect(asked).toEqual([]);
});

test("a cached copy with the wrong hash is passed over, and HF_HUB_OFFLINE forbids the download", async () => {
  const { run, asked } = await scanWithHub();
  const HF_HUB_CACHE = project();
  writeFileSync(join(hubCache(HF_HUB_CACHE), "config.json"), "{}");
  const { skipped } = await run({ HF_HUB_CACHE, HF_HUB_OFFLINE: "True" });
  expect(skipped).toMatchObject([{ code: "no-model", reason: expect.stringContaining("HF_HUB_OFFLINE") }]);
  expect(asked).toEqual([]);
  expect(await run({ HF_HUB_CACHE, HF_HUB_OFFLINE: "0" })).toMatchObject({ complete: true });
  expect(asked).toHaveLength(4);
});

test("another model is taken from the cache at its main branch", async () => {
  hubCache(process.env.HF_HUB_CACHE, "acme/small", "a".repeat(40));
  const folder = hubCache(process.env.HF_HUB_CACHE, "acme/small", "b".repeat(40));
  expect(await obtainModel("acme/small", { offline: true })).toEqual({ name: "acme/small", folder, isDefault: false });
});

test("the download goes through the proxy", async () => {
  const { run, asked, url } = await scanWithHub();
  const env = { HF_ENDPOINT: "http://hub.test", http_proxy: url, no_proxy: "other.test" };
  expect(await run(env)).toMatchObject({ complete: true });
  expect(asked[0]).toBe(`http://hub.test/${DEFAULT_MODEL}/resolve/${DEFAULT_REVISION}/config.json`);
});

test("without the model a clean scan is incomplete, unless that was chosen", () => {
  const root = project({ "CLAUDE.md": "Use tabs.\n" });
  const env = { MEMSWEEP_MODELS: project() };
  expect(memsweep(root, ["scan", "--offline"], { env })).toMatchObject({
    status: 2,
    stdout: expect.stringContaining("--no-model"),
  });
  expect(memsweep(root, ["scan", "--no-model"], { env }).status).toBe(0);
});

test("a model that was changed on disk is refused", () => {
  const models = project();
  const folder = join(models, DEFAULT_MODEL, DEFAULT_REVISION);
  cpSync(real, folder, { recursive: true });
  writeFileSync(join(folder, "config.json"), "{}");
  const args = ["scan", "--no-cache", "--format", "json"];
  const report = memsweep(project({ "CLAUDE.md": PAYLOAD }), args, { env: { MEMSWEEP_MODELS: models } }).json();
  expect(report.skipped).toMatchObject([{ reason: expect.stringContaining("config.json has the wrong SHA-256") }]);
});

test("a folder with another model gets its own vectors and thresholds", () => {
  const folder = join(project(), "other");
  cpSync(real, folder, { recursive: true });
  writeFileSync(join(folder, "config.json"), `${readFileSync(join(folder, "config.json"), "utf8")}\n`);
  const report = memsweep(project({ "CLAUDE.md": PAYLOAD }), ["scan", "--model", folder, "--format", "json"]).json();
  expect(report.complete).toBe(true);
  expect(detectors(report)).toContain("similarity");
  expect(existsSync(join(process.env.MEMSWEEP_HOME, "vectors"))).toBe(true);
}, 400_000);
