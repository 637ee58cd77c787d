import { resolve } from "node:path";
import { MemsweepError } from "../core/errors.js";
import type { Finding, Report } from "../core/report.js";
import { globFrom } from "../policy/exclusions.js";

export interface Selection {
  /** Files, folders or globs, as the report spells paths. */
  path?: string[];
  /** Ids of signatures, or categories. */
  rule?: string[];
}

function atPath(given: string, root: string): (finding: Finding) => boolean {
  const fits = globFrom(given, [root]);
  // A store's address is no file, and a file's name may hold brackets.
  return ({ path }) => path === given || fits(resolve(root, path));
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
