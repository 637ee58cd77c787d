import { isIP } from "node:net";
import type { Indicator } from "../../core/report.js";
import { defang, refang } from "./defang.js";
import { hasDomainEnding, hostsIn } from "./hosts.js";
import { namesIn } from "./names.js";
import { packageOf } from "./packages.js";
import { walletsIn } from "./wallets.js";

export const AS_PACKAGE = /^(?:package|npm|pypi|cargo|go|gem):/i;
const HASH = /^(?:[\da-f]{32}|[\da-f]{40}|[\da-f]{64})$/i;
const LONGEST = 2048;

function asPackage(specifier: string): Indicator | undefined {
  const { name, version } = packageOf(specifier) ?? {};
  return name ? { kind: "package", value: version ? `${name}@${version}` : name } : undefined;
}

function asHost(text: string, isDefanged = false): Indicator | undefined {
  if (isIP(text) === 6) return asHost(`[${text}]`);
  const isMail = /^(?:mailto:)?[^/:]+@[^/:]+$/.test(text);
  const hasScheme = text.includes("://");
  const url = isMail || hasScheme ? text.replace(/^\w+:\/\//, "https://") : `https://${text.replace(/^\*\./, "")}`;
  const [name] = namesIn(url);
  if (!name || !(isMail || /^https:\/\/(?:[^/]*@|\[)?$/.test(name.before))) return undefined;
  // A whole network, such as `203.0.113.0/24`, cannot be hunted.
  const isOneIp = isIP(name.host) && !isMail && (hasScheme || !/^\/\d+$/.test(name.after));
  if (name.isIp) return isOneIp ? { kind: "address", value: name.host } : undefined;
  if (!hasDomainEnding(name.host) && !((hasScheme || isDefanged) && /\.[a-z][^.]+$/.test(name.host))) return undefined;
  if (name.mailbox) return { kind: "address", value: `${name.mailbox}@${name.host}` };
  // Whoever names a shared service's bare host means all of it.
  return [...hostsIn(url)][0] ?? { kind: "host", value: [name.host, ...name.path.slice(0, 1)].join("/") };
}

function fanged(written: string): Indicator | undefined {
  const text = refang(written);
  if (AS_PACKAGE.test(text)) return asPackage(text.replace(AS_PACKAGE, ""));
  const [wallet] = walletsIn(text, true);
  if (wallet === text.replaceAll(" ", "")) return { kind: "wallet", value: wallet };
  if (HASH.test(text)) return { kind: "hash", value: text };
  return /\s/.test(text) ? undefined : (asHost(text, text !== written) ?? asPackage(text));
}

/** One indicator as a person writes it, defanged or not. */
export function parseIndicator(written: string): Indicator | undefined {
  const found = written.length <= LONGEST ? fanged(written.trim()) : undefined;
  return found && { ...found, value: defang(found.value) };
}
