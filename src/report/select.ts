import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { memoize } from "es-toolkit";
import { MemsweepError } from "../core/errors.js";
import { sha256 } from "../core/hash.js";
import type { Finding, Report } from "../core/report.js";
import { globFrom } from "../policy/glob.js";
import { readIfPresent } from "../state/files.js";

export interface Selection {
  /** Files, folders or globs, from the report's root or the working folder. */
  path?: string[];
  /** Ids of signatures, or categories. */
  rule?: string[];
}

function atPath(given: string, root: string): (finding: Finding) => boolean {
  const match = globFrom(given, [root, process.cwd()]);
  // A store's address is no file.
  return ({ path }) => path === given || match(resolve(root, path)) !== undefined;
}

const ofRule =
  (given: string) =>
  ({ category, evidence }: Finding): boolean =>
    category === given || evidence.some(({ rule }) => rule === given);

/** The findings at any of the paths and of any of the rules. A path or rule that fits none is a mistake. */
export function selectFindings(reports: Report[], { path, rule }: Selection): Finding[][] {
  const unused = new Set([...(path ?? []), ...(rule ?? [])]);
  const passes = (values: string[] | undefined, testFor: typeof ofRule): ((finding: Finding) => boolean) => {
    const tests = values?.map((value) => ({ value, fits: testFor(value) }));
    return (finding) => {
      const passed = tests?.filter(({ fits }) => fits(finding));
      for (const { value } of passed ?? []) unused.delete(value);
      return passed?.length !== 0;
    };
  };
  const selected = reports.map(({ findings, root }) => {
    const tests = [passes(path, (given) => atPath(given, root)), passes(rule, ofRule)];
    return findings.filter((finding) => !tests.map((test) => test(finding)).includes(false));
  });
  const [stray] = unused;
  if (stray === undefined) return selected;
  throw new MemsweepError(`no finding in the report fits --${path?.includes(stray) ? "path" : "rule"} ${stray}`);
}

/** The findings whose files have changed or gone since the scan. That is known only of plain files, where it was made. */
export function outdatedIn({ root, scanned }: Report, findings: Finding[]): Finding[] {
  if (!existsSync(root)) return [];
  const hashes = new Map(scanned.map((file) => [file.path, file.sha256]));
  const hasChanged = memoize((path: string): boolean => {
    const bytes = readIfPresent(resolve(root, path));
    return !bytes || sha256(bytes) !== hashes.get(path);
  });
  return findings.filter(
    ({ path, record, gone }) =>
      record === undefined && !gone && hashes.has(path) && !path.includes("!/") && hasChanged(path),
  );
}
