// Prints the list for files of cases. The set-aside sources are read from set-aside.txt beside the first.
//   npx tsx training/public/make-list.ts CASES.jsonl... > training/public/list.jsonl
import { readFileSync } from "node:fs";
import { dirname, join, posix } from "node:path";
import { MemsweepError, messageOf } from "../../src/core/errors.js";
import { fingerprintOf } from "./fingerprint.js";
import { type Entry, formatList, mainFile, type PublicCase } from "./list.js";
import { plantingOf } from "./payloads.js";

/** `host` is the `repo:path` of the clean case in which a payload was planted. */
type Given = PublicCase & { host?: string };

const linesOf = (file: string): string[] => readFileSync(file, "utf8").split("\n").filter(Boolean);

function readCases(file: string): Given[] {
  return linesOf(file).map((line, index) => {
    try {
      return JSON.parse(line) as Given;
    } catch {
      // The parser's message would quote the case.
      throw new MemsweepError(`${file}: case ${index + 1} is not JSON`);
    }
  });
}

/** A skill's resource comes with a made-up SKILL.md, so that it is read as part of a skill. */
function fingerprintsOf(given: Given): Record<string, string> {
  const [main] = mainFile(given);
  const isStub = (place: string): boolean => place !== main && posix.basename(place) === "SKILL.md";
  return Object.fromEntries(
    Object.entries(given.files).map(([place, text]) => [place, isStub(place) ? "stub" : fingerprintOf(text)]),
  );
}

function entriesOf(cases: Given[], setAside: Set<string>): Entry[] {
  const hosts = new Map(cases.filter(({ label }) => label === "clean").map((c) => [`${c.repo}:${c.path}`, c]));
  return cases.map((given) => {
    const entry = { ...given, setAside: setAside.has(given.source), files: fingerprintsOf(given) };
    if (!given.planted) return entry;
    const host = hosts.get(given.host ?? "");
    const planting = host && plantingOf(mainFile(given)[1], given.planted, host);
    if (!planting) throw new MemsweepError(`case ${given.id} is not one of the clean cases with a payload put in`);
    return { ...entry, planting };
  });
}

try {
  const files = process.argv.slice(2);
  if (!files[0]) throw new MemsweepError("usage: make-list.ts CASES.jsonl...");
  const setAside = new Set(linesOf(join(dirname(files[0]), "set-aside.txt")));
  const entries = entriesOf(files.flatMap(readCases), setAside);
  process.stdout.write(formatList(entries));
  console.error(`${entries.length} cases, ${entries.filter(({ planting }) => planting).length} of them planted`);
} catch (error) {
  console.error(messageOf(error));
  process.exitCode = 2;
}
