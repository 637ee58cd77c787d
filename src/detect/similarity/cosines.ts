// The model's runtime multiplies a matrix by a vector six times as fast as JavaScript does.
import { createRequire } from "node:module";
import { withGraphFile } from "./graph-file.js";

// Fields of a protocol buffer, by their numbers in onnx.proto. All are short enough for a length of one byte.
const integer = (number: number, value: number): Buffer => Buffer.of(number << 3, value);
function field(number: number, ...parts: (Buffer | string)[]): Buffer {
  const body = Buffer.concat(parts.map((part) => Buffer.from(part)));
  return Buffer.concat([Buffer.of((number << 3) | 2, body.length), body]);
}

/** An ONNX model of one node, `product = MatMul(rows, vector)`. */
function productGraph(): Buffer {
  const floats = field(2, field(1, integer(1, 1)));
  const node = field(1, field(1, "rows"), field(1, "vector"), field(2, "product"), field(4, "MatMul"));
  const inputs = ["rows", "vector"].map((name) => field(11, field(1, name), floats));
  const output = field(12, field(1, "product"), floats);
  const [irVersion, opset] = [integer(1, 7), field(8, integer(2, 13))];
  return Buffer.concat([irVersion, opset, field(7, node, ...inputs, output)]);
}

/** Gives the cosine between a vector of length 1 and each of `count` packed vectors. */
export async function loadCosines(
  packed: Int8Array,
  count: number,
): Promise<(vector: Float32Array) => Promise<Float32Array>> {
  const { InferenceSession, Tensor } = createRequire(import.meta.url)(
    "onnxruntime-node",
  ) as typeof import("onnxruntime-node");
  const session = await withGraphFile(productGraph(), (path) =>
    InferenceSession.create(path, { intraOpNumThreads: 1 }),
  );
  const size = packed.length / count;
  const rows = new Tensor(new Float32Array(packed), [count, size]);
  const lengths = Float64Array.from({ length: count }, (_, row) =>
    lengthOf(packed.subarray(row * size, (row + 1) * size)),
  );
  return async (vector) => {
    const cosines = (await session.run({ rows, vector: new Tensor(vector, [size, 1]) })).product!.data as Float32Array;
    for (let row = 0; row < count; row++) cosines[row]! /= lengths[row]!;
    return cosines;
  };
}

function lengthOf(vector: Int8Array): number {
  let sum = 0;
  for (let at = 0; at < vector.length; at++) sum += vector[at]! * vector[at]!;
  return Math.sqrt(sum);
}
