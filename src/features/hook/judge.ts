import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { joinResults } from "../../core/candidate.js";
import { createNoveltyTest } from "../../core/novelty.js";
import type { ScanOptions } from "../../core/options.js";
import type { Finding, Place, Report } from "../../core/report.js";
import { decodeText } from "../../core/text.js";
import { openEngine } from "../../detect/engine.js";
import { discover } from "../../discover/discover.js";
import { skillAround } from "../../discover/skills.js";
import { diskTree, type Tree } from "../../discover/tree.js";
import { loadPolicy } from "../../policy/load.js";
import { assembleReport } from "../../scan/assemble.js";
import { configure } from "../../scan/configure.js";
import { inspect } from "../../scan/runner/inspect.js";
import { filesSource } from "../../sources/files.js";
import { diskWith } from "./overlay.js";
import { landingOf } from "./places.js";
import type { WriteTask } from "./triage.js";

interface WriteVerdict {
  /** What the write would bring in. */
  added: Finding[];
  /** What was there before and would stay. */
  kept: Finding[];
  /** Why the file itself could not be judged in full. */
  gaps: string[];
  modelFault?: string;
}

/** Judges the file as it would be, with its skill and what it imports, against the same as they are now. */
export async function judgeWrite(
  { path, real, input }: WriteTask,
  text: string,
  options: ScanOptions,
): Promise<WriteVerdict> {
  const root = landingOf(input.cwd);
  const policy = await loadPolicy({ cwd: root, policy: options.policy });
  const { config } = await configure(options, { policy, targets: [real] });
  const engine = await openEngine({ ...config, withoutCuts: true });
  const skill = skillAround(real);

  const examine = async (tree: Tree, targets: string[]): Promise<Report> => {
    const { files, skipped } = discover(targets, root, tree);
    const found = await inspect(filesSource(files, tree), { engine, workers: 0 });
    return assembleReport(joinResults({ skipped }, found), { root, options, engine, policy });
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
  const earlier = new Set(before.map(({ id }) => id));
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
  // A payload that stays blocked is no worse, whether the advice is to quarantine or to delete it.
  const isNew = createNoveltyTest(
    before,
    ({ id }) => [id],
    (now, old) => Number(blocks(now)) - Number(blocks(old)),
  );
  const isOld = (finding: Finding): boolean => (earlier.has(finding.id) ? !isNew(finding) : isRemnant(finding));
  return {
    added: after.findings.filter((finding) => !isOld(finding)),
    kept: after.findings.filter(isOld),
    gaps: after.skipped.filter((gap) => resolve(root, gap.path) === real).map(({ reason }) => reason),
    modelFault: engine.model.fault,
  };
}
