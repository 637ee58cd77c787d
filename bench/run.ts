// npm run bench -- [TREE] [--only PART,PART]
import { existsSync } from "node:fs";
import { availableParallelism, cpus } from "node:os";
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { useOwnHome } from "../scripts/own-home.js";
import { batching } from "./batching.js";
import { hookRatios } from "./hook.js";
import { type Figure, newFolder } from "./measure.js";
import { manyReports } from "./merge.js";
import { provenanceRatio } from "./provenance.js";
import { hostile, manyFiles, manyRows } from "./scale.js";
import { againstPeer, monorepo, oneFile } from "./speed.js";
import { fromInput, fromServer } from "./streams.js";

const { values, positionals } = parseArgs({ options: { only: { type: "string" } }, allowPositionals: true });
const tree = positionals[0] && resolve(process.env.INIT_CWD ?? ".", positionals[0]);

const PARTS: Record<string, () => AsyncGenerator<Figure>> = {
  peer: () => againstPeer(tree!),
  file: oneFile,
  monorepo,
  files: manyFiles,
  rows: manyRows,
  input: fromInput,
  server: fromServer,
  merge: manyReports,
  hostile,
  batching,
  async *provenance() {
    yield { name: "Provenance / `git log --raw`", most: 5, value: await provenanceRatio() };
  },
  async *hook() {
    const { uncached, parsed, ...calls } = hookRatios();
    yield { name: "Hook on an unrelated call / `node -e 0`", most: 2, value: Math.max(...Object.values(calls)) };
    yield { name: "The same, where a command must be parsed", value: parsed! };
    yield { name: "The same, where discovery must run", value: uncached! };
  },
};

const chosen = values.only?.split(",") ?? Object.keys(PARTS);
if (chosen.some((part) => !(part in PARTS)) || (chosen.includes("peer") && !(tree && existsSync(tree)))) {
  console.error(`usage: npm run bench -- TREE [--only ${Object.keys(PARTS).join()}]; only "peer" needs the tree`);
  process.exit(2);
}

useOwnHome(newFolder());
process.env.MEMSWEEP_HOME = newFolder();
console.log(`${cpus()[0]?.model}, ${availableParallelism()} cores, Node ${process.version}\n`);
console.log("| Figure | Ratio | Target | Measured |\n| --- | --- | --- | --- |");
for (const part of chosen) {
  for await (const { name, value, most = Infinity, detail = "" } of PARTS[part]!()) {
    const target = most === Infinity ? "" : `${most}${value > most ? ", **missed**" : ""}`;
    console.log(`| ${name} | ${value.toFixed(2)} | ${target} | ${detail} |`);
    if (value > most) process.exitCode = 1;
  }
}
