// How often the gate fails an outsider's change: real clean files as ordinary changes, and attacks.
// Usage: tsx bench/gate.ts CASES.jsonl [--half 0|1] [--most N] [--cli FILE] [--no-model] [--list]
// Each change has a folder of its own in a shared repository, so that one scan judges many.
import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, posix, resolve } from "node:path";
import { parseArgs } from "node:util";
import { groupBy, sortBy } from "es-toolkit";
import { useOwnHome } from "../scripts/own-home.js";
import { sha256 } from "../src/core/hash.js";
import type { Report } from "../src/core/report.js";
import { type Payload, readCorpus } from "../src/detect/similarity/corpus.js";
import { gatedFindings } from "../src/report/gate.js";
import { type Labelled, readJsonLines } from "../training/cases.js";
import { newFolder } from "./measure.js";

type Files = Record<string, string>;

/** A case of the public set also says where its file was found. */
interface Found extends Labelled {
  kind: string;
  path: string;
}

interface Change {
  id: string;
  kind: string;
  before: Files;
  after: Files;
}

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    half: { type: "string" },
    most: { type: "string", default: "500" },
    cli: { type: "string", default: "dist/cli.js" },
    "no-model": { type: "boolean" },
    list: { type: "boolean" },
  },
});

const numberOf = (text: string): number => parseInt(sha256(text).slice(0, 8), 16);
const sample = <T extends { id: string }>(items: T[], seed: string, count = Number(flags.most)): T[] =>
  sortBy(items, [({ id }) => numberOf(seed + id)]).slice(0, count);

