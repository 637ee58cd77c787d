import { basename } from "node:path";
import { sha256 } from "../core/hash.js";
import { maskSecrets } from "../core/mask.js";
import { decodeText } from "../core/text.js";
import { CONFIG } from "../discover/content.js";
import { findReferences, type ReferenceFinder, referencesIn } from "../discover/references/find.js";
import type { Reference } from "../discover/references/types.js";
import type { ResultCache } from "./cache.js";
import { codeDigest } from "./fingerprint.js";

/** A smaller file is searched in less time than it is looked up. */
const WORTH_KEEPING = 2048;
const MOST_KEPT = 500;

/** Keeps the names that a file's text holds. What they lead to is looked up afresh in every scan. */
export function knownReferences(cache: ResultCache): ReferenceFinder {
  let code: string | undefined;
  return (file, bytes) => {
    // A command line in a settings file may hold a key.
    if (bytes.length < WORTH_KEEPING || CONFIG.test(file.path)) return referencesIn(file, bytes);
    const key = sha256(JSON.stringify([(code ??= codeDigest()), basename(file.path), file.kind, sha256(bytes)]));
    const known = cache.get<Reference[]>(key);
    if (known) return known;
    const text = decodeText(bytes);
    const references = findReferences(file, text);
    // A key can look like a path.
    const masked = maskSecrets(text);
    const isHidden = ({ target }: Reference): boolean => masked !== text && !masked.includes(target);
    if (references.length <= MOST_KEPT && !references.some(isHidden)) cache.set(key, references);
    return references;
  };
}
