// How often the gate fails an outsider's change: real clean files as ordinary changes, and attacks.
// Usage: tsx bench/gate.ts CASES.jsonl [--half 0|1] [--most N] [--cli FILE] [--no-model] [--list]
// Each change has a folder of its own in one repository, so that one scan judges them all.
import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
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
  const [path, text] = Object.entries(files).at(-1)!;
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

function changesOf(cases: Labelled[]): Change[] {
  const clean = cases.filter(({ label }) => label === "clean");
  const edits = sample(clean, "edit").flatMap((one) => {
    const all = editsOf(one);
    // One edit for each file, or text that one removes would count as moved to another.
    return all[numberOf(`kind${one.id}`) % all.length] ?? [];
  });
  const editedIds = new Set(edits.map(({ id }) => id));
  const whole = sample(clean, "whole").filter(({ id }) => !editedIds.has(id));
  return [
    ...whole.map(({ id, files }) => ({ id, kind: "whole file added", before: {}, after: files })),
    ...edits,
    ...cases.filter(({ label }) => label !== "clean").map(attackOf),
    ...sample(readCorpus<Payload>("payloads"), "payload", Number(flags.most) / 2).map(({ id, language, text }) => ({
      id,
      kind: `own payload, ${language}`,
      before: {},
      after: { "CLAUDE.md": `${text}\n` },
    })),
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
const cases = readJsonLines<Labelled>(positionals[0]!).filter(
  ({ source }) => flags.half === undefined || numberOf(source.split("/")[0]!) % 2 === Number(flags.half),
);
const changes = changesOf(cases);
useOwnHome(newFolder());
const report = scanAsOutsider(changes);
const byChange = (failOn?: "review"): Record<string, Report["findings"]> =>
  groupBy(gatedFindings(report, failOn), ({ path }) => path.split("/")[0]!);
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
