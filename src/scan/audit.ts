import type { ScanOptions } from "../core/options.js";
import type { Report } from "../core/report.js";
import type { Tree } from "../discover/tree.js";
import type { AgentFile, Discovery } from "../discover/types.js";
import { loadGuidance, sparedNotes } from "./guidance.js";
import { unusedFileNotes } from "../policy/load.js";
import { assess } from "../provenance/assess.js";
import type { Setting } from "../provenance/setting.js";
import { type Claim, claimOfConcern } from "../verdict/claim.js";
import type { Case } from "../verdict/findings.js";
import { assembleReport } from "./assemble.js";
import { openCache, type ResultCache } from "./cache.js";
import { type Judged, withCommitted } from "./committed.js";
import { openEngine } from "./engine.js";
import { type Harvest, scanFiles } from "./files.js";
import { planScan } from "./plan.js";
import { scanServers, serverCase, withStoreOrigin } from "./stores.js";

export const cacheFor = ({ targets }: Setting, { cache }: ScanOptions): ResultCache | undefined =>
  cache === false ? undefined : openCache(targets);

/** The pipeline from discovery on: read, detect, provenance, verdict. */
export async function audit(
  discovery: Discovery,
  setting: Setting,
  root: string,
  given: ScanOptions,
  servers: string[] = [],
  started = performance.now(),
  cache: ResultCache | undefined = cacheFor(setting, given),
): Promise<Report> {
  const { files } = discovery;
  const { policy, targets } = setting;
  const { options, ...guidance } = await loadGuidance(given, setting, root);
  const hasWork = files.length + servers.length > 0 || options.history;
  const detector = await openEngine(hasWork ? options : { ...options, model: false });
  const plan = await planScan({ files, servers }, { setting, root, engine: detector, started }, options);
  const { deadline, shard } = plan;
  const pace = { cache, deadline, onProgress: options.onProgress };
  // What an older version of a file held did not come back after a quarantine.
  const detect = async (others: AgentFile[], otherTree: Tree): Promise<Claim[]> =>
    (await scanFiles(others, otherTree, await detector.past(), { cache })).claims.filter(({ spared }) => !spared);

  /** Judges `own`, which is this run's share of what was found in one state of the files. */
  async function judge(found: Discovery, own: AgentFile[], state: Setting): Promise<Judged & Pick<Harvest, "claims">> {
    const harvest = await scanFiles(own, state.tree, detector, pace);
    const claims = harvest.claims.filter(({ spared }) => !spared);
    const { origins, concerns, ...assessment } = await assess(state, found.files, claims, detect);
    const byPath = new Map(found.files.map((file) => [file.path, file]));
    const cases: Case[] = [
      ...claims.map((claim, index) => {
        const { loadChain, skill } = byPath.get(claim.path)!;
        return { claim, provenance: origins[index], loadChain, skill };
      }),
      ...concerns.map((concern) => ({
        claim: claimOfConcern(concern),
        provenance: concern.provenance,
        loadChain: concern.file.loadChain,
      })),
    ];
    const parts = [found, harvest, assessment];
    return {
      ...harvest,
      cases,
      skipped: parts.flatMap(({ skipped }) => skipped),
      notes: parts.flatMap(({ notes }) => notes),
    };
  }

  const { claims: judged, ...shown } = await judge(discovery, plan.files, setting);
  const commits = setting.base && (await import("../provenance/gate/commits.js")).commitsUnlikeWorkTree(setting);
  const share = commits?.files.filter(({ path, skill }) => shard?.owns(path, skill) ?? true);
  const harvest = commits ? withCommitted(shown, await judge(commits, share!, commits.setting), commits) : shown;
  const served = await scanServers(plan.servers, { detector, cache, deadline });
  const past = options.history
    ? await (await import("../sources/history/history.js")).searchHistory(setting, files, detect)
    : { found: [], skipped: [] };
  const cases: Case[] = [...harvest.cases, ...served.claims.map(serverCase), ...past.found];
  const unused = setting.base ? [] : unusedFileNotes(root, targets, [policy?.path, setting.seal?.path]);
  const report = assembleReport(
    {
      root,
      paths: targets,
      cases: cases.filter(({ claim, skill }) => shard?.owns(claim.path, skill) ?? true).map(withStoreOrigin),
      shard: shard?.label,
      policy,
      targets: setting.base || shard || harvest.skipped.some(({ code }) => code === "out-of-time") ? [] : targets,
      modelFault: detector.modelFault,
      scanned: [...harvest.scanned, ...served.scanned],
      skipped: [harvest, served, past].flatMap(({ skipped }) => skipped),
      notes: [
        ...(shard ? [shard.note] : []),
        ...unused,
        ...harvest.notes,
        ...guidance.notes,
        ...sparedNotes([...judged, ...served.claims]),
      ],
    },
    options,
  );
  report.notes.push(...(await guidance.record([...judged, ...served.claims], report)));
  return options.since === undefined ? report : { ...report, since: setting.base!.tip };
}
