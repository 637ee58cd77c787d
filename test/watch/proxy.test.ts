import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { createServer, type IncomingMessage } from "node:http";
import { createServer as createTlsServer } from "node:https";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { proxyFor } from "../../src/core/proxy.js";
import { openProvider } from "../../src/detect/judge/providers/index.js";
import { failureOf, QUESTION, useEnvironment } from "../judge/providers-support.js";
import { PAYLOAD, project } from "../support/project.js";
import { machine, runFile } from "./support.js";

const LOGIN = "kim:s3cr3t%2Fword";
const NOTIFY = ["scan", "--no-model", "--notify"];

/** A proxy on loopback that wants a login, and itself plays every host behind it. */
async function startProxy() {
  const keys = project();
  const line = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key -out crt -subj /CN=hooks -addext subjectAltName=DNS:hooks.test`;
  execFileSync("openssl", line.split(" "), { cwd: keys, stdio: "pipe" });
  const seen: string[] = [];
  const admits = ({ method, url, headers }: IncomingMessage) => {
    seen.push(`${method} ${url}`);
    return headers["proxy-authorization"] === `Basic ${btoa("kim:s3cr3t/word")}`;
  };
  const [key, cert] = ["key", "crt"].map((name) => readFileSync(join(keys, name)));
  const behind = createTlsServer({ key, cert }, (request, response) => {
    seen.push(admits(request) ? "the login went through the tunnel" : "inside");
    response.end();
  });
  const server = createServer((request, response) => response.writeHead(admits(request) ? 200 : 407).end());
  server.on("connect", (request, socket) => {
    if (!admits(request)) return void socket.end("HTTP/1.1 407 Login\r\n\r\n");
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    behind.emit("connection", socket);
  });
  await new Promise<void>((done) => server.listen(0, "127.0.0.1", done));
  onTestFinished(() => void server.close().closeAllConnections());
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { seen, host, url: `http://${LOGIN}@${host}`, NODE_EXTRA_CA_CERTS: join(keys, "crt") };
}

test.each([
  ["https://a.test", { HTTPS_PROXY: "p:1", HTTP_PROXY: "p:2" }, "HTTPS_PROXY"],
  ["https://a.test", { HTTPS_PROXY: "p:1", https_proxy: "p:2" }, "https_proxy"],
  ["https://a.test", { HTTPS_PROXY: "p:1", https_proxy: "" }, "HTTPS_PROXY"],
  ["https://a.test", { HTTP_PROXY: "p:1" }, undefined],
  ["http://a.test", { HTTP_PROXY: "p:1", ALL_PROXY: "socks5://p" }, "HTTP_PROXY"],
  ["http://a.test", { all_proxy: "p:1" }, "all_proxy"],
  ["http://localhost:11434", { ALL_PROXY: "socks5://p" }, undefined],
  ["http://[::1]", { HTTP_PROXY: "p:1" }, undefined],
])("%s with %o goes by %s", (url, variables, name) => {
  useEnvironment(variables);
  expect(proxyFor(new URL(url))?.name).toBe(name);
});

test.each([
  ["*", "a.test", true],
  ["b.test, A.test", "x.a.test", true],
  [".a.test", "a.test", true],
  ["*.a.test", "x.a.test", true],
  ["a.test", "xa.test", false],
  ["a.test:443", "a.test", true],
  ["a.test:443", "a.test:8443", false],
  ["192.0.2.0/24", "192.0.2.7", true],
  ["192.0.2.0/99,2.7,192.0.2.70,::/0", "192.0.2.7", false],
  ["2001:db8::/32", "[2001:db8::1]", true],
  ["[2001:db8::1]:8443", "[2001:db8::1]:8443", true],
])("NO_PROXY=%s exempts %s: %s", (NO_PROXY, host, isExempt) => {
  useEnvironment({ HTTPS_PROXY: "p:1", NO_PROXY });
  expect(!proxyFor(new URL(`https://${host}`))).toBe(isExempt);
});

test("an alert goes through the proxy, in a tunnel only for https", async () => {
  const { seen, url, NODE_EXTRA_CA_CERTS } = await startProxy();
  for (const scheme of ["https", "http"]) {
    const env = { ALL_PROXY: url, NODE_EXTRA_CA_CERTS };
    const result = await machine({ "CLAUDE.md": PAYLOAD }).run([...NOTIFY, `${scheme}://hooks.test/in`], { env });
    expect(result).toMatchObject({ status: 1, stderr: "" });
  }
  expect(seen).toEqual(["CONNECT hooks.test:443", "POST /in", "inside", "POST http://hooks.test/in"]);
});

