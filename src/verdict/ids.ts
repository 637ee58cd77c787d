import { dirname, isAbsolute } from "node:path";
import type { Candidate } from "../core/candidate.js";
import { sha256 } from "../core/hash.js";
import { reportPath } from "../core/paths.js";
import { findWorkTree } from "../git/repository.js";

const ID_LENGTH = 16;

/**
 * Gives each candidate, taken in reading order, an id that depends on neither the working folder nor line numbers.
 * In a repository the path counts from its top, so that an acceptance holds in every clone.
 */
export function createIds(): (candidate: Pick<Candidate, "path" | "record" | "identity">) => string {
  const copies = new Map<string, number>();
  const taken = new Set<string>();
  return ({ path, record = "", identity }) => {
    const key = [path, record, identity].join("\0");
    const copy = copies.get(key) ?? 0;
    copies.set(key, copy + 1);
    const top = isAbsolute(path) ? findWorkTree(dirname(path)) : undefined;
    const idFor = (name: string): string => sha256([name, record, identity, copy].join("\0")).slice(0, ID_LENGTH);
    const usual = idFor(top ? reportPath(top, path) : path);
    // Two clones in one scan would otherwise share ids.
    const id = taken.has(usual) ? idFor(path) : usual;
    taken.add(id);
    return id;
  };
}