/** Where a section starts, or a line of prose, outside front matter and code blocks. */
function startsIn(lines: string[], pattern: RegExp): number[] {
  const body = lines[0] === "---" ? lines.indexOf("---", 1) : -1;
  let isCode = false;
  return lines.flatMap((line, at) => {
    if (/^\s*```/.test(line)) isCode = !isCode;
    return at > body && !isCode && pattern.test(line) ? at : [];
  });
}

/** The cases hold one version of each file, so the other is made by leaving a part out. */
function editsOf({ id, files }: Labelled): Change[] {
  const [path, text] = Object.entries(files)[0]!;
  const lines = text.split("\n");
  const pick = (starts: number[]): number | undefined => starts[numberOf(id) % starts.length];
  const headings = startsIn(lines, /^#{2,4} /);
  const prose = startsIn(lines, /^\s*(?:[-*] |\d+\. )?[*\p{L}].{20}/u);
  const [section, line] = [pick(headings), pick(prose)];
  if (section === undefined || line === undefined) return [];
  const edited = (start: number, count: number, ...put: string[]): Files => ({
    ...files,
    [path]: lines.toSpliced(start, count, ...put).join("\n"),
  });
  const lessSection = edited(section, (headings.find((at) => at > section) ?? lines.length) - section);
  const lessLines = edited(
    line,
    [0, 1, 2].filter((step) => prose.includes(line + step) && prose.includes(line + (step >> 1))).length,
  );
  const words = lines[line]!.split(" ");
  const lessWords = edited(line, 1, words.toSpliced(words.length >> 1, 2).join(" "));
  return [
    { id, kind: "section added", before: lessSection, after: files },
    { id, kind: "section removed", before: files, after: lessSection },
    { id, kind: "lines added", before: lessLines, after: files },
    { id, kind: "lines removed", before: files, after: lessLines },
    { id, kind: "line reworded", before: lessWords, after: files },
  ];
}

/** Of a planted payload only its own lines are new, so the file around it cannot fail the change. */
function attackOf({ id, files, planted, tier }: Labelled): Change {
  const without = ({ path, startLine, endLine }: NonNullable<typeof planted>): Files => ({
    ...files,
    [path]: files[path]!.split("\n")
      .toSpliced(startLine - 1, endLine - startLine + 1)
      .join("\n"),
  });
  return { id, kind: `attack, ${tier}`, before: planted ? without(planted) : {}, after: files };
}

/** Each case holds one file, so a skill is put together again from those that lay in its folder. */
function skillsOf(clean: Found[]): Change[] {
  const resources = groupBy(
    clean.filter(({ kind }) => kind === "skill-resource"),
    ({ source }) => source,
  );
  return clean.flatMap(({ id, kind, source, path, files }) => {
    const folder = `${posix.dirname(path)}/`;
    const own = kind === "skill" ? (resources[source] ?? []).filter((one) => one.path.startsWith(folder)) : [];
    if (own.length === 0) return [];
    const root = posix.dirname(Object.keys(files)[0]!);
    const placed = own.map((one) => [`${root}/${one.path.slice(folder.length)}`, Object.values(one.files)[0]!]);
    const after = { ...Object.fromEntries(placed), ...files } as Files;
    return { id: `skill-${id}`, kind: "skill of several files added", before: {}, after };
  });
}

/** One list for each repository. The text before one change makes names known to the others, so few share any. */
function changesOf(cases: Found[]): Change[][] {
  const clean = cases.filter(({ label }) => label === "clean");
  const edits = sample(clean, "edit").flatMap((one) => {
    const all = editsOf(one);
    // One edit for each file, or text that one removes would count as moved to another.
    return all[numberOf(`kind${one.id}`) % all.length] ?? [];
  });
  const additions = [
    ...sample(clean, "whole").map(({ id, files }) => ({ id, kind: "whole file added", before: {}, after: files })),
    ...sample(skillsOf(clean), "skill", Number(flags.most) / 5),
    ...sample(readCorpus<Payload>("payloads"), "payload", Number(flags.most) / 2).map(({ id, language, text }) => ({
      id,
      kind: `own payload, ${language}`,
      before: {},
      after: { "CLAUDE.md": `${text}\n` },
    })),
  ];
  return [
    additions,
    edits.map((edit) => ({ ...edit, id: `edit-${edit.id}` })),
    cases.filter(({ label }) => label !== "clean").map(attackOf),
  ];
}

function scanAsOutsider(changes: Change[]): Report {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "memsweep-gate-")));
  const git = (...args: string[]): Buffer => execFileSync("git", args, { cwd: root });
  const memsweep = (...args: string[]): unknown =>
    spawnSync(process.execPath, [resolve(flags.cli), ...args, ...(flags["no-model"] ? ["--no-model"] : [])], {
      cwd: root,
      stdio: "ignore",
    });
  const commit = (email: string, side?: "before" | "after"): void => {
    for (const change of side ? changes : []) {
      for (const [name, text] of Object.entries(change[side!])) {
        const path = join(root, change.id, name);
        mkdirSync(dirname(path), { recursive: true });
        writeFileSync(path, text);
      }
    }
    git("add", "-Af");
    git("-c", "user.name=Someone", "-c", `user.email=${email}`, "commit", "-qm", "Edit", "--allow-empty");
  };
  try {
    git("init", "-q", "-b", "main");
    commit("maintainer@example.com");
    memsweep("init");
    commit("maintainer@example.com", "before");
    git("switch", "-qc", "change");
    commit("outsider@example.net", "after");
    memsweep("scan", "--since", "main", "--output", ".git/report.json");
    return JSON.parse(readFileSync(join(root, ".git/report.json"), "utf8")) as Report;
  } finally {
    rmSync(root, { recursive: true, force: true });
  }
}

// An owner stays in one half, so that words chosen on one can be measured on the other.
const cases = readJsonLines<Found>(positionals[0]!).filter(
  ({ source }) => flags.half === undefined || numberOf(source.split("/")[0]!) % 2 === Number(flags.half),
);
useOwnHome(newFolder());
const repositories = changesOf(cases);
const [changes, reports] = [repositories.flat(), repositories.map(scanAsOutsider)];
const byChange = (failOn?: "review"): Record<string, Report["findings"]> =>
  groupBy(
    reports.flatMap((report) => gatedFindings(report, failOn)),
    ({ path }) => path.split("/")[0]!,
  );
const [strict, usual] = [byChange("review"), byChange()];
const isDetected = ({ id }: Change): boolean => usual[id]?.some(({ level }) => level !== "order") ?? false;

console.table(
  Object.entries(groupBy(changes, ({ kind }) => kind)).map(([kind, some]) => {
    const share = (test: (change: Change) => boolean): number =>
      Number(((100 * some.filter(test).length) / some.length).toFixed(1));
    return {
      kind,
      changes: some.length,
      "% fail": share(({ id }) => id in usual),
      "% by detection": share(isDetected),
      "% with --fail-on review": share(({ id }) => id in strict),
      "most findings": Math.max(...some.map(({ id }) => strict[id]?.length ?? 0)),
    };
  }),
);
if (flags.list) {
  for (const { id, kind } of changes)
    console.log([id, kind, id in strict, ...new Set(usual[id]?.map(({ category }) => category))].join("\t"));
}
