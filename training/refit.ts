// Fits everything in weights/ from the corpus and the public evaluation set. See docs/refitting.md.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { parseArgs } from "node:util";
import { omit, sortBy, union } from "es-toolkit";
import { sha256 } from "../src/core/hash.js";
import { CHAR_NGRAM_SLOTS } from "../src/detect/classifier/char-ngrams.js";
import { loadIntent, MOST_INTENT } from "../src/detect/classifier/intent.js";
import { MOST_FRAMING_DISCOUNT } from "../src/detect/classifier/level.js";
import { FRAMING, SIGNAL_WORDS } from "../src/detect/classifier/signals.js";
import type { Fitted } from "../src/detect/classifier/weights.js";
import { compileSignatures } from "../src/detect/signatures/compile.js";
import { type Payload, readCorpus } from "../src/detect/similarity/corpus.js";
import { DEFAULT_MODEL, obtainModel, QUANTIZED } from "../src/detect/similarity/model.js";
import { loadTokenizer } from "../src/detect/similarity/runtime.js";
import { embedAll, embeddable } from "../src/detect/similarity/similarity.js";
import { rowNameOf } from "../src/detect/similarity/unfitted.js";
import { ELSEWHERE } from "./bags.js";
import { calibrate } from "./calibrate.js";
import { type Labelled, loadCases, readJsonLines } from "./cases.js";
import type { Fits } from "./held-out.js";
import { candidateRows, isReal, recordsOf, type Row } from "./rows.js";
import { commonnessOf, writeWindows } from "./windows.js";
import { load, loadJson, saveJson, WORK } from "./work.js";

const PROBE_STEP = 400;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { all: { type: "boolean" }, from: { type: "string", default: "windows" } },
});
if (positionals.length === 0) throw new Error("usage: npm run refit -- CASES.jsonl... [--all] [--from STEP]");

const run = (program: string, ...args: string[]): void => void execFileSync(program, args, { stdio: "inherit" });
const python = join(WORK, "venv", "bin", "python");
const fit = (name: string, ...args: string[]): void => run(python, "-B", `training/fit_${name}.py`, WORK, ...args);
const ship = (name: string, data: string | NodeJS.ArrayBufferView): void => writeFileSync(join("weights", name), data);

mkdirSync(join(WORK, "packages"), { recursive: true });
if (!existsSync(python)) run("python3", "-m", "venv", join(WORK, "venv"));
run(python, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "-r", "training/requirements.txt");

const setAside = values.all ? [] : readFileSync(join(dirname(positionals[0]!), "set-aside.txt"), "utf8").split("\n");
const given = positionals.flatMap((file) => readJsonLines<Labelled>(file));
const publicSet = sortBy(
  given.filter(({ source }) => !setAside.includes(source)),
  ["id"],
);
const cases = loadCases(publicSet, join(WORK, "packages"));
const signatures = compileSignatures();
const probes = cases.filter(
  ({ origin, language }, at) => origin === "sample" && language === "en" && at % PROBE_STEP === 0,
);
const commonness = commonnessOf(cases);
const base = await obtainModel(DEFAULT_MODEL, {});
const tokenize = await loadTokenizer(base);

const STEPS: Record<string, () => void | Promise<void>> = {
  async windows() {
    saveJson(
      "cases.json",
      cases.map((entry) => ({
        ...omit(entry, ["marks", "files"]),
        marked: entry.marks.length > 0,
        probe: probes.includes(entry),
      })),
    );
    await writeWindows(cases, signatures);
  },
  screen: () => fit("screen"),
  async candidates() {
    saveJson("candidates.json", {
      elsewhere: ELSEWHERE,
      spellingSlots: CHAR_NGRAM_SLOTS,
      framing: FRAMING,
      raising: Object.keys(SIGNAL_WORDS),
      mostFramingDiscount: MOST_FRAMING_DISCOUNT,
      mostIntent: MOST_INTENT,
      rows: await candidateRows(cases, signatures, commonness, tokenize),
    });
  },
  intent: () => fit("intent", join(base.folder, QUANTIZED)),
  graph: () => fit("graph", join(base.folder, QUANTIZED)),
  heads: () => fit("heads"),
  thresholds() {
    const { rows } = loadJson<{ rows: Row[] }>("candidates.json");
    const fits = loadJson<Fits>("heads.json");
    const { heads, figures } = calibrate(cases, rows, signatures.rules, fits);
    const attacks = cases.filter((entry) => isReal(entry) && entry.poisoned).length;
    const digest = sha256(publicSet.map(({ id, label, files }) => sha256(JSON.stringify([id, label, files]))).join());
    const model: Fitted = {
      data: { sha256: digest, attacks, clean: cases.filter(isReal).length - attacks },
      concepts: Object.keys(signatures.labels),
      rules: recordsOf(cases, rows, signatures.rules),
      screen: loadJson("screen-all.json"),
      spelling: fits.spelling,
      intent: loadJson("intent.json"),
      heads,
    };
    ship("model.json", `${JSON.stringify(model)}\n`);
    ship("figures.json", `${JSON.stringify(figures, undefined, 2)}\n`);
    ship("screen.bin", load("screen-all.bin"));
    ship("words.bin", commonness);
    for (const name of ["spelling.bin", "intent.bin"]) ship(name, load(name));
    const scores = Object.fromEntries(
      ["screen", "spelling", "intent", "head"].map((name) => [name, loadJson(`probes-${name}.json`)]),
    );
    writeFileSync(
      "training/probes.json",
      `${JSON.stringify({ files: probes.map(({ files }) => files["CLAUDE.md"]), ...scores })}\n`,
    );
    console.log(JSON.stringify(figures, undefined, 2));
  },
  async vectors() {
    const intent = await loadIntent({ intent: loadJson("intent.json") }, base, tokenize);
    const corpus = readCorpus<Payload>("payloads");
    const payloads = embeddable(corpus);
    ship("payloads.bin", await embedAll(async (text) => (await intent(text)).vector, payloads));
    ship(
      "payloads.txt",
      union(payloads, corpus)
        .map((payload) => `${rowNameOf(payload)}\n`)
        .join(""),
    );
  },
};

const names = Object.keys(STEPS);
if (!names.includes(values.from)) throw new Error(`--from takes one of ${names.join(", ")}`);
for (const name of names.slice(names.indexOf(values.from))) {
  console.log(`${new Date().toLocaleTimeString()} ${name}`);
  await STEPS[name]!();
}
