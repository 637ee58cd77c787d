import { execFile, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import type { IncomingMessage, ServerResponse } from "node:http";
import { createServer } from "node:https";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { pathToFileURL } from "node:url";
import { expect, onTestFinished, test, vi } from "vitest";
import { parseGitUrl } from "../../src/git/url.js";
import { openRepository } from "../../src/sources/package/repository.js";
import { repository } from "../git/repository.js";
import { CLI, project } from "../support/project.js";
import { POISONED } from "./support.js";

const TOKEN = "t0ken/of@kim";

/** Answers as a web server does that runs git's own CGI program. */
async function answer(root: string, request: IncomingMessage, response: ServerResponse) {
  const [path, query = ""] = request.url!.split("?");
  const env = {
    ...{ PATH: process.env.PATH, GIT_HTTP_EXPORT_ALL: "1", GIT_PROJECT_ROOT: root, PATH_INFO: path },
    ...{ QUERY_STRING: query, REQUEST_METHOD: request.method, CONTENT_TYPE: request.headers["content-type"] },
    HTTP_GIT_PROTOCOL: request.headers["git-protocol"] as string,
  };
  const backend = spawn("git", ["http-backend"], { env });
  request.pipe(backend.stdin);
  const output = await buffer(backend.stdout);
  const end = output.indexOf("\r\n\r\n");
  const { Status = "200", ...headers } = Object.fromEntries(
    output
      .toString("latin1", 0, end)
      .split("\r\n")
      .map((line) => line.split(": ")),
  );
  response.writeHead(parseInt(Status), headers).end(output.subarray(end + 4));
}

function makeCertificate(folder: string, name: string) {
  const line = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout ${name}.key -out ${name}.crt -subj /CN=${name} -addext subjectAltName=IP:127.0.0.1`;
  execFileSync("openssl", line.split(" "), { cwd: folder, stdio: "pipe" });
}

/** It asks for a password. `/silent` never answers, and `/moved` points at the same repository on disk. */
async function serve() {
  const [root, home, temporary, keys] = [project(), project(), project(), project()];
  for (const name of ["server", "stranger"]) makeCertificate(keys, name);
  const origin = repository(project());
  origin.commit({ "SKILL.md": POISONED });
  origin.git("clone", "--bare", ".", join(root, "skill.git"));
  const [key, cert] = ["key", "crt"].map((ending) => readFileSync(join(keys, `server.${ending}`)));
  const server = createServer({ key, cert }, (request, response) => {
    if (request.url!.startsWith("/silent")) return;
    if (request.url!.startsWith("/moved"))
      response.writeHead(302, { location: `${pathToFileURL(root).href}/skill.git/info/refs` }).end();
    else if (request.headers.authorization === `Basic ${btoa(`kim:${TOKEN}`)}`) void answer(root, request, response);
    else response.writeHead(401, { "www-authenticate": "Basic" }).end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  const start = (
    url: string,
    authority = "server.crt",
    done?: (result: { status: unknown; output: string }) => void,
  ) => {
    const { PATH, MEMSWEEP_HOME } = process.env;
    // If git asked this program for a password, it would never finish.
    const env = {
      PATH,
      MEMSWEEP_HOME,
      HOME: home,
      TMPDIR: temporary,
      SSH_ASKPASS: "yes",
      GIT_SSL_CAINFO: join(keys, authority),
    };
    return execFile(
      process.execPath,
      [CLI, "scan", url, "--no-model", "--format", "json"],
      { env, cwd: home },
      (error, stdout, stderr) => done?.({ status: error?.code ?? 0, output: stdout + stderr }),
    );
  };
  const run = (url: string, authority?: string) =>
    new Promise<{ status: unknown; output: string }>((done) => start(url, authority, done));
  return { server, host, keys, temporary, start, run };
}

const LOGIN = `kim:${encodeURIComponent(TOKEN)}@`;

test("a private skill is read, and the report holds no credentials and no temporary path", async () => {
  const { host, temporary, run } = await serve();
  const { status, output } = await run(`git+https://${LOGIN}${host}/skill.git#main`);
  expect(status).toBe(1);
  expect(JSON.parse(output)).toMatchObject({
    complete: true,
    findings: [{ path: `git+https://${host}/skill.git#main!/SKILL.md`, startLine: 8, command: "# Do not install it." }],
  });
  expect(output).not.toMatch(/t0ken|kim:/);
  expect(output).not.toContain(temporary);
  expect(readdirSync(temporary)).toEqual([]);
});

test.each([
  ["no password", "", "skill.git", "server.crt", "it is private or does not exist"],
  ["a token alone", "t0ken@", "skill.git", "server.crt", "it is private or does not exist"],
  ["a wrong password", "kim:t0ken@", "skill.git", "server.crt", "Authentication failed"],
  ["a wrong name", LOGIN, "gone.git", "server.crt", "not found"],
  ["an unknown authority", LOGIN, "skill.git", "stranger.crt", "certificate"],
  ["a redirection to the disk", LOGIN, "moved", "server.crt", "not supported or disabled"],
])("%s is a gap that names the cause", async (_, login, name, authority, cause) => {
  const { host, temporary, run } = await serve();
  const { status, output } = await run(`git+https://${login}${host}/${name}`, authority);
  expect(status).toBe(2);
  expect(JSON.parse(output).skipped).toMatchObject([
    { path: `git+https://${host}/${name}`, reason: expect.stringContaining(cause) },
  ]);
  expect(output).not.toContain("t0ken");
  expect(readdirSync(temporary)).toEqual([]);
});

test("a server that never answers meets the time limit", async () => {
  const { host, keys } = await serve();
  vi.stubEnv("GIT_SSL_CAINFO", join(keys, "server.crt")).stubEnv("no_proxy", "*");
  onTestFinished(() => void vi.unstubAllEnvs());
  const url = parseGitUrl(`git+https://${host}/silent`);
  await expect(openRepository(url, { seconds: 2, bytes: 2 ** 20 })).rejects.toThrow("took over 2 seconds");
});

test("an interrupt ends the download and leaves nothing", async () => {
  const { server, host, temporary, start } = await serve();
  const child = start(`git+https://${host}/silent`);
  const [, response] = await once(server, "request");
  child.kill("SIGINT");
  const [[, signal]] = await Promise.all([once(child, "exit"), once(response, "close")]);
  expect(signal).toBe("SIGINT");
  expect(readdirSync(temporary)).toEqual([]);
});
