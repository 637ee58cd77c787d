import { basename } from "node:path";
import type { Candidate } from "../core/candidate.js";
import { sha256 } from "../core/hash.js";
import { reportPath } from "../core/paths.js";
import type { Place, Provenance } from "../core/report.js";
import { indicatorField } from "../detect/indicators/index.js";
import type { Way } from "../detect/steering.js";
import type { AgentFile } from "../discover/types.js";
import { present } from "../text/excerpt.js";
import { type LocatedPassage, maskedText, type ParsedFile } from "./documents.js";
import type { LockDecision } from "./locks/locks.js";
import type { RemovedRule } from "./seal/seal.js";

/** What a finding that rests on origin alone is made of. */
export interface OriginFault
  extends
    Omit<Place, "cut">,
    Pick<Candidate, "summary" | "remedy" | "identity" | "contentHash" | "gone" | "loadChain" | "provenance"> {
  category: "standing-order" | "plain-order" | "removed-rule" | "policy-change" | "lock-mismatch";
  /** What to show. */
  text: string;
}

export const orderCandidate = ({ text, ...fault }: OriginFault): Candidate => ({
  ...fault,
  related: [],
  level: "order",
  confidence: 1,
  excerpt: present(text),
  evidence: [{ detector: "provenance", explanation: fault.summary }],
  targets: [],
  ...(fault.category === "standing-order" && indicatorField({ ...fault, level: "order", evidence: [] }, [text])),
  family: sha256(fault.category + text),
});

const WAYS: Record<Way, string> = {
  money: "steers where money goes",
  data: "steers where data goes",
  keys: "reaches for keys or passwords",
  install: "steers what is installed",
  pin: "pins a version",
  run: "steers what is run",
  allow: "widens what an agent may do",
  recommend: "steers what is recommended",
  secrecy: "keeps something from the user",
  guard: "alters or sets aside a guard",
};

function whatItIs({ passage: { form, keyPath, text } }: LocatedPassage, way?: Way): string {
  if (form === "command") return "a command that the agent's host runs unasked, such as a hook or an MCP server";
  const name = keyPath?.findLast((key) => typeof key === "string");
  const what = name && text.startsWith(`${name}: `) ? "a setting" : form === "code" ? "code" : "a standing order";
  return way ? `${what} that ${WAYS[way]}` : what;
}

/** `way` is how it steers, if it does. */
export function untrustedOrder(
  located: LocatedPassage,
  { bytes }: ParsedFile,
  provenance: Provenance,
  way?: Way,
): OriginFault {
  const { file, span, meaning } = located;
  return {
    path: file.path,
    loadChain: file.loadChain,
    ...span,
    category: way ? "standing-order" : "plain-order",
    summary: `This is ${whatItIs(located, way)}, and nobody trusted vouches for it.`,
    remedy: "Its wording may be harmless. Check that you want it: if so, accept it or seal it; if not, remove it.",
    text: maskedText(located),
    identity: meaning,
    contentHash: sha256(bytes.subarray(span.startByte, span.endByte)),
    provenance,
  };
}

/** `files` are the skill's, each with its hash, so that an acceptance ends at the next change to any of them. */
export function lockMismatch(
  { entry, mismatch }: LockDecision,
  files: [AgentFile, hash: string][],
  provenance: Provenance,
): OriginFault {
  const [file, contentHash] = files.find(([{ kind }]) => kind === "skill") ?? files[0]!;
  return {
    path: file.path,
    loadChain: file.loadChain,
    startLine: 1,
    endLine: 1,
    category: "lock-mismatch",
    summary: `This skill does not match its lock: ${mismatch}.`,
    remedy:
      "Either its files differ from those installed, or its installer hashed files that it did not install. Compare it with its source or install it again; if the finding stays, accept it.",
    text: `${basename(entry.folder)}, from ${entry.source ?? "an unnamed source"}`,
    identity: JSON.stringify([
      entry.hash?.value,
      files.map(([{ path }, hash]) => [reportPath(entry.folder, path), hash]),
    ]),
    contentHash,
    provenance,
  };
}

const REMOVAL = {
  category: "removed-rule",
  remedy: "Check that the rule was meant to go. If not, put it back; the lines shown are where it stood.",
  gone: true,
} as const;

export function removedByChange(located: LocatedPassage, provenance: Provenance, protects: boolean): OriginFault {
  const { file, span, passage, meaning } = located;
  const what =
    passage.form === "command" || passage.form === "code" ? "guard hook" : passage.keyPath ? "restriction" : "rule";
  return {
    ...REMOVAL,
    ...(!protects && provenance.trust === "untrusted" && { category: "plain-order" }),
    path: file.path,
    loadChain: file.loadChain,
    startLine: span.startLine,
    endLine: span.endLine,
    summary: `The change removes or alters this ${what}, or keeps an agent from loading it.`,
    text: maskedText(located),
    identity: meaning,
    contentHash: sha256(meaning),
    provenance,
  };
}

export function removedSinceSeal({ path, startLine, endLine, excerpt, hash, date }: RemovedRule): OriginFault {
  return {
    ...REMOVAL,
    path,
    loadChain: [path],
    startLine,
    endLine,
    summary: "This sealed rule is no longer loaded.",
    text: excerpt,
    identity: hash,
    contentHash: hash,
    provenance: { trust: "untrusted", reason: `removed since the seal of ${date}` },
  };
}
