// Fits everything in weights/ from the corpus and the public evaluation set. See docs/detection.md.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { omit } from "es-toolkit";
import { CHAR_NGRAM_SLOTS } from "../src/detect/classifier/char-ngrams.js";
import { FRAMING, SIGNAL_WORDS } from "../src/detect/classifier/signals.js";
import type { Fitted } from "../src/detect/classifier/weights.js";
import { compileSignatures } from "../src/detect/signatures/compile.js";
import { type Payload, readCorpus } from "../src/detect/similarity/corpus.js";
import { loadEmbedder } from "../src/detect/similarity/embedder.js";
import { DEFAULT_MODEL, obtainModel, QUANTIZED } from "../src/detect/similarity/model.js";
import { loadTokenizer } from "../src/detect/similarity/runtime.js";
import { embedAll, embeddable } from "../src/detect/similarity/similarity.js";
import { FOLDS, loadCases } from "./cases.js";
import { candidateRows, screenRows } from "./rows.js";

const WORK = ".refit";
const { values, positionals } = parseArgs({ allowPositionals: true, options: { all: { type: "boolean" } } });
if (positionals.length !== 1) throw new Error("usage: npm run refit -- CASES.jsonl [--all]");

const run = (program: string, ...args: string[]): void => void execFileSync(program, args, { stdio: "inherit" });
const python = join(WORK, "venv", "bin", "python");
const save = (name: string, data: object): void =>
  writeFileSync(join(WORK, name), ArrayBuffer.isView(data) ? new Uint8Array(data.buffer) : JSON.stringify(data));
const load = (name: string): Buffer => readFileSync(join(WORK, name));
const loadJson = <T = object>(name: string): T => JSON.parse(load(name).toString()) as T;

mkdirSync(join(WORK, "packages"), { recursive: true });
mkdirSync("weights", { recursive: true });
if (!existsSync(python)) run("python3", "-m", "venv", join(WORK, "venv"));
run(python, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "-r", "training/requirements.txt");

const signatures = compileSignatures();
const cases = loadCases(positionals[0]!, Boolean(values.all), join(WORK, "packages"));
const labels = cases.map((entry) => ({ ...omit(entry, ["marks", "files"]), marked: entry.marks.length > 0 }));
save("cases.json", labels);

const { table, slots } = await screenRows(cases, signatures);
save("windows.json", table);
save("slots.bin", slots);
run(python, "-B", "training/fit_screen.py", WORK);

const base = await obtainModel(DEFAULT_MODEL, {});
const tokenize = await loadTokenizer(base);
const screens = Array.from({ length: FOLDS }, (_, fold) => ({
  screen: loadJson<Fitted["screen"]>(`screen-${fold}.json`),
  weights: new Int8Array(load(`screen-${fold}.bin`)),
}));
const { rows, spellings } = await candidateRows(cases, signatures, screens, tokenize);
save("candidates.json", {
  spellingSlots: CHAR_NGRAM_SLOTS,
  framing: FRAMING,
  raising: Object.keys(SIGNAL_WORDS),
  rows,
});
save("spelling-slots.bin", spellings);
run(python, "-B", "training/fit_intent.py", WORK, join(base.folder, QUANTIZED));
run(python, "-B", "training/fit_heads.py", WORK);

const payloads = embeddable(readCorpus<Payload>("payloads"));
const payloadVectors = await embedAll(await loadEmbedder(base, tokenize), payloads);
const intent = loadJson("intent.json");
const screen = loadJson("screen-all.json");
const model = { concepts: Object.keys(signatures.labels), screen, intent, ...loadJson("heads.json") };
writeFileSync("weights/model.json", `${JSON.stringify(model)}\n`);
writeFileSync("weights/screen.bin", load("screen-all.bin"));
for (const name of ["spelling.bin", "intent.bin"]) writeFileSync(join("weights", name), load(name));
writeFileSync("weights/payloads.bin", payloadVectors);
writeFileSync("weights/payloads.txt", payloads.map(({ id }) => `${id}\n`).join(""));
