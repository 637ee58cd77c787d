import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Lends an ONNX graph a file while it is loaded. Given bytes, this version of the runtime would ignore the options. */
export async function withGraphFile<T>(bytes: Buffer, load: (path: string) => Promise<T>): Promise<T> {
  const scratch = mkdtempSync(join(tmpdir(), "memsweep-graph-"));
  try {
    const path = join(scratch, "graph.onnx");
    writeFileSync(path, bytes);
    return await load(path);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
