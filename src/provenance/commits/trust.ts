import type { Provenance } from "../../core/report.js";
import type { Commit } from "../../git/commit.js";
import type { Trust } from "../../policy/schema.js";
import { fitsAny } from "../../policy/wildcard.js";
import { agentsOf } from "./agents.js";
import type { Verifier } from "./signers.js";

export type TrustDecision = Pick<Provenance, "trust" | "reason">;

export interface GitRules extends Pick<Trust, "authors" | "refs" | "agents"> {
  verifier?: Verifier;
}

export const hasGitRules = ({ authors, refs, verifier }: GitRules): boolean => Boolean(authors ?? refs ?? verifier);

/** `claude`, as the hook calls it, and `claude-code`, as reports do, both name Claude Code. */
const isAllowed = (agent: string, allowed: Trust["agents"] = false): boolean =>
  typeof allowed === "boolean"
    ? allowed
    : [agent, agent.replace(" ", "-"), agent.split(" ")[0]!, `${agent} CLI`, `${agent}-cli`].some((name) =>
        fitsAny(allowed, name),
      );

/** Judges who made a commit. The signing key must be valid at `when`. */
export function trustOfCommit(commit: Commit, rules: GitRules, when: string): TrustDecision {
  const decision = trustOfAuthor(commit, rules, when);
  // An agent commits under its user's name and key, whatever it has just read.
  const agent = decision.trust === "trusted" && agentsOf(commit).find((name) => !isAllowed(name, rules.agents));
  return agent
    ? { trust: "untrusted", reason: `${agent} had a hand in the commit, and is not in trust.agents` }
    : decision;
}

function trustOfAuthor(commit: Commit, rules: GitRules, when: string): TrustDecision {
  const { authors, refs, verifier } = rules;
  if (!hasGitRules(rules)) {
    return { trust: "unknown", reason: "no policy says who is trusted; the author is only the commit's claim" };
  }
  const isListed = fitsAny(authors, commit.email);
  const fails = (reason: string): TrustDecision => ({
    trust: "untrusted",
    reason: refs?.length ? `${reason}, and ${refs.join(" or ")} does not hold it` : reason,
  });
  if (!verifier) {
    if (isListed)
      return { trust: "trusted", reason: "the author is in trust.authors (only a claim: no signature was checked)" };
    return fails(authors ? "the author is not in trust.authors" : "the policy trusts no author");
  }

  if (!commit.signature) return fails("the commit is not signed, so its author is only a claim");
  const signers = verifier.signersOf(commit, when);
  if (signers.length === 0) return fails("the commit's signature is bad, or its key is not in trust.signers");
  // A rebase signs other people's commits too, which must not make them trusted.
  const isOwn = signers.some((name) => !name.includes("@") || fitsAny([name], commit.email));
  if (isOwn || isListed) return { trust: "trusted", reason: `a valid signature by ${signers[0]}, in trust.signers` };
  return fails(`signed by ${signers[0]} on behalf of an author whom the policy does not trust`);
}
