import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { PAYLOAD, project, timeless } from "../support/project.js";
import { FILES, HARMLESS, user } from "./support.js";

const LARGE = { ...FILES, "big/CLAUDE.md": HARMLESS.repeat(7000) };

/** Runs `code` at the start of every worker. */
function inWorkers(code: string) {
  const script = join(
    project({ "worker.cjs": `if (process.argv[1].endsWith("worker.js")) { ${code} }` }),
    "worker.cjs",
  );
  return { NODE_OPTIONS: `--require ${script}`, MEMSWEEP_WORKERS: "2" };
}

test("workers report what one process does, for files and for a store", () => {
  const note = (at: number) => (at % 1000 === 7 ? PAYLOAD : `Note ${at}. ${HARMLESS}`);
  const records = Array.from({ length: 3000 }, (_, at) =>
    JSON.stringify({ type: "entity", name: `n${at}`, entityType: "note", observations: [note(at)] }),
  );
  const [root, { scan }] = [project({ ...LARGE, "memory.jsonl": records.join("\n") }), user()];
  const log = join(project(), "log");
  const alone = scan(root, [".", "memory.jsonl", "--no-cache"], { MEMSWEEP_WORKERS: "0" });
  expect(alone.json().scanned).toContainEqual(expect.objectContaining({ path: "memory.jsonl", records: 3000 }));
  const counted = inWorkers(`require("fs").appendFileSync(${JSON.stringify(log)}, "w")`);
  for (const round of ["first", "cached"]) {
    expect(timeless(scan(root, [".", "memory.jsonl"], counted).stdout), round).toBe(timeless(alone.stdout));
    expect(readFileSync(log, "utf8"), round).toBe("wwww");
  }
});

test("a worker that dies takes one file along, by name", () => {
  const dies = `const on = process.on; process.on = (name, listener) => on.call(process, name, (job) =>
    job?.contents?.[0].file.path.endsWith("big/CLAUDE.md") ? process.kill(process.pid, "SIGKILL") : listener(job));`;
  const root = project({ ...LARGE, "AGENTS.md": "Use tabs." });
  const { skipped, scanned } = user().scan(root, ["--no-model"], inWorkers(dies)).json();
  expect(skipped).toEqual([
    { path: "big/CLAUDE.md", code: "failed", reason: expect.stringContaining("worker was killed") },
  ]);
  expect(scanned).toHaveLength(Object.keys(FILES).length);
});

test("where no worker can start, the scan does the work", () => {
  const { scanned } = user().scan(project(LARGE), ["--no-model"], inWorkers("process.exit(1)")).json();
  expect(scanned).toHaveLength(Object.keys(LARGE).length);
});

test("a budget stops a worker in the middle of a file, and the next scan goes on from the cache", () => {
  const stalls = `const on = process.on; process.on = (name, listener) => on.call(process, name, (job) => {
    if (job?.contents?.[0].file.kind === "skill") setTimeout(() => { for (;;); }, 1500); else listener(job); });`;
  const [root, { scan }] = [project(FILES), user()];
  const first = scan(root, ["--no-model", "--budget", "4s"], { ...inWorkers(stalls), MEMSWEEP_WORKERS: "1" }).json();
  const left = first.skipped.filter(({ code }: { code: string }) => code === "out-of-time");
  expect(left.map(({ path }: { path: string }) => path)).toEqual(Object.keys(FILES).slice(-2));
  expect(first.complete).toBe(false);

  const onlySkills = inWorkers(stalls.replace("===", "&& job.contents[0].file.kind !=="));
  expect(timeless(scan(root, ["--no-model", "--budget", "1m"], onlySkills).stdout)).toBe(
    timeless(scan(root, ["--no-model", "--no-cache"]).stdout),
  );
});
