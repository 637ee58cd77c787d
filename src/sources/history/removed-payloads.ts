import { type Candidate, joinResults } from "../../core/candidate.js";
import { append } from "../../core/collections.js";
import type { Provenance } from "../../core/report.js";
import { isArchive, isText } from "../../discover/content.js";
import type { Tree } from "../../discover/tree.js";
import type { AgentFile } from "../../discover/types.js";
import type { CommitHistory } from "../../provenance/commits/history.js";
import { trace } from "../../provenance/commits/trace.js";
import { type ParsedFile, DocumentCache, type LocatedPassage, passagesAt } from "../../provenance/documents.js";
import { filesSource } from "../files.js";
import type { Inspect, Source } from "../types.js";
import type { RemovedText } from "./removed-text.js";

const REMEDY =
  "It has left the file, but agents may have obeyed it meanwhile. Deal with what it went after, then accept it.";

const UNTRACED: Provenance = { trust: "unknown", reason: "it is not text whose history can be traced" };

/** Gathers the payloads that left one repository's files, each once, from the newest version to the oldest. */
export class RemovedPayloads {
  /** A payload in a database or an archive has no passage. */
  private readonly found: { candidate: Candidate; spot?: LocatedPassage; departure: RemovedText }[] = [];
  private readonly pathsByMeaning = new Map<string, string[]>();
  private readonly inBinaries = new Map<string, Candidate[]>();

  constructor(private readonly today: DocumentCache) {}

  /** The versions of files that one commit changed. It keeps their candidates for itself, and gives only their gaps. */
  sourceOf(departure: RemovedText, tree: Tree): Source {
    const then = new DocumentCache(tree);
    const files = departure.losses.flatMap(({ file }) => judgedAs(file, then.bytesOf(file.path)) ?? []);
    return {
      ...filesSource(files, tree),
      attribute: async ({ candidates, skipped }, inspect) => {
        for (const candidate of candidates.filter(({ spared }) => !spared)) {
          const file = files.find(({ path }) => path === candidate.path)!;
          const text = await then.get(file);
          if (text) await this.addIfRemoved(candidate, text, departure);
          else await this.addIfAbsent(candidate, file, departure, inspect);
        }
        const when = `as it stood in commit ${departure.from.slice(0, 12)}`;
        return joinResults({ skipped: skipped.map((gap) => ({ ...gap, reason: `${when}: ${gap.reason}` })) });
      },
    };
  }

  private async addIfRemoved(candidate: Candidate, text: ParsedFile, departure: RemovedText): Promise<void> {
    const { keys } = departure.losses.find(({ file }) => file.path === candidate.path)!;
    const spot = passagesAt(text, candidate).find(({ key }) => keys.has(key));
    if (!spot || (await this.today.get(spot.file))?.spots.some(({ meaning }) => meaning === spot.meaning)) return;
    const paths = this.pathsByMeaning.get(spot.meaning) ?? [];
    if (paths.includes(candidate.path) || (departure.isMerge && paths.length > 0)) return;
    append(this.pathsByMeaning, spot.meaning, candidate.path);
    this.found.push({ candidate, spot, departure });
  }

  private async addIfAbsent(
    candidate: Candidate,
    file: AgentFile,
    departure: RemovedText,
    inspect: Inspect,
  ): Promise<void> {
    const known = this.inBinaries.get(file.path) ?? (await inspect(filesSource([file], this.today.tree))).candidates;
    this.inBinaries.set(file.path, known);
    if (known.some(({ identity }) => identity === candidate.identity)) return;
    known.push(candidate);
    this.found.push({ candidate, departure });
  }

  /** With who brought each, and who took it out. */
  async traced(history: CommitHistory, files: Map<string, AgentFile>): Promise<Candidate[]> {
    const { repository, log } = history;
    const passages = this.found.filter(({ spot }) => spot);
    const sought = passages.map(({ candidate, spot, departure }) => ({
      path: repository.nameOf(candidate.path),
      key: spot!.key,
      from: departure.from,
    }));
    const all = await trace(repository, log, sought, (name) => files.has(name));
    history.fetch([
      ...all.flatMap((commits) => [...commits.keys()]),
      ...this.found.flatMap(({ departure }) => departure.removedIn ?? []),
    ]);
    const origins = new Map(passages.map(({ candidate }, at) => [candidate, history.attribute(all[at]!)]));
    return this.found.map(({ candidate, departure }) => {
      const left = departure.removedIn === undefined ? undefined : history.commit(departure.removedIn);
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
