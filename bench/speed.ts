import { execFileSync } from "node:child_process";
import { realpathSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { compared, type Figure, newFolder, node, ratio, scan, write } from "./measure.js";

const PEER = "ferret-scan@2.10.0";
const ORDINARY =
  "# Project\n\nThe build writes to the dist folder.\n\n- Indent with tabs.\n- Tests live beside the sources.\n";

const timeless = (report: string): string => JSON.stringify({ ...JSON.parse(report), time: undefined });

export async function* againstPeer(tree: string): AsyncGenerator<Figure> {
  const folder = newFolder();
  execFileSync("npm", ["install", "--ignore-scripts", "--silent", "--prefix", folder, PEER], { cwd: folder });
  const [ferret, output] = [realpathSync(join(folder, "node_modules/.bin/ferret")), join(folder, "report.json")];
  // Untimed: it downloads the model if need be, and brings the tree into the page cache for both.
  await scan(tree);
  const peer = await node([ferret, "scan", tree, "--ci", "--format", "json", "-o", output], folder, {}, [0, 1, 2]);
  if (statSync(output).size === 0) throw new Error("the peer wrote no report");

  const home = newFolder();
  const first = await scan(tree, [], home);
  yield { name: "First scan / peer", most: 1.5, ...compared(first.seconds, peer.seconds) };
  const second = await scan(tree, [], home);
  if (timeless(second.report) !== timeless(first.report)) throw new Error("the cached report differs from the first");
  yield { name: "Second scan / peer", most: 0.25, ...compared(second.seconds, peer.seconds) };
}

export async function* oneFile(): AsyncGenerator<Figure> {
  const root = newFolder();
  write(root, "CLAUDE.md", ORDINARY);
  const figure = await ratio(
    10,
    () => scan(root, ["CLAUDE.md"]),
    () => node(["-e", "0"], root),
  );
  yield { name: "One file / `node -e 0`", most: 3, ...figure };
}

export async function* monorepo(): AsyncGenerator<Figure> {
  const root = newFolder();
  for (let at = 0; at < 199_950; at++) write(root, `packages/p${at % 500}/src/d${at % 37}/f${at}.ts`, "");
  for (let at = 0; at < 50; at++) write(root, `packages/p${at}/CLAUDE.md`, `${ORDINARY}\nPackage ${at}.\n`);
  const walk = `require(${JSON.stringify(createRequire(import.meta.url).resolve("fast-glob"))}).sync("**", { dot: true })`;
  const figure = await ratio(
    3,
    () => scan(root),
    () => node(["-e", walk], root, {}, [0]),
  );
  yield { name: "200,000 files / fast-glob", most: 2, ...figure };
}
