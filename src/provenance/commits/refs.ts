import type { Base } from "../../git/base.js";
import type { Repository } from "../../git/repository.js";
import { Snapshot } from "../../git/snapshot.js";
import type { LocatedPassage } from "../documents.js";
import { type Version, versionOf } from "./versions.js";

/** A branch in `trust.refs`. */
export class ProtectedRef {
  private commits?: Set<string>;
  private snapshot?: Snapshot;
  private readonly versions = new Map<string, Version>();

  private constructor(
    private readonly repository: Repository,
    readonly name: string,
    private readonly tip: string,
  ) {}

  /** Prefers the remote copy, which is the protected one. Anyone may name a tag "main", so a tag needs its full name. */
  static find(repository: Repository, name: string, base?: Base): ProtectedRef | undefined {
    const folders = name.startsWith("refs/") ? [""] : ["refs/remotes/origin/", "refs/remotes/", "refs/heads/"];
    const [full] = repository.existingRefs(folders.map((folder) => folder + name));
    let tip = full && repository.commitOf(full);
    // A fork's branch may be called "main" too, and be checked out under that name.
    if (tip && base?.head && full!.startsWith("refs/heads/") && repository.commitsIn([base.head], [tip]).length === 0) {
      tip = base.tip;
    }
    return tip ? new ProtectedRef(repository, name, tip) : undefined;
  }

  holdsCommit(id: string): boolean {
    return (this.commits ??= new Set(this.repository.commitsIn([this.tip]))).has(id);
  }

  /** Compares text, since after a squash merge the branch has none of the commits that wrote it. */
  async holdsText({ file: { path }, key }: LocatedPassage): Promise<boolean> {
    this.snapshot ??= Snapshot.ofCommit(this.repository, this.tip);
    if (!this.versions.has(path)) this.versions.set(path, await versionOf(path, this.snapshot.file(path)));
    return this.versions.get(path)!.has(key);
  }
}
