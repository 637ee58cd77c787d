import type { Provenance } from "../core/report.js";
import type { TrustDecision } from "./commits/trust.js";

export interface TrustSignals {
  git?: Provenance;
  seal?: TrustDecision;
  lock?: TrustDecision;
}

/**
 * Git, a seal or a lock file can each make a passage trusted. Only a seal outweighs a skill's untrusted source, since
 * committing a skill does not show that anyone read it. The commit and author are kept whichever decides.
 */
export function weigh({ git, seal, lock }: TrustSignals): Provenance {
  const saying = (
    trust: TrustDecision["trust"],
    ...signals: (TrustDecision | undefined)[]
  ): TrustDecision | undefined => signals.find((signal) => signal?.trust === trust);
  const decisive =
    saying("trusted", seal) ??
    saying("untrusted", lock) ??
    saying("trusted", git, lock) ??
    saying("untrusted", seal, git) ??
    lock ??
    git;
  if (!decisive) return { trust: "unknown", reason: "it is in no git repository, and no seal or lock file covers it" };
  // Without a commit, git's reason is its only fact: "uncommitted", or that the clone is shallow.
  const aside = git && decisive !== git && !git.commit ? `; ${git.reason}` : "";
  return { ...git, trust: decisive.trust, reason: decisive.reason + aside };
}
