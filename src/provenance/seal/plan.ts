import { existsSync, realpathSync } from "node:fs";
import { resolve } from "node:path";
import { MemsweepError } from "../../core/errors.js";
import { sha256 } from "../../core/hash.js";
import type { Report } from "../../core/report.js";
import { discover } from "../../discover/discover.js";
import { diskTree } from "../../discover/tree.js";
import { loadPolicy } from "../../policy/load.js";
import { statusOf } from "../../state/files.js";
import { Shelf } from "../loaded.js";
import { writeSeal } from "./write.js";

export interface SealPlan {
  /** The seal under which to scan first: `false` for a file that is yet to be made, absent for the user's own. */
  earlier?: string | false;
  /** Seals exactly the content that the report judged. */
  write(report: Report): Promise<{ path: string; files: number; passages: number }>;
}

export async function planSeal(
  paths: string[],
  cwd: string,
  options: { policy?: string; seal?: string },
): Promise<SealPlan> {
  const policy = await loadPolicy({ cwd, policy: options.policy });
  const ofPolicy = policy?.seal === undefined ? undefined : policy.locate(policy.seal);
  const named = options.seal === undefined ? ofPolicy : resolve(cwd, options.seal);
  if (named && statusOf(named)?.isSymbolicLink()) {
    throw new MemsweepError(`${named} is a link, which the scanned folder could have planted; name the file itself`);
  }

  async function write(report: Report): ReturnType<SealPlan["write"]> {
    const judged = new Map(report.scanned.map((file) => [resolve(report.root, file.path), file.sha256]));
    const files = await new Shelf(diskTree).all(discover(paths, cwd).files.filter(({ path }) => judged.has(path)));
    const changed = files.find(({ file, bytes }) => judged.get(file.path) !== sha256(bytes));
    if (changed) throw new MemsweepError(`nothing was sealed: ${changed.file.path} changed during the scan; try again`);
    const roots = [...new Set(paths.map((path) => realpathSync(resolve(cwd, path))))];
    const passages = files.reduce((count, { spots }) => count + spots.length, 0);
    return { path: await writeSeal(roots, files, named), files: files.length, passages };
  }
  return { earlier: named && existsSync(named) && named, write };
}
