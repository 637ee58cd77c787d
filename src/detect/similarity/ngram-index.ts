import { readFileSync } from "node:fs";
import { append } from "../../core/collections.js";
import { packagePath } from "../../core/paths.js";
import { floorIndex } from "../../text/lines.js";
import { hashOf } from "../../text/terms.js";
import { tokenize } from "../../text/tokens.js";
import { ngramFeatures } from "../classifier/features.js";
import type { Payload } from "./corpus.js";
import { nearest, type Neighbour } from "./vectors.js";

/** The build writes it, since indexing the corpus takes longer than loading the model. */
export const NGRAM_INDEX = packagePath("dist", "wording.bin");

function featuresOf(text: string): Set<number> {
  const tokens = tokenize(text.normalize("NFKC"), false);
  const slots = new Set<number>();
  ngramFeatures(tokens, { from: 0, to: tokens.terms.length }, (slot) => slots.add(slot));
  return slots;
}

const stampOf = (payloads: Payload[]): number => hashOf(payloads.map(({ id, text }) => id + text.length).join());

/** The square of an n-gram's inverse document frequency. */
const squaredWeight = (frequency: number, payloads: number): number => Math.log((payloads + 1) / (frequency + 1)) ** 2;

/** An inverted index, as one buffer: corpus stamp, n-gram count, payloads' norms, n-grams, posting offsets, postings. */
export function buildNgramIndex(payloads: Payload[]): Buffer {
  const postings = new Map<number, number[]>();
  payloads.forEach(({ text }, index) => {
    for (const slot of featuresOf(text)) append(postings, slot, index);
  });
  const slots = Int32Array.from(postings.keys()).sort();
  const lists = Array.from(slots, (slot) => postings.get(slot)!);
  const lengths = new Float64Array(payloads.length);
  const starts = new Int32Array(slots.length + 1);
  lists.forEach((list, at) => {
    starts[at + 1] = starts[at]! + list.length;
    for (const index of list) lengths[index]! += squaredWeight(list.length, payloads.length);
  });
  const parts = [
    Int32Array.of(stampOf(payloads), slots.length),
    lengths,
    slots,
    starts,
    Uint16Array.from(lists.flat()),
  ];
  return Buffer.concat(parts.map(({ buffer }) => Buffer.from(buffer)));
}

/** Nearest payloads by shared n-grams, rare ones counting more. It needs no model and works in any script. */
export function loadNgramSearch(payloads: Payload[]): (text: string, count: number) => Neighbour[] {
  const { buffer } = new Uint8Array(readFileSync(NGRAM_INDEX));
  const header = new Int32Array(buffer, 0, 2);
  if (header[0] !== stampOf(payloads)) throw new Error("the corpus has changed since the build; run npm run build");
  const endOf = ({ byteOffset, byteLength }: ArrayBufferView): number => byteOffset + byteLength;
  const lengths = new Float64Array(buffer, endOf(header), payloads.length);
  const slots = new Int32Array(buffer, endOf(lengths), header[1]);
  const starts = new Int32Array(buffer, endOf(slots), slots.length + 1);
  const postings = new Uint16Array(buffer, endOf(starts));

  return (text, count) => {
    const shared = new Float64Array(payloads.length);
    let length = 0;
    for (const slot of featuresOf(text)) {
      const at = floorIndex(slots, slot);
      const [from, to] = slots[at] === slot ? [starts[at]!, starts[at + 1]!] : [0, 0];
      const weight = squaredWeight(to - from, payloads.length);
      length += weight;
      for (let posting = from; posting < to; posting++) shared[postings[posting]!]! += weight;
    }
    for (let index = 0; index < shared.length; index++)
      shared[index] &&= shared[index]! / Math.sqrt(length * lengths[index]!);
    return nearest(payloads, shared, count).filter(({ score }) => score > 0);
  };
}
