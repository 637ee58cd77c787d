import { join, posix } from "node:path";
import { append } from "../../core/collections.js";
import { decodeText } from "../../core/text.js";
import { classify } from "../../discover/classify.js";
import { holdsCredentials, MEDIA, PROSE, SCRIPT } from "../../discover/content.js";
import { isSkillManifest } from "../../discover/skills.js";
import type { AgentFile } from "../../discover/types.js";
import type { LogEntry } from "../../git/log.js";
import { readObjects } from "../../git/objects.js";
import type { Repository } from "../../git/repository.js";

const NOT_IN_A_PATH = /[\s"'`<>()[\]@,;:*#=|]+/;

/** Every version that each path has had. */
function versionsByPath(log: LogEntry[]): Map<string, string[]> {
  const versions = new Map<string, string[]>();
  for (const { changes } of log) {
    for (const [name, { after, submodule }] of changes) {
      if (after && !submodule) append(versions, name, after);
    }
  }
  return versions;
}

/**
 * The paths that an agent loads or once could: by their name, as part of a skill, or because some version of such a
 * file names them. Discovering each commit afresh would be exact, and far too slow.
 */
export function pastAgentFiles(repository: Repository, log: LogEntry[], present: AgentFile[]): Map<string, AgentFile> {
  const versions = versionsByPath(log);
  const skills = new Set([...versions.keys()].filter(isSkillManifest).map(posix.dirname));
  const skillOf = (name: string): string | undefined =>
    name === "." ? undefined : skills.has(name) ? join(repository.root, name) : skillOf(posix.dirname(name));

  const files = new Map(present.map((file) => [repository.nameOf(file.path), file]));
  for (const name of versions.keys()) {
    if (files.has(name) || MEDIA.test(name) || holdsCredentials(name)) continue;
    const [path, skill] = [join(repository.root, name), skillOf(name)];
    const match = classify(path) ?? (skill ? { kind: "skill-resource", agents: [] } : undefined);
    if (match) files.set(name, { path, ...match, loadChain: [path], skill });
  }

  for (let unread = [...files.keys()]; unread.length > 0;) {
    const referrers = unread.filter((name) => !SCRIPT.test(name) && files.get(name)!.kind !== "store");
    const owners = new Map(referrers.flatMap((name) => (versions.get(name) ?? []).map((id) => [id, name] as const)));
    unread = [];
    for (const [id, stored] of readObjects(repository, owners.keys())) {
      const owner = owners.get(id)!;
      const { agents, loadChain } = files.get(owner)!;
      const words = typeof stored === "string" ? [] : new Set(decodeText(stored).split(NOT_IN_A_PATH));
      for (const word of words) {
        const way = word.replace(/^\$\{?\w{1,40}\}?\/|\.$/g, "");
        if (!PROSE.test(way) && !SCRIPT.test(way)) continue;
        for (const name of [posix.join(posix.dirname(owner), way), posix.join(".", way)]) {
          if (!versions.has(name) || files.has(name)) continue;
          const path = join(repository.root, name);
          files.set(name, { path, kind: "reference", agents, loadChain: [...loadChain, path] });
          unread.push(name);
        }
      }
    }
  }
  return files;
}
