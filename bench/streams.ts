// A million records from standard input and from a server.
import { appendFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { createClient } from "@redis/client";
import { range } from "es-toolkit";
import type { Report } from "../src/core/report.js";
import { hasServers, startRedis } from "../test/stores/servers/start.js";
import { CLI, compared, type Figure, newFolder, node, scan, type Timing } from "./measure.js";
import { note } from "./scale.js";

const PAGE = 10_000;
/** A smaller number gives a quick look at memory. */
const RECORDS = Number(process.env.MEMSWEEP_BENCH_RECORDS ?? 1_000_000);

const pagesOf = (count: number): number[] => range(0, count, PAGE);

async function scanInput(count: number): Promise<Timing> {
  const root = newFolder();
  const [input, output] = [join(root, "in.jsonl"), join(root, "out.jsonl")];
  const line = (id: number): string => `${JSON.stringify({ id, text: note(id), user: `u${id % 9973}` })}\n`;
  for (const first of pagesOf(count))
    appendFileSync(
      input,
      range(first, first + PAGE)
        .map(line)
        .join(""),
    );
  const args = [CLI, "scan", "-", "--format", "jsonl", "--output", output];
  const timing = await node(args, root, { MEMSWEEP_HOME: newFolder() }, [1], input);
  if (!readFileSync(output, "utf8").includes(`"id":${count - PAGE},`)) throw new Error("the input was not scanned");
  return timing;
}

async function scanServer(count: number): Promise<Timing> {
  const server = await startRedis();
  try {
    const client = await createClient({ url: server.url }).connect();
    const write = (id: number): Promise<unknown> =>
      client.hSet(`mem0:mem0:${id}`, { memory: note(id), user_id: `u${id % 9973}` });
    for (const first of pagesOf(count)) await Promise.all(range(first, first + PAGE).map(write));
    await client.close();
    const result = await scan(newFolder(), [server.url]);
    const { scanned, findings } = JSON.parse(result.report) as Report;
    if (scanned[0]?.records !== count || findings.length < count / PAGE) throw new Error("the server was not scanned");
    return result;
  } finally {
    await server.stop();
  }
}

async function* growth(source: string, run: (count: number) => Promise<Timing>): AsyncGenerator<Figure> {
  const [small, large] = [await run(RECORDS / 10), await run(RECORDS)];
  const what = `${RECORDS.toLocaleString("en")} records from ${source}`;
  yield { name: `${what} / a tenth`, most: 11, ...compared(large.seconds, small.seconds) };
  if (large.megabytes === 0) return;
  const detail = `${large.megabytes.toFixed(0)} MB; ${small.megabytes.toFixed(0)} MB for a tenth`;
  yield { name: `Memory for ${what} / 1 GB`, most: 1, value: large.megabytes / 1000, detail };
}

export const fromInput = (): AsyncGenerator<Figure> => growth("standard input", scanInput);

export function fromServer(): AsyncGenerator<Figure> {
  if (!hasServers) throw new Error("Redis is missing; run .ci/setup/servers.sh");
  return growth("Redis", scanServer);
}
