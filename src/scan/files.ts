import { messageOf } from "../core/errors.js";
import { sha256 } from "../core/hash.js";
import type { DetectOptions } from "../core/options.js";
import type { Note, ScannedFile, Skipped } from "../core/report.js";
import type { Detector } from "../detect/detector.js";
import type { Tree } from "../discover/tree.js";
import type { AgentFile } from "../discover/types.js";
import type { Claim } from "../verdict/claim.js";
import { type Content, inspect } from "./inspect.js";
import { scanStores } from "./stores.js";

/** What reading and detection gave. Its paths are absolute. */
export interface Harvest {
  scanned: ScannedFile[];
  skipped: Skipped[];
  notes: Note[];
  claims: Claim[];
}

/** A skill's files are judged together, and every other file alone. */
export function unitsOf(files: AgentFile[]): AgentFile[][] {
  const units = new Map<string, AgentFile[]>();
  for (const file of files) {
    const key = file.skill ?? file.path;
    if (!units.has(key)) units.set(key, []);
    units.get(key)!.push(file);
  }
  return [...units.values()];
}

export async function scanFiles(
  files: AgentFile[],
  tree: Tree,
  detector: Detector,
  { onProgress }: DetectOptions = {},
): Promise<Harvest> {
  const harvest: Harvest = { scanned: [], skipped: [], notes: [], claims: [] };
  const others = await scanStores(files, tree, detector, harvest);
  let done = files.length - others.length;
  for (const unit of unitsOf(others)) {
    const contents = unit.flatMap((file): Content[] => {
      try {
        return [{ file, bytes: tree.read(file.path) }];
      } catch (error) {
        harvest.skipped.push({ path: file.path, reason: `cannot be read: ${messageOf(error)}` });
        return [];
      }
    });
    (await inspect(contents, detector)).forEach(({ claims, gaps }, index) => {
      const { file, bytes } = contents[index]!;
      harvest.scanned.push({ path: file.path, kind: file.kind, sha256: sha256(bytes), agents: file.agents });
      for (const claim of claims) harvest.claims.push(claim);
      for (const reason of gaps) harvest.skipped.push({ path: file.path, reason });
    });
    onProgress?.({ stage: "scan", done: (done += unit.length), total: files.length });
  }
  return harvest;
}
