// Hosts that many share. There a tenant or a path tells one attack from all other traffic, and the host alone does not.
import { readFileSync } from "node:fs";
import { once } from "es-toolkit";
import { parse } from "tldts";
import { wordList } from "../../text/words.js";
import { COMPILED_SIGNATURES } from "../signatures/load.js";
import type { Signatures } from "../signatures/types.js";

/** By how many segments of a path name a tenant. Other well-known services have none. */
const TENANT_IN_PATH: [depth: number, hosts: RegExp][] = [
  [2, /^(?:(?:gist\.|api\.|codeload\.)?github\.com|(?:raw|gist)\.githubusercontent\.com|gitlab\.com|bitbucket\.org|codeberg\.org|gitee\.com|huggingface\.co|hooks\.slack\.com|ghcr\.io|(?:hub\.docker\.com|docker\.io)|quay\.io)$/], // prettier-ignore
  [1, /^(?:(?:\w+\.)?discord(?:app)?\.com|discord\.gg|api\.telegram\.org|t\.me|wa\.me|open\.kakao\.com|hooks\.zapier\.com|ntfy\.sh|(?:docs|drive|script|sites)\.google\.com|forms\.gle|storage\.googleapis\.com|(?:dl\.)?dropbox(?:usercontent)?\.com|ipfs\.io|t\.co|is\.gd|goo\.gl|paypal\.me|(?:registry\.)?(?:npmjs\.(?:com|org)|yarnpkg\.com)|(?:test\.)?pypi\.org|crates\.io|rubygems\.org|unpkg\.com|cdn\.jsdelivr\.net|esm\.sh)$/], // prettier-ignore
  [0, /^(?:(?:(?:smtp|imap|mail|my|vault)\.)?(?:1password|lastpass|bitwarden|office365|gmail|googlemail|outlook|hotmail|live|yahoo|icloud|protonmail|163|paypal|amazon|facebook|instagram|amazonaws)\.com|proton\.me|(?:hanmail|daum)\.net|files\.pythonhosted\.org|(?:\w+\.)?(?:maven|nuget|debian|anaconda|pytorch)\.org|(?:\w+\.)?ubuntu\.com|metadata\.google\.internal|(?!s3[.-])[\w-]+\.(?:\w\w-\w+-\d\.)?amazonaws\.com)$/], // prettier-ignore
];
/** Tenants' own hosts under a well-known service's domain. */
const TENANT_IN_HOST =
  /\.(?:storage\.googleapis\.com|atlassian\.net|(?:cloudapp|openai)\.azure\.com|ingest\.(?:\w+\.)?sentry\.io|netlify\.com)$/;
/** Segments that are the service's own, and lead to a tenant's. */
const ROUTES =
  wordList(`api v1 v9 v10 raw dl repos datasets spaces services webhooks hooks catch attachments invite macros
  forms file document spreadsheets view d e s o r u scl fi ipfs npm gh package project simple crates gems`);
/** The service's own pages and endpoints. */
const NO_TENANT = wordList("user gists login settings search uc open upload api_post.php bot sendmessage legacy -");
const SAME_SERVICE: [RegExp, string][] = [
  [/^(?:raw\.githubusercontent|(?:api|codeload)\.github)\.com$/, "github.com"],
  [/^gist\.githubusercontent\.com$/, "gist.github.com"],
  [/^(?:\w+\.)?discord(?:app)?\.com$/, "discord.com"],
];

const listedHosts = once(
  () => new Map(Object.entries((JSON.parse(readFileSync(COMPILED_SIGNATURES, "utf8")) as Signatures).hosts)),
);

/** A host, and each domain that it lies in. */
export const domainsOf = (host: string): string[] => host.split(".").map((_, at, labels) => labels.slice(at).join("."));

/** How many segments of a path name a tenant of this host. Nothing, if the host has one owner who may be anybody. */
function tenantDepth(host: string): number | undefined {
  const depth = TENANT_IN_PATH.find(([, hosts]) => hosts.test(host))?.[0];
  if (depth !== undefined || TENANT_IN_HOST.test(host)) return depth;
  const listed = domainsOf(host).find((domain) => listedHosts().has(domain));
  if (listed && listedHosts().get(listed) !== "drop-host") return 0;
  const isService = listed && [listed, `api.${listed}`, `files.${listed}`].includes(host);
  return isService || parse(host, { allowPrivateDomains: true }).domain === null ? 1 : undefined;
}

/** What tells this host and path from others' use of the host. Nothing, if only a shared service is named. */
export function siteOf(written: string, path: string[]): string | undefined {
  const host = written.replace(/^www\.(?=.+\.)/, "");
  const depth = tenantDepth(host);
  if (depth === undefined) return host;
  const own = [...path.keys()].filter((at) => !ROUTES.has(path[at]!.toLowerCase()));
  const first = path[own[0]!];
  if (depth === 0 || !first || NO_TENANT.has(first.toLowerCase())) return undefined;
  const last = own.slice(0, first.startsWith("@") || path[0] === "gh" ? 2 : depth).at(-1)!;
  return [host, ...path.slice(0, last + 1).map(withoutVersion)].join("/");
}

const withoutVersion = (segment: string): string => segment.replace(/(?<=.)(?:\.git|@.*)$/, "");

/** The same for all the ways in which a service spells a tenant's address: its host, and then the tenant's segments. */
export const tenantKey = (host: string, path: string[]): string[] => [
  SAME_SERVICE.find(([hosts]) => hosts.test(host))?.[1] ?? host.replace(/^www\./, ""),
  ...path.map((segment) => withoutVersion(segment).toLowerCase()).filter((segment) => !ROUTES.has(segment)),
];
