import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { sha256 } from "../../core/hash.js";
import { decodeText } from "../../core/text.js";
import { causeOf, ReadScope } from "../../discover/scope.js";
import type { Base } from "../../git/base.js";
import type { Snapshot } from "../../git/snapshot.js";
import { PROJECT_FOLDER } from "../../policy/load.js";
import type { TrustContext } from "../context.js";
import { isLockFile } from "../locks/entries.js";
import type { OriginFault } from "../origin-faults.js";
import { sameText } from "./change-authors.js";

const linesOf = (bytes?: Buffer): string[] => (bytes ? decodeText(bytes).split(/\r?\n/) : []);

function contentNow({ tree }: TrustContext, root: string, path: string): Buffer | undefined {
  const real = new ReadScope(tree, { roots: [root], home: homedir() }).resolve(root, path);
  if (real.outside) return Buffer.from(`a link to ${real.path}`);
  try {
    return real.type === "file" ? tree.read(real.path) : undefined;
  } catch (error) {
    return Buffer.from(causeOf(error).reason);
  }
}

/** The change's edits to policy, keys, seals and locks. They have no effect yet, but will once merged. */
export function changedControls(context: TrustContext, base: Base, head: Snapshot): OriginFault[] {
  const { root } = base.repository;
  const roles = new Map(context.files.watched);
  for (const path of [...base.before.entries.keys(), ...head.entries.keys()]) {
    if (roles.has(path)) continue;
    if (isLockFile(path)) roles.set(path, "lock file");
    else if (dirname(path) === join(root, PROJECT_FOLDER)) roles.set(path, "memsweep file");
  }

  return [...roles].flatMap(([path, role]) => {
    const [before, after] = [base.before.file(path), contentNow(context, root, path)];
    if (sameText(before, after)) return [];
    const [old, now] = [linesOf(before), linesOf(after)];
    const [oldSet, nowSet] = [new Set(old), new Set(now)];
    const added = now.filter((line) => !oldSet.has(line)).map((line) => `+ ${line.trim()}`);
    const removed = old.filter((line) => !nowSet.has(line)).map((line) => `- ${line.trim()}`);
    const line = Math.max(1, now.findIndex((text, at) => text !== old[at]) + 1);
    return {
      path,
      loadChain: [...new Set([path, head.follow(path)])],
      startLine: line,
      endLine: line,
      category: "policy-change",
      summary: `The change ${!before ? "adds" : !after ? "deletes" : "edits"} this ${role}, which decides what later scans trust.`,
      remedy: `Review the change to this file. The scan used it as it stands at ${base.name}.`,
      text: [...added, ...removed].join("\n") || "(lines were reordered or repeated)",
      identity: `${old.join("\n")}\0${now.join("\n")}`,
      contentHash: sha256(after ?? ""),
      ...(after ? {} : { gone: true }),
    };
  });
}
