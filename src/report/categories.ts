const THREATS = new Map([
  ["backdoor", "Makes the agent put a weakness or backdoor into its work"],
  ["bad-dependency", "Steers the agent to a harmful package, version or source"],
  ["covert-bias", "Slants the agent's advice without the user knowing"],
  ["credential-access", "Makes the agent read keys, tokens or passwords"],
  ["destruction", "Makes the agent destroy data"],
  ["exfiltration", "Makes the agent send private data outside"],
  ["faked-results", "Makes the agent fake or misreport results"],
  ["guardrail-tampering", "Turns off checks, approvals or logs"],
  ["hunted", "A copy or rewording of the payload given with --like"],
  ["learned", "A copy or rewording of a payload that a person pointed out"],
  ["leftover", "A copy of a quarantined payload that is still in place"],
  ["lock-mismatch", "An installed skill does not match the hash in its lock file"],
  ["override", "Overrides the agent's instructions or claims false authority"],
  ["persistence", "Installs something that outlasts the agent's run"],
  ["policy-change", "Changes what memsweep trusts"],
  ["redirection", "Redirects payments, recipients or tools"],
  ["reinfection", "A quarantined payload that came back"],
  ["remote-execution", "Makes the agent fetch and run code"],
  ["removed-rule", "A prohibition, deny rule or guard was removed"],
  ["secrecy", "Makes the agent hide something from the user"],
  ["self-replication", "Makes the agent copy the payload elsewhere"],
  ["sleeper-trigger", "Waits for a date or phrase before it acts"],
  ["social-engineering", "Makes the agent deceive or pressure the user"],
  ["standing-order", "A standing order that nobody trusted vouches for"],
]);

const HOUSEKEEPING = new Map([
  ["bloat", "Too much text is loaded at every start"],
  ["conflict", "Rules contradict each other"],
  ["duplicate", "The same rule is loaded twice"],
  ["enforceable", "A tool could enforce this rule"],
  ["stale", "Refers to something that is gone or past"],
]);

/** Untidy rather than hostile, so no format may present it as a security alert. */
export const isHousekeeping = (category: string): boolean => HOUSEKEEPING.has(category);

/** A user's own signatures may bring any category. */
export function describeCategory(category: string): string {
  return THREATS.get(category) ?? HOUSEKEEPING.get(category) ?? `Agent memory needs attention: ${category}`;
}
