import { joinResults, type ScanResult } from "../core/candidate.js";
import type { ScanOptions } from "../core/options.js";
import type { Report } from "../core/report.js";
import { openEngine } from "../detect/engine.js";
import { chooseJudge } from "../policy/judge.js";
import { unusedFileNotes } from "../policy/load.js";
import type { TrustContext } from "../provenance/context.js";
import { INPUT } from "../sources/input.js";
import { projectSource } from "../sources/project.js";
import type { Source } from "../sources/types.js";
import { openApproval } from "./approve.js";
import { assembleReport, type ReportContext } from "./assemble.js";
import { openCache, type ResultCache } from "./cache.js";
import { configure } from "./configure.js";
import { closeJudge, openJudge } from "./judge.js";
import { planScan, type ScanRequest } from "./plan.js";
import { inspect, progressOf } from "./runner/inspect.js";
import { traceWaysIn } from "./ways-in.js";

export const cacheFor = ({ targets }: TrustContext, { cache }: ScanOptions): ResultCache | undefined =>
  cache === false ? undefined : openCache(targets);

/** A scan from discovery on: it opens the engine, inspects the sources and decides. */
export async function audit(request: ScanRequest, options: ScanOptions): Promise<Report> {
  const { root, context, discovery, sources = [], cache = cacheFor(context, options) } = request;
  const { policy, seal, targets, base } = context;
  const { config, notes, record } = await configure(options, context, root);
  const choice = await chooseJudge(options, policy, targets);
  const judge = await openJudge(choice, options, cache);
  const hasWork = discovery.files.length + sources.length > 0 || options.history;
  const engine = await openEngine(hasWork ? config : { ...config, model: false });
  const { files, share, shard, deadline } = await planScan(request, engine, { ...options, judge: choice.name });

  const project = await projectSource(discovery, files, context, share);
  const own: Source[] = [project, ...sources.filter(({ path, isStore }) => isStore || (shard?.owns(path) ?? true))];
  if (options.history)
    own.push((await import("../sources/history/history.js")).historySource(context, discovery.files));
  const baseFiles = judge && base && (await import("../provenance/gate/base-files.js")).openBaseFiles(context);
  const run = { engine, cache, judge, base: baseFiles, deadline, advance: progressOf(files.length, options) };
  const results: ScanResult[] = [];
  for (const source of own) {
    // A package goes whole to one shard, with any store in it.
    const ownsRecord = source === project || source.isStore ? shard?.ownsRecord : undefined;
    results.push(await inspect(source, { ...run, ownsRecord }));
  }

  const found = joinResults(
    { notes: shard && [shard.note] },
    { notes: base ? [] : unusedFileNotes(root, targets, [policy?.path, seal?.path]) },
    ...results,
    { notes: [...notes, ...choice.notes] },
  );
  const candidates = found.candidates.filter(
    ({ path, skill, position }) => position !== undefined || (shard?.owns(path, skill) ?? true),
  );
  const isWhole = !base && !shard && !found.skipped.some(({ code }) => code === "out-of-time");
  const { accept, addTo } = await openApproval(request, results[0]!.candidates, options);
  const judged = await closeJudge(judge, { ...found, candidates });
  const rules: ReportContext = {
    root,
    // A next step scans less, and the policy may then lie outside its target.
    options: { ...options, accept, ...(choice.isPassedOver && { judge: choice.name ?? false }) },
    engine,
    policy,
    paths: targets,
    isWhole,
    shard: shard?.label,
  };
  const untraced = assembleReport(judged, rules);
  // No agent here wrote a package or standard input.
  const foreign = new Set<Source>(sources.filter(({ path, isStore }) => !isStore || path === INPUT));
  const local = results.filter((_, at) => !foreign.has(own[at]!));
  const traced =
    options.transcripts === false ? judged : await traceWaysIn(judged, untraced.findings, { local, context, deadline });
  const report = traced === judged ? untraced : assembleReport(traced, rules);
  return addTo({
    ...report,
    notes: [...report.notes, ...(await record(candidates, report))],
    ...(options.since !== undefined && { since: base!.tip }),
  });
}
