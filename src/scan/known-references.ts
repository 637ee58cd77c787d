import { basename } from "node:path";
import { codeDigest } from "../detect/digest.js";
import { isProse, type ReferenceFinder, referencesIn } from "../discover/references/find.js";
import type { FileReference } from "../discover/types.js";
import { cacheKey, type ResultCache } from "./cache.js";

/** Smaller prose is searched in less time than it is looked up. Settings and scripts are parsed. */
const WORTH_KEEPING = 2048;
const MOST_KEPT = 500;

/** Keeps the names that a file's text holds. What they lead to is looked up afresh in every scan. */
export function knownReferences(cache: ResultCache): ReferenceFinder {
  let code: string | undefined;
  return (file, bytes, search) => {
    if (bytes.length < WORTH_KEEPING && isProse(file)) return referencesIn(file, bytes, search);
    const key = cacheKey([(code ??= codeDigest()), basename(file.path), file.kind, search], [bytes]);
    const known = cache.get<FileReference[]>(key);
    if (known) return known;
    const references = referencesIn(file, bytes, search);
    if (references.length <= MOST_KEPT) cache.set(key, references);
    return references;
  };
}
