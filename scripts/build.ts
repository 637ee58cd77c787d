import { rmSync, writeFileSync } from "node:fs";
import { DATA_DIGEST, digestShippedData } from "../src/detect/digest.js";
import { COMPILED_ADDRESSING } from "../src/detect/judge/addressing.js";
import { compileSignatures } from "../src/detect/signatures/compile.js";
import { COMPILED_SIGNATURES } from "../src/detect/signatures/load.js";
import type { Signatures } from "../src/detect/signatures/types.js";
import { type Payload, readCorpus } from "../src/detect/similarity/corpus.js";
import { buildNgramIndex, NGRAM_INDEX } from "../src/detect/similarity/ngram-index.js";
import { UNFITTED, unfittedTexts } from "../src/detect/similarity/unfitted.js";
import { bundle } from "./bundle.js";
import { writeDeclarations } from "./declarations.js";
import { packagesOf, writeNotices, writeSbom } from "./packages.js";

rmSync("dist", { recursive: true, force: true });

const bundled = packagesOf(await bundle());
writeDeclarations("src/index.ts", "dist/types");
writeNotices(bundled, "dist/THIRD-PARTY-NOTICES.txt");
writeSbom(bundled, "dist/sbom");

const withoutExamples = (key: string, value: unknown): unknown =>
  /^(?:counterE|e)xamples$/.test(key) ? undefined : value;
const writeSignatures = (path: string, { rules, ...lexicon }: Signatures): void =>
  writeFileSync(
    path,
    JSON.stringify({ ...lexicon, rules: JSON.parse(JSON.stringify(rules, withoutExamples)) as unknown }),
  );
writeSignatures(COMPILED_SIGNATURES, compileSignatures());
const addressing = compileSignatures(["judge/addressing.yaml"]);
writeSignatures(COMPILED_ADDRESSING, { ...addressing, rules: addressing.rules.filter(({ isOwn }) => isOwn) });
const payloads = readCorpus<Payload>("payloads");
writeFileSync(NGRAM_INDEX, buildNgramIndex(payloads));
writeFileSync(UNFITTED, JSON.stringify(unfittedTexts(payloads)));
writeFileSync(DATA_DIGEST, digestShippedData());
