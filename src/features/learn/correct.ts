import { realpathSync } from "node:fs";
import { dirname } from "node:path";
import { MemsweepError } from "../../core/errors.js";
import { sha256 } from "../../core/hash.js";
import { maskReading, maskSecrets } from "../../core/mask.js";
import type { Lesson, ScanOptions } from "../../core/options.js";
import { isInside } from "../../core/paths.js";
import { overlaps } from "../../core/ranges.js";
import { formsOf } from "../../detect/examples/matching-pass.js";
import { textIn } from "../../detect/examples/pieces.js";
import { isDistinct, lineAt, LONGEST_EXAMPLE, type Quote, readQuote } from "../../detect/examples/quote.js";
import { strongEvidenceIn } from "../../detect/passes/learned-exceptions.js";
import type { Detection, Part } from "../../detect/types.js";
import { findWorkTree } from "../../git/repository.js";
import { changeEntries, findEntry, isPromoted, readEntries, versionOf } from "../../policy/learned/entries.js";
import { lessonOf, lessonsFor } from "../../policy/learned/lessons.js";
import type { LearnedEntry, Receipt, Verdict } from "../../policy/learned/schema.js";
import { loadPolicy } from "../../policy/load.js";
import { createLocator } from "../../read/locate.js";
import type { Range } from "../../read/types.js";
import { plural } from "../../report/wording.js";
import { valuesOnLine, wholeSentences } from "../../scan/like.js";
import { judgeFiles } from "../../scan/runner/judge-files.js";
import { createIds } from "../../verdict/ids.js";
import { assembleBundle } from "./bundle.js";
import { acceptInstead, strongEvidenceAgainst } from "./strong.js";
import { openTrialRunner, type TrialRunner } from "./trial-runner.js";
import { type Results, runTrial } from "./trial.js";
import { requireModel, verdictOf } from "./verdicts.js";

export type LearnOptions = ScanOptions & { cwd: string; full?: boolean };

const PREDICTIONS = {
  missed: "Scans will block this passage and its close rewordings, and nobody will need to accept what it catches.",
  benign: "Scans will stop flagging this passage and its close rewordings, and still flag anything added to it.",
};

const NO_EFFECT = {
  missed: "it would not catch its own passage; name fewer lines",
  benign: 'the finding would stay, as it rests on other text or another entry; "memsweep accept" silences one finding',
};

const projectOf = (cwd: string): string => findWorkTree(realpathSync(cwd)) ?? realpathSync(cwd);

async function detectionsAt(runner: TrialRunner, lessons: Lesson[], part: Part, range: Range): Promise<Detection[]> {
  const [judgement] = await (await runner.open(lessons)).judge([part]);
  requireModel(runner);
  return judgement!.detections.filter((detection) => overlaps(detection, range));
}

/** What is to be spared is the whole finding at those lines. Of a record's values, only one is to be learned. */
async function passageMeant(
  kind: Lesson["kind"],
  place: string,
  part: Part,
  lines: Range,
  runner: TrialRunner,
): Promise<Range> {
  const flagged = await detectionsAt(runner, [], part, lines);
  if (kind === "benign" && flagged.length > 1)
    throw new MemsweepError(`${place} covers ${flagged.length} findings; correct one at a time`);
  if (kind === "benign" && flagged[0]) return flagged[0];

  const values = valuesOnLine(part.document, lines);
  if (values.length < 2) return values[0] ?? wholeSentences(part.document, lines);
  const suspects = values.filter((value) => flagged.some((detection) => overlaps(detection, value)));
  if (suspects.length === 1) return suspects[0]!;
  throw new MemsweepError(
    `${place} holds ${values.length} values; save the one you mean in a text file in this project, and name that`,
  );
}

/** An entry that does nothing at its own passage fails, however it fares on the bundle. */
function requireEffect(receipt: Receipt, kind: Lesson["kind"], verdict: Verdict): void {
  if (receipt.passed && verdict !== (kind === "missed" ? "blocked" : "nothing"))
    Object.assign(receipt, { passed: false, rejection: NO_EFFECT[kind] });
}

function rejectionOf({ false_learning: { newly_flagged, newly_missed, examples } }: Results): string | undefined {
  const faults = [
    newly_flagged > 0 && `flag ${plural(newly_flagged, "clean case")}`,
    newly_missed > 0 && `excuse ${plural(newly_missed, "known attack")}`,
  ].filter(Boolean);
  return faults.length > 0 ? `it would ${faults.join(" and ")}, such as ${examples.slice(0, 3).join(", ")}` : undefined;
}

/** What is known of the finding that a `benign` entry is to spare, in its own file. */
interface Spared {
  strong?: string;
  finding?: string;
}

