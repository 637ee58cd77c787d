import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import type { Metafile, Plugin } from "esbuild";

const SCAN = "src/scan/scan.ts";

/**
 * esbuild makes a chunk for each set of entry points that share code, which cuts a scan into dozens of tiny files, and
 * Node pays for each. So every entry point that uses a part of the scan is made to import all of it.
 */
export function keepScanWhole({ inputs, outputs }: Metafile): Plugin {
  const reachedFrom = (entry: string): Set<string> => {
    const files = new Set([entry]);
    for (const file of files) {
      for (const { path, kind, external } of inputs[file]!.imports) {
        if (kind !== "dynamic-import" && !external) files.add(path);
      }
    }
    return files;
  };
  const scan = reachedFrom(SCAN);
  const isOwnPart = (file: string): boolean => scan.has(file) && /^src\/(?!core\/)/.test(file);
  const users = Object.values(outputs)
    .flatMap(({ entryPoint }) => entryPoint ?? [])
    .filter((entry) => !scan.has(entry) && [...reachedFrom(entry)].some(isOwnPart))
    .map((entry) => resolve(entry));

  return {
    name: "keep-scan-whole",
    setup: (build) =>
      build.onLoad({ filter: /\.ts$/ }, ({ path }) =>
        users.includes(path)
          ? { contents: `${readFileSync(path, "utf8")}\nimport ${JSON.stringify(resolve(SCAN))};`, loader: "ts" }
          : undefined,
      ),
  };
}
