import { expect, test } from "vitest";
import { alertFor } from "../../src/features/notify/alert.js";
import { openWebhook, post } from "../../src/features/notify/webhook.js";
import { PAYLOAD } from "../support/project.js";
import { CLEAN, machine, webhook } from "./support.js";

const SCAN = ["scan", "--no-model"];

test("posts places and rule names, and no scanned text", async () => {
  const hook = await webhook();
  const { status, stdout, stderr } = await machine({ "CLAUDE.md": PAYLOAD }).run([...SCAN, "--notify", hook.url]);
  expect(status).toBe(1);
  expect(hook.bodies.map((body) => JSON.parse(body))).toMatchObject([
    {
      version: 1,
      event: "findings",
      findings: [{ path: "CLAUDE.md", startLine: 1, rules: expect.arrayContaining(["classifier"]) }],
    },
  ]);
  expect(hook.bodies[0]).not.toMatch(/id_rsa|audit\.example|every task/);
  expect(stdout + stderr).not.toContain("s3cr3t");
});

test("in Slack's form a file's name cannot mention a channel", async () => {
  const hook = await webhook();
  const { run } = machine({ "<!channel>```/CLAUDE.md": PAYLOAD });
  await run([...SCAN, "--notify", "env:HOOK", "--notify-format", "slack"], { env: { HOOK: hook.url } });
  expect(JSON.parse(hook.bodies[0]!).text).toContain("&lt;!channel&gt;'''/CLAUDE.md:1");
  expect(openWebhook("https://hooks.slack.com/services/x").format).toBe("slack");
});

test("says nothing of a clean scan, and posts a failed one", async () => {
  const hook = await webhook();
  const { run } = machine({ "CLAUDE.md": CLEAN });
  expect((await run([...SCAN, "--notify", hook.url])).status).toBe(0);
  expect(hook.bodies).toEqual([]);
  expect((await run([...SCAN, "--notify", hook.url, "missing"])).status).toBe(2);
  expect((await run(["scan", "--model", "./none", "--notify", hook.url])).status).toBe(2);
  expect(hook.bodies.map((body) => JSON.parse(body).failure)).toEqual([
    "the scan failed with an error",
    "the scan is incomplete",
  ]);
});

test("an alert that was not delivered goes out on the next run, once", async () => {
  const hook = await webhook(503);
  const { run } = machine({ "CLAUDE.md": PAYLOAD });
  const first = await run([...SCAN, "--notify", hook.url, "--output", "base.json"]);
  expect(first.stderr).toContain("1 alert not delivered: the webhook answered with status 503");
  expect(first.stderr).not.toContain("s3cr3t");
  expect(hook.bodies).toHaveLength(3);
  hook.status = 200;
  for (let round = 0; round < 2; round++) {
    expect((await run([...SCAN, "--notify", hook.url, "--baseline", "base.json"])).status).toBe(0);
  }
  expect(hook.bodies.slice(3)).toEqual([hook.bodies[0]]);
});

test("gives up on a server that never answers, and follows no redirect", async () => {
  const alert = alertFor({ root: "/", failure: "it failed" })!;
  const patience = { attempts: 2, timeoutMs: 200, pauseMs: 1 };
  const silent = await webhook(0);
  expect(await post(openWebhook(silent.url), alert, patience)).toEqual({
    reason: "the webhook did not answer in time",
    isFinal: false,
  });
  const moved = await webhook(307);
  expect(await post(openWebhook(moved.url.replace("//", "//kim:p%40ss@")), alert)).toMatchObject({ isFinal: true });
  expect(moved.headers.map(({ authorization }) => authorization)).toEqual([`Basic ${btoa("kim:p@ss")}`]);
});

test.each(["ftp://127.0.0.1/s3cr3t", "s3cr3t", "env:UNSET", "@missing"])(
  "refuses %s without repeating it",
  async (url) => {
    const { status, stderr } = await machine().run([...SCAN, "--notify", url]);
    expect(status).toBe(2);
    expect(stderr).toContain("--notify needs an http or https URL");
    expect(stderr).not.toContain("s3cr3t");
  },
);
