import { homedir } from "node:os";
import { dirname, isAbsolute, resolve } from "node:path";
import { getOrSet } from "../../../core/collections.js";
import { MemsweepError } from "../../../core/errors.js";
import { sha256 } from "../../../core/hash.js";
import { isInside } from "../../../core/paths.js";
import type { Finding, Report } from "../../../core/report.js";
import { CONFIG } from "../../../discover/content.js";
import { hasManifestName } from "../../../discover/skills.js";
import { INPUT } from "../../../sources/input.js";
import { packageOf } from "../../../sources/package/named.js";
import { statusOf } from "../../../state/files.js";
import { readBytes, refuseLinks } from "../disk.js";
import type { Skill } from "./skill-folder.js";

const SETTINGS = ["settings", "hook", "mcp"];

/** The paths that a report names. A report may be forged or stale, so each path is checked before it is used. */
export class CheckedPaths {
  private readonly hashes = new Map<string, string>();
  private readonly unchanged = new Map<string, boolean>();

  constructor(
    private readonly report: Report,
    private readonly vaultFolder: string,
  ) {
    if (!isAbsolute(report.root)) throw new MemsweepError(`the report's root, ${report.root}, is not an absolute path`);
    for (const file of report.scanned) this.hashes.set(resolve(report.root, file.path), file.sha256);
  }

  private locate(path: string): string {
    if (path === INPUT) throw new MemsweepError("it came from standard input; take the record out of its own store");
    const uninstalled = packageOf(path, this.report.paths);
    if (uninstalled) {
      throw new MemsweepError(
        `${uninstalled} was read without being installed, so there is nothing to take out. Do not install it; if you have, scan the installed copy`,
      );
    }
    const parts = path.split(/[\\/]/);
    // A scan writes a path outside its root in full.
    if (parts.includes("..") || path.includes("\0"))
      throw new MemsweepError(`the path ${path} leaves the report's root`);
    if (parts.includes(".git")) throw new MemsweepError(`${path} is one of git's own files; edit it by hand`);
    const absolute = resolve(this.report.root, path);
    if (isInside(this.vaultFolder, absolute)) throw new MemsweepError(`${path} is inside the vault`);
    refuseLinks(absolute);
    return absolute;
  }

  /** A file's real path and its hash at the scan. */
  file(path: string): { path: string; hash: string } {
    const absolute = this.locate(path);
    const hash = this.hashes.get(absolute);
    if (hash === undefined) throw new MemsweepError(`${path} is not among the files that the report scanned`);
    return { path: absolute, hash };
  }

  /** A skill that is malicious as a whole. */
  skill({ wholeSkill, path }: Finding): Skill {
    const { root, findings } = this.report;
    const [folder, file] = [this.locate(wholeSkill!), this.file(path).path];
    const files = [...this.hashes.keys()].filter((scanned) => isInside(folder, scanned));
    const manifest = files.find((scanned) => dirname(scanned) === folder && hasManifestName(scanned));
    if (!manifest || !files.includes(file))
      throw new MemsweepError(`${wholeSkill} is not the folder of this finding's skill`);
    // A report may not say where its scan started. If it lists only this skill's files, assume that it started here.
    const paths = this.report.paths ?? (files.length === this.hashes.size ? [folder] : []);
    const own = findings.filter((finding) => finding.wholeSkill === wholeSkill);
    const atFault = new Set(
      own.flatMap((finding) => [finding, ...finding.related]).map(({ path }) => resolve(root, path)),
    );
    const kept = [root, ...paths.map((given) => resolve(root, given)), process.cwd(), homedir(), this.vaultFolder];
    return { folder, manifest, atFault, kept };
  }

  /** The scanned files that can declare a hook or a server. */
  get settings(): string[] {
    return this.report.scanned
      .filter(({ path, kind }) => SETTINGS.includes(kind) && CONFIG.test(path))
      .map(({ path }) => path);
  }

  /** The scanned files at or under a path that are no longer as they were. */
  changedUnder(path: string): string[] {
    const files = [...this.hashes.keys()].filter((file) => isInside(path, file));
    return files.filter((file) => statusOf(file)?.isFile() && !this.isAsScanned(file));
  }

  isAsScanned(file: string): boolean {
    return getOrSet(this.unchanged, file, () => sha256(readBytes(file)) === this.hashOf(file));
  }

  hashOf(file: string): string {
    return this.hashes.get(file)!;
  }
}
