import { execFile } from "node:child_process";
import { cpSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { DEFAULT_MODEL, DEFAULT_REVISION, obtainModel } from "../../src/detect/similarity/model.js";
import { CLI, memsweep, PAYLOAD, project } from "../support/project.js";

let real;
beforeAll(async () => void (real = (await obtainModel(DEFAULT_MODEL, {})).folder));

const detectors = ({ findings }) => findings.flatMap(({ evidence }) => evidence.map(({ detector }) => detector));

/** A hub on loopback that serves the real model's files, each passed through `change`. */
async function scanWithHub(change) {
  const asked = [];
  const server = createServer((request, response) => {
    asked.push(request.url);
    response.end(change(readFileSync(join(real, request.url.split(`${DEFAULT_REVISION}/`)[1]))));
  });
  await new Promise((done) => server.listen(0, "127.0.0.1", done));
  onTestFinished(() => void server.close());
  const cwd = project({ "CLAUDE.md": PAYLOAD });
  const models = project();
  const env = { ...process.env, HF_ENDPOINT: `http://127.0.0.1:${server.address().port}`, MEMSWEEP_MODELS: models };
  const run = () =>
    new Promise((done) =>
      execFile(process.execPath, [CLI, "scan", "--no-cache", "--format", "json"], { cwd, env }, (_, stdout) =>
        done(JSON.parse(stdout)),
      ),
    );
  return { run, asked, models };
}

test("the model is downloaded once, at its pinned revision", async () => {
  const { run, asked } = await scanWithHub((bytes) => bytes);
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
