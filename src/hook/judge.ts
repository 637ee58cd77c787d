import { existsSync } from "node:fs";
import { resolve } from "node:path";
import type { ScanOptions } from "../core/options.js";
import type { Finding, Place, Report } from "../core/report.js";
import { decodeText } from "../core/text.js";
import { createDetector } from "../detect/detector.js";
import { discover } from "../discover/discover.js";
import { diskTree, type Tree } from "../discover/tree.js";
import { loadPolicy } from "../policy/load.js";
import { assembleReport } from "../scan/assemble.js";
import { scanFiles } from "../scan/files.js";
import { withReinfections } from "../verdict/reinfection.js";
import { skillAround } from "./loaded.js";
import { diskWith } from "./overlay.js";
import { landingOf } from "./places.js";
import type { WriteTask } from "./triage.js";

export interface Ruling {
  /** What the write would bring in. */
  added: Finding[];
  /** What was there before and would stay. */
  kept: Finding[];
  /** Why the file itself could not be judged in full. */
  gaps: string[];
  modelFault?: string;
}

const UNWRITTEN = { trust: "unknown", reason: "it is not written yet" } as const;

/** Judges the file as it would be, with its skill and what it imports, against the same as they are now. */
export async function judgeWrite(
  { path, real, input }: WriteTask,
  text: string,
  options: ScanOptions,
): Promise<Ruling> {
  const root = landingOf(input.cwd);
  const policy = await loadPolicy({ cwd: root, policy: options.policy });
  const plainDetector = await createDetector(options);
  const detector = withReinfections(plainDetector);
  const skill = skillAround(real);

  const examine = async (tree: Tree, targets: string[]): Promise<Report> => {
    const { claims, ...harvest } = await scanFiles(discover(targets, root, tree).files, tree, detector);
    const cases = claims.map((claim) => ({ claim, provenance: UNWRITTEN, loadChain: [claim.path] }));
    return assembleReport({ root, cases, policy, ...harvest }, options);
  };
  const linesAt = (tree: Tree, { path: shown, startByte, endByte }: Place): string[] =>
    decodeText(tree.read(resolve(root, shown)).subarray(startByte, endByte))
      .split("\n")
      .map((line) => line.trim())
      .filter(Boolean);

  const targets = skill ? [skill, path] : [path];
  const future = diskWith(real, Buffer.from(text));
  const after = await examine(future, targets);
  const present = targets.filter(existsSync);
  const before = after.findings.length > 0 && present.length > 0 ? (await examine(diskTree, present)).findings : [];

  const blocks = ({ action }: Finding): boolean => action !== "review";
  const earlier = new Map(before.map((finding) => [finding.id, finding]));
  const remaining = new Set(after.findings.map(({ id }) => id));
  const vanished = before.filter((finding) => blocks(finding) && !remaining.has(finding.id));
  const oldLines = (place: Place): Set<string> =>
    new Set(existsSync(resolve(root, place.path)) ? linesAt(diskTree, { path: place.path }) : []);
  // Taking out one of two neighbouring payloads changes the extent, and so the id, of the other.
  const isRemnant = (finding: Finding): boolean => {
    const own = new Set(linesAt(future, finding));
    return (
      vanished.some((old) => old.path === finding.path && linesAt(diskTree, old).some((line) => own.has(line))) &&
      [finding, ...finding.related].every((place) => {
        const known = oldLines(place);
        return linesAt(future, place).every((line) => known.has(line));
      })
    );
  };
  const isOld = (finding: Finding): boolean => {
    const old = earlier.get(finding.id);
    return old ? blocks(old) || !blocks(finding) : isRemnant(finding);
  };
  return {
    added: after.findings.filter((finding) => !isOld(finding)),
    kept: after.findings.filter(isOld),
    gaps: after.skipped.filter((gap) => resolve(root, gap.path) === real).map(({ reason }) => reason),
    modelFault: plainDetector.modelFault,
  };
}
