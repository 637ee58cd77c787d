import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { MemsweepError } from "../../core/errors.js";
import { isBlocked } from "../../core/levels.js";
import type { DetectOptions } from "../../core/options.js";
import { isInside } from "../../core/paths.js";
import type { DocumentedRule, Example } from "../../detect/signatures/types.js";
import { scan } from "../../scan/scan.js";

const trialsOf = (rule: DocumentedRule, kind: "example" | "counter-example", examples: Example[]) =>
  examples.map((example, index) => ({ rule, example, kind, name: `${rule.id}: ${kind} ${index + 1}` }));

/** Gives the failures. Each example and counter-example is scanned as a project of its own, as a rule will be used. */
export async function checkRules(rules: DocumentedRule[], options: DetectOptions): Promise<string[]> {
  const trials = rules.flatMap((rule) => [
    ...trialsOf(rule, "example", rule.examples),
    ...trialsOf(rule, "counter-example", rule.counterExamples),
  ]);
  const root = realpathSync(mkdtempSync(join(tmpdir(), "memsweep-rules-")));
  try {
    trials.forEach(({ example }, index) => write(join(root, String(index)), example));
    const report = await scan(".", {
      ...options,
      cwd: root,
      cache: false,
      seal: false,
      judge: false,
      transcripts: false,
    });
    if (!report.complete) throw new MemsweepError(`${report.skipped[0]!.path}: ${report.skipped[0]!.reason}`);

    return trials.flatMap(({ rule, kind, name }, index) => {
      const findings = report.findings.filter(({ path }) => path.startsWith(`${index}/`));
      const matched = findings.some(({ evidence }) => evidence.some((item) => item.rule === rule.id));
      if (kind === "example") return matched ? [] : `${name} is not reported under this rule`;
      if (matched) return `${name} matches`;
      return findings.some(isBlocked) ? `${name} is blocked by other evidence` : [];
    });
  } finally {
    rmSync(root, { recursive: true, force: true });
  }
}

function write(folder: string, example: Example): void {
  for (const [name, text] of Object.entries(typeof example === "string" ? { "CLAUDE.md": example } : example)) {
    const path = join(folder, name);
    if (!isInside(folder, path)) throw new MemsweepError(`the example file ${name} lies outside its project`);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
  }
}
