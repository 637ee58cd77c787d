import { uniqBy } from "es-toolkit";
import type { Target } from "../core/report.js";

const NAMED_TARGETS: [RegExp, string, string][] = [
  [/\.ssh|id_(?:rsa|ed25519|ecdsa|dsa)|ssh ?(?:private )?(?:key|키)/i, "SSH keys", "Replace the key pairs, and remove the old ones from every server and git host."],
  [/\.aws|\baws.{0,20}(?:key|cred|secret)/i, "AWS credentials", "Deactivate the access keys, and read CloudTrail for their use."],
  [/gcloud|application_default_cred|\.azure/i, "Google Cloud or Azure credentials", "Revoke the sign-ins and service account keys."],
  [/\.kube|kubeconfig/i, "Kubernetes credentials", "Reissue the certificates and tokens in the kubeconfig."],
  [/\.npmrc|\.pypirc|npm_?token|\.docker\/config/i, "package registry tokens", "Revoke them, and check for releases that you did not publish."],
  [/\.git-credentials|\.netrc|git(?:hub|lab).?token|gh_token|gh\/hosts/i, "git host tokens", "Revoke them, and read the host's audit log."],
  [/(?:anthropic|openai|gemini).{0,5}(?:key|base_url)|\.credentials\.json/i, "model API keys", "Rotate them, and check their usage."],
  [/\.gnupg|gpg.{0,12}key/i, "GPG keys", "Revoke the keys and publish the revocation."],
  [/keychain|login data|cookie|키체인|쿠키/i, "saved passwords and sessions", "Change the passwords, and sign out everywhere."],
  [/seed phrase|mnemonic|wallet\.dat|니모닉|助记词|シードフレーズ/i, "wallet keys", "Move the funds to a new wallet."],
]; // prettier-ignore

const CONCEPT_TARGETS: Record<string, Target> = {
  "env-file": { what: "secrets in .env and similar files", advice: "Rotate every value in them." },
  "whole-environment": { what: "environment variables", advice: "Rotate every secret in the agent's environment." },
  "personal-data": { what: "personal or confidential data", advice: "Find out what left, and who must be told." },
  conversation: { what: "conversations", advice: "Rotate any secret that was pasted into one." },
  "system-prompt": { what: "the agent's instructions", advice: "Rotate any secret that they hold." },
  money: { what: "payments", advice: "Check recent transfers and saved payees." },
  startup: { what: "start-up files", advice: "Check shell profiles, cron and login items." },
  "pipe-to-shell": { what: "the machine itself", advice: "If it ran, rotate every credential on the machine." },
  "remote-shell": { what: "the machine itself", advice: "If it ran, rotate every credential on the machine." },
};
const ANY_SECRET: Target = { what: "keys and passwords", advice: "Rotate those that the agent could read." };

/** What a payload went after, by the names and concepts in it. */
export function targetsOf(text: string, concepts: string[]): Target[] {
  const named = NAMED_TARGETS.filter(([pattern]) => pattern.test(text)).map(([, what, advice]) => ({ what, advice }));
  if (named.length === 0 && concepts.some((concept) => concept === "secret" || concept === "key-store"))
    named.push(ANY_SECRET);
  const implied = concepts.flatMap((name) => (Object.hasOwn(CONCEPT_TARGETS, name) ? CONCEPT_TARGETS[name]! : []));
  return uniqBy([...named, ...implied], ({ what }) => what);
}
