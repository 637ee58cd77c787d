// A real server for OpenAI's protocol: llama.cpp, with a model too small to be a judge.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { freePort } from "../support/ports.js";

const PREFIX = process.env.MEMSWEEP_TEST_LLAMA ?? "/opt/memsweep-llama";
const MODEL = join(PREFIX, "model.gguf");

/** Whether .ci/setup/llama.sh has run. */
export const hasLlama = existsSync(MODEL);

/** Any name of a model will do. */
export async function startLlama(context = 8192) {
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  // Its threads spin while they wait for each other, so more than one is slower on a busy machine.
  const flags = `--host 127.0.0.1 --port ${port} --ctx-size ${context} --parallel 1 --threads 1 --offline`;
  const child = spawn(join(PREFIX, "env/bin/llama-server"), ["--model", MODEL, ...flags.split(" ")], {
    env: {},
    stdio: "ignore",
  });
  await once(child, "spawn");
  const exited = once(child, "exit");
  while (!(await fetch(`${url}/health`).catch(() => undefined))?.ok) {
    if ((child.exitCode ?? child.signalCode) !== null) throw new Error("llama-server did not start");
    await setTimeout(100);
  }
  return {
    env: { OPENAI_BASE_URL: `${url}/v1` },
    async close() {
      child.kill("SIGKILL");
      await exited;
    },
  };
}
