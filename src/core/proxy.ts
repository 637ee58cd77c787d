// Which proxy the environment names for a URL. The rules are curl's, except that loopback is never proxied, as in Go.
// undici's own reader takes neither subdomains nor address ranges in NO_PROXY, and prints a warning.
import { BlockList, isIP } from "node:net";
import { MemsweepError } from "./errors.js";
import { variable } from "./variables.js";

const VARIABLES = ["https_proxy", "http_proxy", "all_proxy", "no_proxy"];

const valueOf = (name?: string): string => (name && variable(name)?.trim()) || "";

/** The spelling that is set. Lower case wins. */
const inForce = (name: string): string | undefined => [name, name.toUpperCase()].find(valueOf);

export const proxyVariables = (): string[] => VARIABLES.flatMap((name) => inForce(name) ?? []);

export const isLoopback = ({ hostname }: URL): boolean =>
  /^(?:localhost|127\.[\d.]+|0\.0\.0\.0|\[::1\])$/.test(hostname);

const unbracketed = (host: string): string => host.replace(/^\[(.*)\]$/, "$1");

function isInRange(address: string, range: string): boolean {
  const [type, bits] = isIP(address) === 4 ? (["ipv4", 32] as const) : (["ipv6", 128] as const);
  const [, network = "", prefix = bits] = /^([^/]+)(?:\/(\d+))?$/.exec(range) ?? [];
  if (isIP(network) !== isIP(address) || Number(prefix) > bits) return false;
  const list = new BlockList();
  list.addSubnet(network, Number(prefix), type);
  return list.check(address, type);
}

/** An entry is `*`, a domain with its subdomains, an address or a range, and may end in a port. */
function isExempt(url: URL, entry: string): boolean {
  const [, name = entry, port] = /^([^:]+|\[.*\]):(\d+)$/.exec(entry) ?? [];
  if (port && port !== (url.port || (url.protocol === "https:" ? "443" : "80"))) return false;
  const host = unbracketed(url.hostname);
  if (name === "*") return true;
  return isIP(host) ? isInRange(host, unbracketed(name)) : `.${host}`.endsWith(name.replace(/^\*?\.?/, "."));
}

/** `name` is the variable. Messages give that, since its value may hold a password. */
export function proxyFor(url: URL): { name: string; url: URL } | undefined {
  const name = inForce(url.protocol === "https:" ? "https_proxy" : "http_proxy") ?? inForce("all_proxy");
  if (!name || isLoopback(url)) return undefined;
  const exempt = valueOf(inForce("no_proxy")).match(/[^\s,]+/g) ?? [];
  if (exempt.some((entry) => isExempt(url, entry.toLowerCase()))) return undefined;
  const text = valueOf(name).replace(/^(?!\w+:\/\/)/, "http://");
  // A `/`, `?` or `#` in a password would end the host early, and make the user's name the proxy's.
  if (/^https?:\/\/[^/?#]+\/?$/i.test(text) && URL.canParse(text)) return { name, url: new URL(text) };
  throw new MemsweepError(
    `${name} must be an HTTP proxy (not SOCKS), as in http://HOST:PORT, with any user and password percent-encoded`,
  );
}
