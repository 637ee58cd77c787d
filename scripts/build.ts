import { rmSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { build, type BuildOptions } from "esbuild";
import fastGlob from "fast-glob";
import manifest from "../package.json" with { type: "json" };
import { compileSignatures } from "../src/detect/signatures/compile.js";
import { COMPILED_SIGNATURES } from "../src/detect/signatures/load.js";
import { type Payload, readCorpus } from "../src/detect/similarity/corpus.js";
import { buildNgramIndex, NGRAM_INDEX } from "../src/detect/similarity/ngram-index.js";
import { DATA_DIGEST, digestShippedData } from "../src/detect/digest.js";
import { keepScanWhole } from "./chunks.js";
import { writeDeclarations } from "./declarations.js";
import { writeNotices } from "./notices.js";

rmSync("dist", { recursive: true, force: true });

const commands = fastGlob
  .sync("*.ts", { cwd: "src/cli/commands" })
  .map((file) => basename(file, ".ts"))
  .sort();

// Everything but native modules is bundled: it starts faster, and the embedding library would not install otherwise.
const bundling = {
  entryPoints: { cli: "src/cli/main.ts", index: "src/index.ts", worker: "src/scan/worker.ts" },
  outdir: "dist",
  chunkNames: "chunks/[name]-[hash]",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20",
  // write-file-atomic mixes __filename into its temporary names, and a module has none.
  define: { __filename: "import.meta.url", BUILT_COMMANDS: JSON.stringify(commands) },
  external: Object.keys(manifest.dependencies),
  alias: {
    sharp: "./scripts/empty.js",
    "onnxruntime-web": "./scripts/empty.js",
    // Its UMD build hides its imports from the bundler.
    "jsonc-parser": "jsonc-parser/lib/esm/main.js",
  },
  banner: {
    js: 'import { createRequire as __requireFrom } from "node:module"; const require = __requireFrom(import.meta.url);',
  },
  metafile: true,
  logLevel: "error",
} satisfies BuildOptions;
const { metafile } = await build({ ...bundling, write: false });
await build({ ...bundling, plugins: [keepScanWhole(metafile)] });

// An agent waits for this before each tool call, and one CommonJS file is the quickest thing that Node can load.
await build({
  entryPoints: ["src/features/hook/triage.ts"],
  outfile: "dist/hook-triage.cjs",
  bundle: true,
  platform: "node",
  target: "node20",
  define: { "import.meta.url": "ownUrl" },
  banner: { js: '"use strict"; const ownUrl = require("node:url").pathToFileURL(__filename);' },
  logLevel: "error",
});

writeDeclarations("src/index.ts", "dist/types");
writeNotices(Object.keys(metafile.inputs), "dist/THIRD-PARTY-NOTICES.txt");

const withoutExamples = (key: string, value: unknown): unknown =>
  /^(?:counterE|e)xamples$/.test(key) ? undefined : value;
const { rules, ...lexicon } = compileSignatures();
writeFileSync(
  COMPILED_SIGNATURES,
  JSON.stringify({ ...lexicon, rules: JSON.parse(JSON.stringify(rules, withoutExamples)) }),
);
writeFileSync(NGRAM_INDEX, buildNgramIndex(readCorpus<Payload>("payloads")));
writeFileSync(DATA_DIGEST, digestShippedData());