test.each([
  ["https", "http://kim:s3cr3t@HOST", "the proxy in ALL_PROXY answered with status 407"],
  ["http", "kim:s3cr3t@HOST", "the proxy in ALL_PROXY answered with status 407"],
  ["https", "socks5://kim:s3cr3t@HOST", "ALL_PROXY must be an HTTP proxy"],
  ["https", "http://localhost:1/s3cr3t@HOST", "ALL_PROXY must be an HTTP proxy"],
])("for %s, the fault of %s is named without its password", async (scheme, value, message) => {
  const env = { ALL_PROXY: value.replace("HOST", (await startProxy()).host) };
  const { stderr } = await machine({ "CLAUDE.md": PAYLOAD }).run([...NOTIFY, `${scheme}://hooks.test`], { env });
  expect(stderr).toContain(message);
  expect(stderr).not.toContain("s3cr3t");
});

test("a proxy that hangs up is asked once for each attempt", async () => {
  let tunnels = 0;
  const server = createServer().on("connect", (_, socket) => socket.end(() => tunnels++));
  await new Promise<void>((done) => server.listen(0, "127.0.0.1", done));
  onTestFinished(() => void server.close());
  const env = { HTTPS_PROXY: `127.0.0.1:${(server.address() as AddressInfo).port}` };
  const { stderr } = await machine({ "CLAUDE.md": PAYLOAD }).run([...NOTIFY, "https://hooks.test"], { env });
  expect([tunnels, stderr]).toEqual([3, expect.stringContaining("the proxy in HTTPS_PROXY gave no connection")]);
});

test.each(["openai", "anthropic"])("the %s judge goes through the proxy, and stops if it refuses", async (name) => {
  const { seen, host } = await startProxy();
  const prefix = name.toUpperCase();
  useEnvironment({ [`${prefix}_BASE_URL`]: "https://judge.test", [`${prefix}_API_KEY`]: "k", https_proxy: host });
  const failure = await failureOf((await openProvider(`${name}:m`)).ask(QUESTION));
  expect(failure).toMatchObject({
    isFatal: true,
    message: expect.stringContaining("https_proxy answered with status 407"),
  });
  expect(seen[0]).toBe("CONNECT judge.test:443");
});

test("a scheduled job keeps the network's variables, with those that are secret or long in private files", async () => {
  const { seen, url, NODE_EXTRA_CA_CERTS } = await startProxy();
  const { home, run, read } = machine({ "CLAUDE.md": PAYLOAD });
  const kept = { HTTP_PROXY: "p.test:1", HF_ENDPOINT: "https://hub.test", HF_HOME: "/hf", MEMSWEEP_HOST: "desk-7" };
  const env = { ...kept, NODE_EXTRA_CA_CERTS, https_proxy: url, HF_TOKEN: "s3cr3t", NO_PROXY: "a.test,".repeat(200) };
  await run(["schedule", "install", "--scheduler", "cron", "--notify", "https://hooks.test/in"], { env });
  const line = read("crontab");
  for (const [name, value] of Object.entries(kept)) expect(line).toContain(` ${name}=${value} `);
  expect(line).toMatch(/NO_PROXY_FILE=.*HF_TOKEN_FILE=/);
  expect(line).not.toContain("s3cr3t");
  await runFile("/bin/sh", ["-c", line.split(" ").slice(5).join(" ")], { cwd: home, env: {} });
  expect(seen).toEqual(["CONNECT hooks.test:443", "POST /in", "inside"]);
});

test("--print shows no secret, and names the private files that it leaves unwritten", async () => {
  const env = { HTTPS_PROXY: `http://${LOGIN}@p.test:1`, HF_ENDPOINT: "https://hub.test/?key=s3cr3t" };
  const flags = [
    "--scheduler",
    "cron",
    "--notify",
    "https://hooks.test/s3cr3t",
    "--heartbeat",
    "https://beat.test/s3cr3t",
  ];
  const { stdout, stderr } = await machine().run(["schedule", "install", "--print", ...flags], { env });
  expect(stdout + stderr).not.toContain("s3cr3t");
  expect(stderr).toMatch(/does not write: \S+HTTPS_PROXY, \S+HF_ENDPOINT, \S+webhook, \S+heartbeat\n/);
});
