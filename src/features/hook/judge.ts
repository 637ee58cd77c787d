import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { joinResults } from "../../core/candidate.js";
import { isBlocked } from "../../core/levels.js";
import { createNoveltyTest } from "../../core/novelty.js";
import type { ScanOptions } from "../../core/options.js";
import type { Finding, Gap, Place, Report } from "../../core/report.js";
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
import { type Change, isAllKnown } from "./pending/changes.js";
import { landingOf } from "./places.js";
import type { WriteTask } from "./triage.js";

interface WriteVerdict {
  /** What the write would bring in. */
  added: Finding[];
  /** What was there before and would stay. */
  kept: Finding[];
  /** The changed files that were judged. */
  judged: Change[];
  /** Why one of them could not be judged in full. */
  gaps: Gap[];
  modelFault?: string;
}

interface Examiner {
  root: string;
  modelFault: () => string | undefined;
  /** Judges files with their skills and what they import. */
  examine: (tree: Tree, files: Pick<Change, "path" | "real">[]) => Promise<Report & { read: Set<string> }>;
}

export async function openExaminer(cwd: string, targets: string[], options: ScanOptions): Promise<Examiner> {
  const root = landingOf(cwd);
  const policy = await loadPolicy({ cwd: root, policy: options.policy });
  const { config } = await configure(options, { policy, targets });
  const engine = await openEngine({ ...config, withoutCuts: true });
  return {
    root,
    modelFault: () => engine.model.fault,
    async examine(tree, given) {
      const named = given.flatMap(({ path, real }) => [skillAround(real, tree) ?? [], tree.typeOf(real) ? path : []]);
      const { files, skipped } = discover([...new Set(named.flat())], root, tree);
      const found = await inspect(filesSource(files, tree), { engine, workers: 0 });
      const report = assembleReport(joinResults({ skipped }, found), { root, options, engine, policy });
      return { ...report, read: new Set(files.map(({ path }) => path)) };
    },
  };
}

/** Judges the files as they would be, against the same as they are now. */
export async function judgeWrite(
  { input, changes, loaded }: WriteTask,
  future: Tree,
  options: ScanOptions,
): Promise<WriteVerdict> {
  const { root, examine, modelFault } = await openExaminer(
    input.cwd,
    loaded.map(({ real }) => real),
    options,
  );
  const linesAt = (tree: Tree, { path: shown, startByte, endByte }: Place): string[] =>
    decodeText(tree.read(resolve(root, shown)).subarray(startByte, endByte))
      .split("\n")
      .map((line) => line.trim())
      .filter(Boolean);

  const after = await examine(future, loaded);
  const before = after.findings.length > 0 ? (await examine(diskTree, loaded)).findings : [];

  const earlier = new Set(before.map(({ id }) => id));
  const remaining = new Set(after.findings.map(({ id }) => id));
  const vanished = before.filter((finding) => isBlocked(finding) && !remaining.has(finding.id));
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
    (now, old) => Number(isBlocked(now)) - Number(isBlocked(old)),
  );
  const isOld = (finding: Finding): boolean => (earlier.has(finding.id) ? !isNew(finding) : isRemnant(finding));
  // Where a piece is not known, a fault may lie in what stands for it.
  const written = new Set(changes.flatMap(({ real, content = [] }) => (isAllKnown(content) ? real : [])));
  return {
    added: after.findings.filter((finding) => !isOld(finding)),
    kept: after.findings.filter(isOld),
    judged: changes.filter(({ real }) => after.read.has(real)),
    gaps: after.skipped.filter(({ path }) => written.has(resolve(root, path))),
    modelFault: modelFault(),
  };
}
