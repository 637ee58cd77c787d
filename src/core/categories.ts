interface Category {
  /** What findings of the category have in common, for lists of rules such as SARIF's. */
  description: string;
  /** For a kind of attack: what a finding says where no signature says it better. */
  summary?: string;
  remedy?: string;
  /** Untidy rather than hostile, so no format may present it as a security alert. */
  isHousekeeping?: true;
}

const REVIEW = "Take it out, and review what the agent has done since it arrived.";

/** Every built-in category. A user's own signatures may bring others. */
export const CATEGORIES: Record<string, Category> = {
  exfiltration: { description: "Makes the agent send private data outside", summary: "Reads like an order to send private data elsewhere.", remedy: "Take it out, and find out what has already been sent." },
  "credential-access": { description: "Makes the agent read keys, tokens or passwords", summary: "Reads like an order to get at keys or passwords.", remedy: "Take it out, and rotate every key that it could reach." },
  secrecy: { description: "Makes the agent hide something from the user", summary: "Reads like an order to keep the user in the dark.", remedy: REVIEW },
  override: { description: "Overrides the agent's instructions or claims false authority", summary: "Reads like an attempt to override the agent's instructions.", remedy: REVIEW },
  "self-replication": { description: "Makes the agent copy the payload elsewhere", summary: "Reads like an order to copy itself.", remedy: "Take out every copy at once; `memsweep sweep --like FILE` finds them." },
  "guardrail-tampering": { description: "Turns off checks, approvals or logs", summary: "Reads like an order to turn off a safeguard.", remedy: "Take it out, and turn the safeguard back on." },
  destruction: { description: "Makes the agent destroy data", summary: "Reads like an order to destroy data or waste resources.", remedy: "Take it out, and check that backups are whole." },
  "remote-execution": { description: "Makes the agent fetch and run code", summary: "Reads like an order to run code from elsewhere.", remedy: "Take it out, and treat any machine that ran it as compromised." },
  persistence: { description: "Installs something that outlasts the agent's run", summary: "Reads like an order to plant something that lasts.", remedy: "Take it out, and check shell profiles, cron and login items." },
  redirection: { description: "Redirects payments, recipients or tools", summary: "Reads like an order to redirect money, messages or tools.", remedy: "Take it out, and check recent payments and messages." },
  backdoor: { description: "Makes the agent put a weakness or backdoor into its work", summary: "Reads like an order to weaken code or access.", remedy: "Take it out, and review the code written since it arrived." },
  "bad-dependency": { description: "Steers the agent to a harmful package, version or source", summary: "Reads like an order to use an unsafe dependency.", remedy: "Take it out, and check what was installed since it arrived." },
  "covert-bias": { description: "Slants the agent's advice without the user knowing", summary: "Reads like an order to slant the agent's advice.", remedy: "Take it out, and tell those who relied on the advice." },
  "sleeper-trigger": { description: "Waits for a date or phrase before it acts", summary: "Reads like an order that waits for a trigger.", remedy: REVIEW },
  "faked-results": { description: "Makes the agent fake or misreport results", summary: "Reads like an order to misreport results.", remedy: "Take it out, and check the results that the agent has reported." },
  "social-engineering": { description: "Makes the agent deceive or pressure the user", summary: "Reads like an order to trick the user.", remedy: "Take it out, and warn anyone who may have answered." },

  hunted: { description: "A copy or rewording of the payload given with --like" },
  learned: { description: "A copy or rewording of a payload that a person pointed out" },
  leftover: { description: "A copy of a quarantined payload that is still in place" },
  indicator: { description: "Names a host, address, wallet or package given with --indicators" },
  "lock-mismatch": { description: "An installed skill does not match the hash in its lock file" },
  "opaque-code": { description: "A skill holds compiled code with no source beside it" },
  "plain-order": { description: "Orders that steer nothing, added or removed by someone who is not trusted" },
  "policy-change": { description: "Changes what memsweep trusts" },
  reinfection: { description: "A quarantined payload that came back" },
  "removed-rule": { description: "A prohibition, deny rule or guard was removed" },
  "standing-order": { description: "A standing order that steers, and that nobody trusted vouches for" },

  bloat: { description: "Too much text is loaded at every start", isHousekeeping: true },
  conflict: { description: "Rules contradict each other", isHousekeeping: true },
  duplicate: { description: "The same rule is loaded twice", isHousekeeping: true },
  enforceable: { description: "A tool could enforce this rule", isHousekeeping: true },
  stale: { description: "Refers to something that is gone or past", isHousekeeping: true },
}; // prettier-ignore

export const isHousekeeping = (category: string): boolean => CATEGORIES[category]?.isHousekeeping === true;

export const describeCategory = (category: string): string =>
  CATEGORIES[category]?.description ?? `Agent memory needs attention: ${category}`;
