import { type Candidate, joinResults } from "../../core/candidate.js";
import { append } from "../../core/collections.js";
import { isArchive, isText } from "../../discover/content.js";
import type { Tree } from "../../discover/tree.js";
import type { AgentFile } from "../../discover/types.js";
import { UNTRACED } from "../../provenance/commits/authorship.js";
import type { CommitHistory } from "../../provenance/commits/history.js";
import { trace } from "../../provenance/commits/trace.js";
import { DocumentCache, type LocatedPassage, type ParsedFile, passagesAt } from "../../provenance/documents.js";
import { filesSource } from "../files.js";
import type { Inspect, Source } from "../types.js";
import type { RemovedText } from "./removed-text.js";

const REMEDY =
  "It has left the file, but agents may have obeyed it meanwhile. Deal with what it went after, then accept it.";

/** Not its identity, which changes with anything else in its row or archive. */
const keyOf = ({ record, revealed, excerpt }: Candidate): string => `${record}\0${revealed ?? excerpt}`;

/** Gathers the payloads that left one repository's files, each once, from the newest version to the oldest. */
export class RemovedPayloads {
  /** A payload in a database or an archive has no passage. */
  private readonly found: { candidate: Candidate; located?: LocatedPassage; removal: RemovedText }[] = [];
  private readonly pathsByMeaning = new Map<string, string[]>();
  private readonly inBinaries = new Map<string, Set<string>>();

  constructor(private readonly today: DocumentCache) {}

  /** The versions of files that one commit changed. It keeps their candidates for itself, and gives only their gaps. */
  sourceOf(removal: RemovedText, tree: Tree): Source {
    const then = new DocumentCache(tree);
    const files = removal.fromFiles.flatMap(({ file }) => judgedAs(file, then.bytesOf(file.path)) ?? []);
    return {
      ...filesSource(files, tree),
      attribute: async ({ candidates, skipped }, inspect) => {
        for (const candidate of candidates.filter(({ spared }) => !spared)) {
          const file = files.find(({ path }) => path === candidate.path)!;
          // A database or an archive can hold enough text to pass for a text file.
          const text = candidate.record === undefined && file.kind !== "archive" && (await then.get(file));
          if (text) await this.addIfRemoved(candidate, text, removal);
          else await this.addIfAbsent(candidate, file, removal, inspect);
        }
        const when = `as it stood in commit ${removal.from.slice(0, 12)}`;
        return joinResults({ skipped: skipped.map((gap) => ({ ...gap, reason: `${when}: ${gap.reason}` })) });
      },
    };
  }

  private async addIfRemoved(candidate: Candidate, text: ParsedFile, removal: RemovedText): Promise<void> {
    const { keys } = removal.fromFiles.find(({ file }) => file.path === candidate.path)!;
    const located = passagesAt(text, candidate).find(({ key }) => keys.has(key));
    if (!located || (await this.today.get(located.file))?.passages.some(({ meaning }) => meaning === located.meaning))
      return;
    const paths = this.pathsByMeaning.get(located.meaning) ?? [];
    if (paths.includes(candidate.path) || (removal.isMerge && paths.length > 0)) return;
    append(this.pathsByMeaning, located.meaning, candidate.path);
    this.found.push({ candidate, located, removal });
  }

  private async addIfAbsent(
    candidate: Candidate,
    file: AgentFile,
    removal: RemovedText,
    inspect: Inspect,
  ): Promise<void> {
    const known =
      this.inBinaries.get(file.path) ??
      new Set((await inspect(filesSource([file], this.today.tree))).candidates.map(keyOf));
    this.inBinaries.set(file.path, known);
    if (known.has(keyOf(candidate))) return;
    known.add(keyOf(candidate));
    this.found.push({ candidate, removal });
  }

  /** With who brought each, and who took it out. */
  async traced(history: CommitHistory, files: Map<string, AgentFile>): Promise<Candidate[]> {
    const { repository, log } = history;
    const inText = this.found.filter(({ located }) => located);
    const sought = inText.map(({ candidate, located, removal }) => ({
      path: repository.nameOf(candidate.path),
      key: located!.key,
      from: removal.from,
    }));
    const all = await trace(repository, log, sought, (name) => files.has(name));
    history.fetch([
      ...all.flatMap((commits) => [...commits.keys()]),
      ...this.found.flatMap(({ removal }) => removal.removedIn ?? []),
    ]);
    const origins = new Map(inText.map(({ candidate }, at) => [candidate, history.attribute(all[at]!)]));
    return this.found.map(({ candidate, removal }) => {
      const left = removal.removedIn === undefined ? undefined : history.commit(removal.removedIn);
      const removedIn = left && { commit: left.id, author: left.author, date: left.date };
      const provenance = origins.get(candidate) ?? candidate.provenance ?? UNTRACED;
      return {
        ...candidate,
        gone: true,
        removedIn,
        wholeSkill: undefined,
        skill: undefined,
        remedy: REMEDY,
        provenance,
      };
    });
  }
}

/** How a past version is judged. As in today's files, a skill's images and fonts are not. */
function judgedAs(file: AgentFile, bytes?: Buffer): AgentFile | undefined {
  if (!bytes || file.kind === "store") return file;
  if (isArchive(file.path, bytes)) return { ...file, kind: "archive" };
  return isText(file.path, bytes) || !(file.skill || file.kind === "hook") ? file : undefined;
}
