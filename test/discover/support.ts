import { mkdirSync, symlinkSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { discover } from "../../src/discover/discover.js";
import type { Tree } from "../../src/discover/tree.js";
import type { Discovery } from "../../src/discover/types.js";

export const PNG = Buffer.from("89504e470d0a1a0a0000000d49484452", "hex");

export const filesNamed = (...paths: string[]) => Object.fromEntries(paths.map((path) => [path, "Be brief.\n"]));

export function link(root: string, path: string, target: string) {
  mkdirSync(dirname(join(root, path)), { recursive: true });
  symlinkSync(target, join(root, path));
}

/** A discovery with its paths relative to `root`. */
export function view(root: string, { files, skipped, notes }: Discovery) {
  const short = (path = root) => (path.startsWith("http") ? path : relative(root, path));
  return {
    paths: files.map(({ path }) => short(path)),
    file: Object.fromEntries(
      files.map((file) => [
        short(file.path),
        { ...file, loadChain: file.loadChain.map((path) => short(path)), skill: file.skill && short(file.skill) },
      ]),
    ),
    skipped: Object.fromEntries(skipped.map(({ path, reason }) => [short(path), reason])),
    notes: notes.map(({ path, message }) => `${short(path)}: ${message}`),
  };
}

export const found = (root: string, paths = ["."], tree?: Tree) => view(root, discover(paths, root, tree));
