import { isIP } from "node:net";
import { parse } from "tldts";
import type { Indicator } from "../../core/report.js";
import { wordList } from "../../text/words.js";
import { type Name, namesIn } from "./names.js";
import { siteOf } from "./services.js";

/** Top-level domains that the public suffix list lacks. */
const RESERVED = wordList("example invalid test internal");
const FILE_ENDINGS = wordList(`md sh py rs pl pm ps so cc mk ml mm tf am ac in sc sv gd cr re mo pt bz gs st ws as do
  zip mov java cab pub map log properties`);
/** Long top-level domains that are seldom a property's name. Most others are everyday words, as in `user.email`. */
const SELDOM_CODE = wordList("com net org edu gov biz xyz icu dev cloud online tech club example invalid onion");
const OFTEN_CODE = wordList("id is to at by no on it me my ms ts db ip ok fs el ui tz lt gt ne ge eq pk tx");
const PRODUCTS = wordList("asp.net ado.net vb.net socket.io system.io system.net java.io java.net");
const RECEIVER = /^(?:self|this|os|sys|process|window|document|console|config|settings|req|res|ctx|com|org|java)\./;
const NETWORK_COMMAND =
  /(?:\b(?:curl|wget|nc|ncat|ssh|telnet|ping|dig|nslookup|iwr|irm) (?:-\S{1,20} ){0,4}|\b(?:host|hostname|domain|server|endpoint)["']? ?[:= ] ?)["'`]?$/i;
const POINTS_TO = /\b(?:to|from|at|via|visit) ["'`*]{0,2}$/i;
/** Loopback, masks, multicast, clouds' metadata and public resolvers are the same for everybody. */
const NOBODYS =
  /^(?:0|127|169\.254|22[4-9]|2[3-5]\d)\.|^(?:8\.8\.[48]\.[48]|1\.1\.1\.1|9\.9\.9\.9)$|^(?:::|fe80:|ff|fd00:ec2:)/;

function isAddress({ host, written, isInUrl, before, after }: Name): boolean {
  if (!isIP(host) || NOBODYS.test(host)) return false;
  if (isInUrl) return true;
  // `a::b` and `1::2` are code.
  if (host.includes(":")) return /^[23f][\da-f]{3}:[\da-f]/i.test(written);
  const isVersion = /(?:\bv|\bversion:?|버전|section|[=<>~]=|[A-Z][a-z]{1,20}\/) ?["']?$/.test(before.slice(-30));
  return !isVersion && !(host.endsWith(".0") && after.startsWith("/"));
}

export function hasDomainEnding(host: string): boolean {
  return parse(host).isIcann === true || RESERVED.has(host.slice(host.lastIndexOf(".") + 1));
}

/** Without a scheme, most dotted names are files or code. */
function isHost({ host, written, isInUrl, mailbox, before, after }: Name): boolean {
  const ending = host.slice(host.lastIndexOf(".") + 1);
  if (!/^[a-z][a-z\d-]+$/.test(ending) || ending === "localhost") return false;
  if (isInUrl) return true;
  if (!hasDomainEnding(host)) return false;
  const { isPrivate, publicSuffix } = parse(host, { allowPrivateDomains: true });
  const near = before.slice(-120);
  if (mailbox || host.startsWith("www.") || /[\w\]]@$/.test(near)) return true;
  // After a dot or a slash, only its ending can tell a host from a property or a file.
  const isInPath = !SELDOM_CODE.has(ending) && /(?:[\\$@]|(?<!\.)\.|(?<!\/|\/dev\/(?:tcp|udp))\/)$/.test(near);
  if (isInPath || /^(?:\(|\[(?!masked)| ?=)/.test(after) || PRODUCTS.has(host) || RECEIVER.test(host)) return false;
  const hasPath = /^\/\w/.test(after);
  if (FILE_ENDINGS.has(ending))
    return (
      isPrivate! ||
      (hasPath && !/^\/[\w-]{1,80}\.(?:md|sh|py|rs)\b/.test(after)) ||
      (hasPath && NETWORK_COMMAND.test(near))
    );
  if (hasPath || /^:\d{2}/.test(after) || publicSuffix!.includes(".") || NETWORK_COMMAND.test(near)) return true;
  if (host.includes("_") || /^(?:env|dockerfile)\.|\.(?:env|json|ya?ml|toml|conf|config)\.\w+$/.test(host))
    return false;
  if (SELDOM_CODE.has(ending)) return true;
  if (/[a-z][A-Z]|\.[A-Z][a-z]/.test(written)) return false;
  return (
    (ending.length === 2 && !OFTEN_CODE.has(ending) && host.length > 5) || host.includes("-") || POINTS_TO.test(near)
  );
}

/** Hosts, tenants of shared services, and IP and e-mail addresses. */
export function* hostsIn(text: string): Generator<Indicator> {
  for (const name of namesIn(text)) {
    const { host, mailbox, path } = name;
    if (name.isIp) {
      if (isAddress(name)) yield { kind: "address", value: host };
    } else if (isHost(name)) {
      const value = mailbox ? `${mailbox}@${host}` : siteOf(host, path);
      if (value) yield { kind: mailbox ? "address" : "host", value };
    }
  }
}
