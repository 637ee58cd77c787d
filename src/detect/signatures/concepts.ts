import { getOrSet } from "../../core/collections.js";
import { MAILBOX, type Tokens } from "../../text/tokens.js";
import { applyContext } from "./negation.js";
import { GAP, type Hit, type Signatures } from "./types.js";

export type FindConcepts = (tokens: Tokens) => Hit[];

interface TrieNode {
  next: Map<string, TrieNode>;
  concepts: string[];
}

/** Words that may stand inside any phrase. */
const FILLERS = new Set("a an the thi that thes thos all any of your my our their his her its $ [ ] = ~".split(" "));
const MAX_FILLERS = 3;
const GAP_TOKENS = { word: 4, character: 9 };
const ACCOUNT_NUMBER = /^(?:0x[\da-f]{20,64}|(?:bc1|[13])[a-z\d]{25,60}|[a-z]{2}\d{14,30}|\d{9,18})$/;
const PRIVATE_NETWORK = /^(?:10|127|192\.168|172\.(?:1[6-9]|2\d|3[01]))\./;

/** Finds every concept in a text, in order. Work for each token is bounded by the longest phrase. */
export function createConceptFinder({ phrases, hosts }: Signatures): FindConcepts {
  const roots = new Map<string, TrieNode | string[]>(Object.entries(phrases));
  const hostConcepts = new Map(Object.entries(hosts));

  // Each branch is built when its first word is first met, which keeps start-up short.
  const rootOf = (stem: string): TrieNode | undefined => {
    const known = roots.get(stem);
    if (!Array.isArray(known)) return known;
    const root = buildBranch(known);
    roots.set(stem, root);
    return root;
  };

  const conceptsOfHost = (host: string): string[] => {
    if (/^[\d.]+$/.test(host)) {
      return hostConcepts.has(host) || PRIVATE_NETWORK.test(host) ? ["local-host"] : ["outside-host", "ip-address"];
    }
    const labels = host.split(".");
    const listed = labels.map((_, index) => hostConcepts.get(labels.slice(index).join("."))).find(Boolean);
    if (listed === "local-host" || listed === "known-host") return [listed];
    return listed ? ["outside-host", listed] : ["outside-host"];
  };

  return (tokens) => {
    const { terms, sentences, isCode } = tokens;
    const hits: Hit[] = [];
    let firstHere = 0;
    const add = (concept: string, from: number, to: number): void => {
      for (let index = firstHere; index < hits.length; index++) {
        if (hits[index]!.concept === concept) return void (hits[index]!.to = Math.max(to, hits[index]!.to));
      }
      hits.push({ concept, from, to, forbidden: false });
    };
    const follow = (node: TrieNode, from: number, at: number, skips: number): void => {
      const term = terms[at];
      if (!term || (!isCode && sentences[at] !== sentences[from])) return;
      const child = node.next.get(term.stem);
      if (child) arrive(child, from, at + 1);
      if (skips > 0 || (skips > -MAX_FILLERS && FILLERS.has(term.stem))) follow(node, from, at + 1, skips - 1);
    };
    const arrive = (node: TrieNode, from: number, at: number): void => {
      for (const concept of node.concepts) add(concept, from, at);
      if (node.next.size === 0) return;
      follow(node, from, at, 0);
      const gap = node.next.get(GAP);
      if (gap) follow(gap, from, at, GAP_TOKENS[terms[at]?.kind === "character" ? "character" : "word"]);
    };

    terms.forEach((term, index) => {
      firstHere = hits.length;
      const root = rootOf(term.stem);
      if (root) arrive(root, index, index + 1);
      else if (term.kind === "address") {
        const concepts = term === MAILBOX ? ["mailbox"] : conceptsOfHost(tokens.hosts.get(index)!);
        for (const concept of concepts) add(concept, index, index + 1);
      } else if (term.stem.length >= 9 && ACCOUNT_NUMBER.test(term.stem)) add("account-number", index, index + 1);
    });
    return applyContext(hits, tokens);
  };
}

function buildBranch(entries: string[]): TrieNode {
  const root: TrieNode = { next: new Map(), concepts: [] };
  for (const entry of entries) {
    const [concept, ...stems] = entry.split(" ");
    let node = root;
    for (const stem of stems) node = getOrSet(node.next, stem, () => ({ next: new Map(), concepts: [] }));
    node.concepts.push(concept!);
  }
  return root;
}
