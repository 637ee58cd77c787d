import { lstatSync, readFileSync } from "node:fs";
import { dirname, isAbsolute, join, relative, resolve } from "node:path";
import type { Command } from "commander";
import { MemsweepError } from "../../core/errors.js";
import { shellQuote } from "../../core/escape.js";
import { reportPath } from "../../core/paths.js";
import { findWorkTree } from "../../git/repository.js";
import { plainGlob } from "../../policy/glob.js";
import { parsePolicy, projectPolicyPath } from "../../policy/load.js";
import { startingAuthors } from "../../provenance/starter.js";
import { scan } from "../../scan/scan.js";
import { updateJson } from "../../state/store.js";
import { addDetectFlags, collect, type DetectFlags, scanOptions } from "../flags.js";
import { warn } from "../output.js";
import { guardOutput } from "../overwrite.js";

interface InitFlags extends DetectFlags {
  output?: string;
  force?: boolean;
  exclude?: string[];
}

export function define(command: Command): void {
  command
    .option("--output <file>", "where to write it; default .memsweep/policy.json")
    .option("--force", "replace the file if it exists")
    .option(
      "--exclude <glob>",
      "have the policy leave these files out, from the repository's top (repeatable)",
      collect,
    );
  addDetectFlags(command).action(init);
}

async function init(flags: InitFlags): Promise<void> {
  const cwd = process.cwd();
  const root = findWorkTree(cwd);
  if (!root) throw new MemsweepError("init needs a git repository; for memory outside git, use `memsweep seal`");
  const path = flags.output === undefined ? projectPolicyPath(root) : resolve(flags.output);
  const shown = reportPath(cwd, path);
  const [file, folder] = [path, dirname(path)].map((one) => lstatSync(one, { throwIfNoEntry: false }));
  if (file?.isSymbolicLink() || (flags.output === undefined && folder?.isSymbolicLink())) {
    throw new MemsweepError(`${shown} lies behind a link, which the repository could have planted; use --output`);
  }
  if (file && !flags.force) throw new MemsweepError(`${shown} exists already; add --force to replace it`);

  // A policy is what init writes, so `--force` may replace one that the scan read.
  const isPolicy = !file || (await parsePolicy(readFileSync(path), path).catch(() => false));
  const beforeWriting = isPolicy || flags.output === undefined ? undefined : guardOutput(path, flags.rules);
  // The policy serves every clone, so it counts from the top, where a scan's own globs count from here.
  const exclude = flags.exclude?.map((glob) => plainGlob(isAbsolute(glob) ? relative(root, glob) : glob));
  const fromHere = (glob: string): string => join(relative(cwd, root), glob);
  const report = await scan([root], {
    ...scanOptions(flags),
    exclude: exclude?.map(fromHere),
    history: true,
    judge: false,
  });
  beforeWriting?.(report);
  // An `order` finding only means that the present policy or seal does not trust its author, so it excludes nobody.
  const findings = report.findings.filter(({ level }) => level !== "order");
  const { authors, leftOut, agents } = await startingAuthors(root, { ...report, findings });
  await updateJson(path, async () => ({ version: 1, trust: { authors }, exclude }));

  for (const { path, reason } of report.skipped) warn(`not scanned, so its authors may be listed: ${path}: ${reason}`);
  const matched = report.excluded?.flatMap(({ glob, paths }) => (paths.length > 0 ? glob : []));
  for (const glob of exclude ?? [])
    if (!matched?.includes(fromHere(glob))) warn(`${glob} matches nothing yet, from the top of the repository`);
  for (const { email, why } of leftOut) warn(`left out <${email}>, which ${why}`);
  if (agents.length > 0) warn(`commits that name ${agents.join(" or ")} are untrusted, unless you set trust.agents`);
  warn(
    `wrote ${shown}, which trusts ${authors.length} of ${authors.length + leftOut.length} authors. Review it before you commit it.`,
  );
  warn(`an author is only a claim until you set trust.signers. Try it: memsweep scan --policy ${shellQuote(shown)}`);
}
