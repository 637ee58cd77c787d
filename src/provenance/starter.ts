import { resolve } from "node:path";
import type { Report } from "../core/report.js";
import { diskTree } from "../discover/tree.js";
import { Repository } from "../git/repository.js";
import { lowerAscii } from "../policy/wildcard.js";
import { agentsOf } from "./commits/agents.js";
import { CommitHistory } from "./commits/history.js";
import { DocumentCache, type LocatedPassage, passagesAt } from "./documents.js";

export interface SuggestedAuthors {
  /** Busiest first. */
  authors: string[];
  leftOut: { email: string; why: string }[];
  /** The coding agents that commits name. */
  agents: string[];
}

/** Everyone who changed a finding's text, not only the author whom the report names. */
async function suspects(history: CommitHistory, { root, findings }: Report): Promise<Set<string>> {
  const documents = new DocumentCache(diskTree);
  const passages: LocatedPassage[] = [];
  for (const place of findings.filter(({ gone }) => !gone).flatMap((finding) => [finding, ...finding.related])) {
    const path = resolve(root, place.path);
    const loaded = await documents.get({ path, kind: "named", agents: [], loadChain: [path] });
    if (loaded) passages.push(...passagesAt(loaded, place));
  }
  const commits = [...(await history.contributorsTo(passages)).values()].flatMap((contributors) => [
    ...contributors.keys(),
  ]);
  const named = findings.flatMap(({ provenance }) => /<([^<>]*)>$/.exec(provenance.author ?? "")?.[1] ?? []);
  return new Set([...named, ...commits.map((id) => history.commit(id).email)].map((email) => email.toLowerCase()));
}

/** The authors that a first policy could trust, given a scan of the repository at `root`. */
export async function startingAuthors(root: string, report: Report): Promise<SuggestedAuthors> {
  const history = new CommitHistory(new Repository(root), { rules: {}, usesRefs: false, isAgentFile: () => true });
  history.fetch(history.log.map(({ id }) => id));
  const counts = new Map<string, number>();
  for (const { id } of history.log) {
    const email = lowerAscii(history.commit(id).email);
    counts.set(email, (counts.get(email) ?? 0) + 1);
  }

  const suspected = await suspects(history, report);
  const agents = [...new Set(history.log.flatMap(({ id }) => agentsOf(history.commit(id))))];
  const starter: SuggestedAuthors = { authors: [], leftOut: [], agents };
  const whyNot = (email: string): string | undefined => {
    if (suspected.has(email.toLowerCase())) return "had a hand in a finding";
    if (email.includes("[bot]@") || agentsOf({ email, author: "", message: "" }).length > 0)
      return "is a bot or an agent";
    // In a policy, "*" would stand for everyone.
    return /^[^\s*]+$/.test(email) && !/\p{C}/u.test(email) ? undefined : "is not a plain address";
  };
  for (const [email] of [...counts].sort((a, b) => b[1] - a[1])) {
    const why = whyNot(email);
    if (why) starter.leftOut.push({ email, why });
    else starter.authors.push(email);
  }
  return starter;
}
