// Starts the servers that .ci/setup/servers.sh installs, each on a free port of loopback with a folder of its own.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, existsSync, mkdtempSync, openSync, readFileSync, rmSync } from "node:fs";
import { connect } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { freePort } from "../../support/ports.js";

const PREFIX = process.env.MEMSWEEP_TEST_SERVERS ?? "/opt/memsweep-servers";

export const hasServers = existsSync(join(PREFIX, "redis/bin/redis-server"));

export const PYTHON = join(PREFIX, "python/bin/python");

export interface RunningServer {
  port: number;
  stop(): Promise<void>;
}

function isListening(port: number): Promise<boolean> {
  const socket = connect(port, "127.0.0.1");
  return once(socket, "connect")
    .then(Boolean, () => false)
    .finally(() => socket.destroy());
}

async function start(program: string, argsFor: (port: string) => string[]): Promise<RunningServer> {
  const [port, cwd] = [await freePort(), mkdtempSync(join(tmpdir(), "memsweep-server-"))];
  // With a pipe, the server would stall while a test waits for a command.
  const log = openSync(join(cwd, "log"), "w");
  const child = spawn(join(PREFIX, program), argsFor(String(port)), {
    cwd,
    env: { HOME: cwd },
    stdio: ["ignore", log, log],
  });
  closeSync(log);
  await once(child, "spawn");
  const ended = once(child, "close");
  while (!(await isListening(port))) {
    if (child.exitCode !== null) throw new Error(`${program} did not start: ${readFileSync(join(cwd, "log"), "utf8")}`);
    await sleep(50);
  }
  return {
    port,
    async stop() {
      child.kill("SIGKILL");
      await ended;
      rmSync(cwd, { recursive: true, force: true });
    },
  };
}

/** It keeps nothing on disk. `settings` gives further arguments. */
export async function startRedis(
  kind: "redis" | "valkey" = "redis",
  settings: (port: string) => string[] = () => [],
): Promise<RunningServer & { url: string }> {
  const server = await start(`${kind}/bin/${kind}-server`, (port) => [
    ...["--bind", "127.0.0.1", "--port", port, "--save", ""],
    ...settings(port),
  ]);
  return { ...server, url: `redis://127.0.0.1:${server.port}` };
}

export const startMongo = (...settings: string[]): Promise<RunningServer> =>
  start("mongodb/bin/mongod", (port) => [
    ...["--bind_ip", "127.0.0.1", "--port", port, "--dbpath", ".", "--nounixsocket", "--wiredTigerCacheSizeGB", "0.25"],
    ...settings,
  ]);

export const startChroma = (): Promise<RunningServer> =>
  start("python/bin/chroma", (port) => ["run", "--host", "127.0.0.1", "--port", port, "--path", "data"]);

/** A stand-in, and not the real server. */
export const startQdrant = (key: string): Promise<RunningServer> =>
  start("python/bin/python", (port) => [join(import.meta.dirname, "qdrant.py"), port, key]);
