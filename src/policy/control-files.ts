import { basename, dirname, join } from "node:path";
import { MemsweepError } from "../core/errors.js";
import { isInside } from "../core/paths.js";
import type { Base } from "../git/base.js";
import { readIfPresent, realPathOf } from "../state/files.js";

/** The change that would add the missing file is stopped by the same error. */
const WAY_OUT = "until it is there, pass --policy with a file outside the repository";

/**
 * Reads the files that steer a scan: policy, keys, seals, locks and learned data.
 * With a base, one inside the repository is read as it stands there, so that a change cannot set its own rules.
 */
export class ControlFiles {
  /** The repository's paths that were asked for, present or not, each with what it is. */
  readonly watched = new Map<string, string>();

  constructor(readonly base?: Base) {}

  /** `path` is absolute. */
  read(path: string, role: string): Buffer | undefined {
    const inside = this.inRepository(path);
    if (!inside) return readIfPresent(path);
    this.watched.set(inside, role);
    return this.base!.rules.file(inside);
  }

  /** The first of `paths` that exists. */
  require(paths: string[], role: string): { path: string; bytes: Buffer } {
    for (const path of paths) {
      const bytes = this.read(path, role);
      if (bytes) return { path, bytes };
    }
    const where = this.inRepository(paths[0]!) ? ` at ${this.base!.name}, from which it must be read; ${WAY_OUT}` : "";
    throw new MemsweepError(`the ${role} ${paths[0]} does not exist${where}`);
  }

  /** Resolves links only until the repository is entered: those within it are the change's to redirect. */
  inRepository(path: string): string | undefined {
    const root = this.base?.repository.root;
    if (!root || path === dirname(path)) return undefined;
    if (isInside(root, path)) return path;
    const parent = this.inRepository(dirname(path));
    if (parent) return join(parent, basename(path));
    const real = realPathOf(path);
    return isInside(root, real) ? real : undefined;
  }
}
