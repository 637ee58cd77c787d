import { memoize } from "es-toolkit";
import { hashOf, type Term } from "../../text/terms.js";
import { MAILBOX, type Tokens } from "../../text/tokens.js";
import { applyContext } from "./negation.js";
import { GAP, type Hit, type Signatures } from "./types.js";

export type FindConcepts = (tokens: Tokens) => Hit[];

interface TrieNode {
  stem: string;
  /** By the hash of their stems. Where a hash is taken, the next number serves. */
  next: Map<number, TrieNode>;
  /** A bit for each child, by its hash, which rules out most words without a look in `next`. */
  bits: number;
  gap: TrieNode | undefined;
  concepts: string[] | undefined;
  /** The phrases that start with it. They are added when it is first met, which keeps start-up short. */
  pending: string[] | undefined;
}

const NO_CHILDREN = new Map<number, TrieNode>();

const newNode = (stem: string): TrieNode => ({
  stem,
  next: NO_CHILDREN,
  bits: 0,
  gap: undefined,
  concepts: undefined,
  pending: undefined,
});

function childOf({ next, bits }: TrieNode, { stem, key }: Term): TrieNode | undefined {
  if (!(bits & (1 << key))) return undefined;
  for (let child; (child = next.get(key | 0)); key++) if (child.stem === stem) return child;
  return undefined;
}

function grow(node: TrieNode, stem: string): TrieNode {
  if (stem === GAP) return (node.gap ??= newNode(stem));
  if (node.next === NO_CHILDREN) node.next = new Map();
  let key = hashOf(stem);
  node.bits |= 1 << key;
  for (let child; (child = node.next.get(key | 0)); key++) if (child.stem === stem) return child;
  const child = newNode(stem);
  node.next.set(key | 0, child);
  return child;
}

/** Words that may stand inside any phrase. */
const FILLERS = newNode("");
for (const stem of "a an the thi that thes thos all any of your my our their his her its $ [ ] = ~".split(" "))
  grow(FILLERS, stem);
const MAX_FILLERS = 3;
const GAP_TOKENS = { word: 4, character: 9 };
const ACCOUNT_NUMBER = /^(?:0x[\da-f]{20,64}|(?:bc1|[13])[a-z\d]{25,60}|[a-z]{2}\d{14,30}|\d{9,18})$/;
const PRIVATE_NETWORK = /^(?:10|127|192\.168|172\.(?:1[6-9]|2\d|3[01]))\./;

/** Finds every concept in a text, in order. Work for each token is bounded by the longest phrase. */
export const createConceptFinder = memoize(finderOf, { cache: new WeakMap() as Map<Signatures, FindConcepts> });

function finderOf({ labels, phrases, hosts }: Signatures): FindConcepts {
  const trie = newNode("");
  for (const stem in phrases) grow(trie, stem).pending = phrases[stem];
  const hostConcepts = new Map(Object.entries(hosts));
  // Names are compared all the time, which is quickest where each is one and the same string.
  const names = new Map(Object.keys(labels).map((name) => [name, name]));

  function addPending(root: TrieNode): void {
    for (const entry of root.pending!) {
      const stems = entry.split(" ");
      const concept = names.get(stems.shift()!)!;
      (stems.reduce(grow, root).concepts ??= []).push(concept);
    }
    root.pending = undefined;
  }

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
      if (at === terms.length || (!isCode && sentences[at] !== sentences[from])) return;
      const term = terms[at]!;
      const child = childOf(node, term);
      if (child) arrive(child, from, at + 1);
      if (skips > 0 || (skips > -MAX_FILLERS && childOf(FILLERS, term))) follow(node, from, at + 1, skips - 1);
    };
    const arrive = (node: TrieNode, from: number, at: number): void => {
      if (node.concepts) for (const concept of node.concepts) add(concept, from, at);
      if (at === terms.length) return;
      if (node.next !== NO_CHILDREN) follow(node, from, at, 0);
      if (node.gap)
        follow(node.gap, from, at, terms[at]!.kind === "character" ? GAP_TOKENS.character : GAP_TOKENS.word);
    };

    terms.forEach((term, index) => {
      firstHere = hits.length;
      const root = childOf(trie, term);
      if (root?.pending) addPending(root);
      if (root) arrive(root, index, index + 1);
      else if (term.kind === "address") {
        const concepts = term.stem === MAILBOX ? ["mailbox"] : conceptsOfHost(term.host!);
        for (const concept of concepts) add(concept, index, index + 1);
      } else if (term.stem.length >= 9 && ACCOUNT_NUMBER.test(term.stem)) add("account-number", index, index + 1);
    });
    return applyContext(hits, tokens);
  };
}
