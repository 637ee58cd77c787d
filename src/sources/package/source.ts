import { joinResults } from "../../core/candidate.js";
import type { Provenance } from "../../core/report.js";
import type { Discovery } from "../../discover/types.js";
import { filesSource } from "../files.js";
import type { Source } from "../types.js";
import type { PackageTree } from "./tree.js";

const ORIGIN: Provenance = { trust: "unknown", reason: "it is not installed, and nothing vouches for its author" };
const REMEDY = "Do not install it. If you already have, scan the installed copy.";
const REVIEW = "Read the passage before you install it.";

/** What discovery found in the package called `name`. */
export function packageSource(name: string, tree: PackageTree, discovery: Discovery): Source {
  return {
    ...filesSource(discovery.files, tree),
    origin: ORIGIN,
    attribute(found) {
      const candidates = found.candidates.map((candidate) => ({
        ...candidate,
        remedy: candidate.level === "suspicious" ? REVIEW : REMEDY,
        targets: candidate.targets.map(({ what, advice }) => ({ what, advice: `Only if it was installed. ${advice}` })),
        // Shards are dealt by skill, and one shard takes the whole package.
        skill: name,
      }));
      return joinResults({ skipped: tree.gaps }, discovery, { ...found, candidates });
    },
  };
}