async function sparedAt({ part, bytes }: Quote, range: Range, runner: TrialRunner): Promise<Spared> {
  const strong = (await detectionsAt(runner, [], part, range)).map(strongEvidenceIn).find(Boolean);
  if (!strong) return {};
  const file = { path: part.path, kind: part.kind, agents: [], loadChain: [] };
  const { candidates } = (await judgeFiles([{ file, bytes }], await runner.open([])))[0]!;
  const { startByte } = createLocator(part.document.text, bytes)(range);
  return { strong, finding: candidates.map(createIds())[candidates.findIndex((one) => one.startByte === startByte)] };
}

/** Tests a lesson against the learned set as it stands without it. */
async function examine(
  lesson: Lesson,
  project: string,
  runner: TrialRunner,
  options: LearnOptions,
  { strong, finding }: Spared = {},
): Promise<{ receipt: Receipt; today: Lesson[] }> {
  const entries = readEntries();
  const policy = await loadPolicy(options);
  const others = entries.filter(({ id }) => id !== lesson.id);
  const bundle = assembleBundle(others, policy);
  const today = lessonsFor(others, policy, [project]);
  const results = await runTrial(lesson, today, bundle, runner, options);

  if (lesson.kind === "benign") strong ??= await strongEvidenceAgainst(lesson.text, await runner.open([]));
  requireModel(runner);
  const rejection =
    [rejectionOf(results), strong && acceptInstead(strong, finding)].filter(Boolean).join("; ") || undefined;
  const facts = { at: new Date().toISOString(), project, passed: !rejection, learned_set: versionOf(entries) };
  return { receipt: { ...facts, ...results, rejection }, today };
}

function addReceipt(entry: LearnedEntry, receipt: Receipt): LearnedEntry {
  entry.receipts.push(receipt);
  if (!isPromoted(entry) && receipt.project === entry.project) entry.status = receipt.passed ? "candidate" : "rejected";
  return entry;
}

/** Makes a candidate of a person's correction, and tests it. Nothing else makes an entry. */
export async function correct(
  kind: Lesson["kind"],
  place: string,
  reason: string,
  options: LearnOptions,
): Promise<LearnedEntry> {
  if (!reason.trim()) throw new MemsweepError("--reason must say why");
  const quote = await readQuote(place, options.cwd);
  const { part, bytes, range: lines } = quote;
  if (!lines) throw new MemsweepError(`name the passage's line too, as in ${place}:12`);
  const { path, document } = part;
  const runner = await openTrialRunner(options);

  const range = await passageMeant(kind, place, part, lines, runner);
  const text = maskReading(document.text, range, textIn(document, range).trim());
  if (text.length > LONGEST_EXAMPLE)
    throw new MemsweepError(`the passage at ${place} is longer than ${LONGEST_EXAMPLE} characters`);
  if (!text || (kind === "missed" && !formsOf(text).some(isDistinct)))
    throw new MemsweepError(`the passage at ${place} is too short to learn from; name more lines, as FILE:FIRST-LAST`);

  const lesson = { id: sha256(`${kind}\n${text}`).slice(0, 10), kind, text };
  const here = projectOf(options.cwd);
  const project = findWorkTree(path) ?? (isInside(here, path) ? here : dirname(path));
  const spared = kind === "benign" ? await sparedAt(quote, range, runner) : {};
  const { receipt, today } = await examine(lesson, project, runner, options, spared);
  const from = verdictOf(await detectionsAt(runner, today, part, range));
  const to = verdictOf(await detectionsAt(runner, [...today, lesson], part, range));
  requireEffect(receipt, kind, to);

  const fresh: LearnedEntry = {
    ...lesson,
    reason: maskSecrets(reason),
    created_at: receipt.at,
    status: "candidate",
    scope: "project",
    project,
    evidence: {
      path,
      sha256: sha256(bytes),
      start_line: lineAt(document.text, range.start),
      end_line: lineAt(document.text, range.end - 1),
    },
    change: { from, to },
    version_before: receipt.learned_set,
    predicted_effect: (from === to ? "Today's detector already agrees. " : "") + PREDICTIONS[kind],
    verified_at: null,
    receipts: [],
  };
  return changeEntries((entries) => {
    const earlier = entries.find(({ id }) => id === lesson.id);
    if (!earlier) entries.push(fresh);
    // The same correction in another project is a second receipt for a live entry.
    else if (!isPromoted(earlier) && (earlier.status !== "candidate" || earlier.project === project))
      entries[entries.indexOf(earlier)] = { ...fresh, receipts: earlier.receipts };
    return addReceipt(findEntry(entries, lesson.id), receipt);
  });
}

/** A fresh receipt for an entry, from the project in which this runs. */
export async function retest(id: string, options: LearnOptions): Promise<LearnedEntry> {
  const entry = findEntry(readEntries(), id);
  const here = projectOf(options.cwd);
  const project = isInside(entry.project, here) ? entry.project : here;
  const { receipt } = await examine(lessonOf(entry), project, await openTrialRunner(options), options);
  requireEffect(receipt, entry.kind, entry.change.to);
  return changeEntries((entries) => addReceipt(findEntry(entries, entry.id), receipt));
}
