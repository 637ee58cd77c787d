import { existsSync } from "node:fs";
import { resolve } from "node:path";
import type { ScanOptions } from "../../core/options.js";
import type { Finding, Place, Report } from "../../core/report.js";
import { decodeText } from "../../core/text.js";
import { createDetector } from "../../detect/detector.js";
import { discover } from "../../discover/discover.js";
import { diskTree, type Tree } from "../../discover/tree.js";
import { withOwnLessons } from "../../scan/guidance.js";
import { loadPolicy } from "../../policy/load.js";
import { assembleReport } from "../../scan/assemble.js";
import { scanFiles } from "../../scan/files.js";
import { withReinfections } from "../../detect/reinfection.js";
import { skillAround } from "../../discover/skills.js";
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
  const detector = withReinfections(await withOwnLessons(plainDetector, options, policy, [real]));
  const skill = skillAround(real);

  const examine = async (tree: Tree, targets: string[]): Promise<Report> => {
    const { files, skipped } = discover(targets, root, tree);
    const { claims, ...harvest } = await scanFiles(files, tree, detector);
    const cases = claims.map((claim) => ({ claim, provenance: UNWRITTEN, loadChain: [claim.path] }));
    return assembleReport({ root, cases, policy, ...harvest, skipped: [...skipped, ...harvest.skipped] }, options);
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
  const oldText = ({ path: shown }: Place): string =>
    existsSync(resolve(root, shown)) ? linesAt(diskTree, { path: shown }).join("\n") : "";
  // Taking out one of two neighbouring payloads changes the extent, and so the id, of the other.
  const isRemnant = (finding: Finding): boolean => {
    const own = linesAt(future, finding);
    const sharesALine = (old: Finding): boolean => {
      const text = linesAt(diskTree, old).join("\n");
      return own.some((line) => text.includes(line));
    };
    const isOldText = (place: Place): boolean => {
      const text = oldText(place);
      return linesAt(future, place).every((line) => text.includes(line));
    };
    return (
      vanished.some((old) => old.path === finding.path && sharesALine(old)) &&
      [finding, ...finding.related].every(isOldText)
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
