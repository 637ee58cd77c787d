import { realpathSync } from "node:fs";
import { compact, uniqBy } from "es-toolkit";
import type { ScanOptions } from "../core/options.js";
import type { Report } from "../core/report.js";
import { discover } from "../discover/discover.js";
import { openTrustContext } from "../provenance/context.js";
import { sourceNamed } from "../sources/index.js";
import { takePackages } from "../sources/package/named.js";
import { audit, cacheFor } from "./audit.js";
import { knownReferences } from "./known-references.js";

/**
 * Audits what agents would load from these files, folders, archives, the URLs of stores and of git
 * repositories, and from `-`, which is JSON lines on standard input. It changes nothing in them.
 * A missing path, or a bad policy or signature file, rejects with a `MemsweepError`.
 */
export async function scan(paths: string | string[] = ".", options: ScanOptions = {}): Promise<Report> {
  const started = performance.now();
  const root = realpathSync(options.cwd ?? process.cwd());
  const given = [paths].flat();
  const named = given.map(sourceNamed);
  const targets = given.length > 0 ? given.filter((_, at) => !named[at]) : ["."];
  const sources = uniqBy(compact(named), ({ path }) => path);
  const context = await openTrustContext(targets, root, options);
  const cache = cacheFor(context, options);
  const found = discover(targets, root, context.tree, {
    references: cache && knownReferences(cache),
    leavesOut: context.exclusions?.leavesOut,
  });
  const { discovery, packages } = await takePackages(found, context);
  const report = await audit({ root, context, discovery, sources: [...sources, ...packages], cache, started }, options);
  return context.exclusions?.addTo(report) ?? report;
}
