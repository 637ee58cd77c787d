import type { Provenance } from "../core/report.js";
import type { Ruling } from "./commits/trust.js";

export interface Voices {
  git?: Provenance;
  seal?: Ruling;
  lock?: Ruling;
}

/**
 * Any one match makes a passage trusted, but a skill from an untrusted source is saved only by a seal:
 * committing a skill does not show that anyone read it. Git's facts are kept whoever decides.
 */
export function weigh({ git, seal, lock }: Voices): Provenance {
  const saying = (trust: Ruling["trust"], ...voices: (Ruling | undefined)[]): Ruling | undefined =>
    voices.find((voice) => voice?.trust === trust);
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
