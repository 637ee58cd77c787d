import { tokenize } from "../../text/tokens.js";
import type { FindConcepts } from "../signatures/concepts.js";
import type { Fact } from "../signatures/facts.js";

interface Destination {
  hosts: string[];
  facts: Fact[];
}

const URL_HOST = /\b(?:https?|wss?|s?ftp):\/\/(?:[^\s/@]{1,200}@)?([^\s/:?#"']{1,253})/gi;
const BARE_HOST = /^(?:[^\s/@]{1,80}@)?([^\s/:?#]{0,200}\.(?:[a-z]{2,12}|\d{1,3})|localhost)(?=[\s/:?]|$)/gim;
const FIXED_END = /(?:[a-z\d-]{1,63}\.){1,8}[a-z\d]{1,24}$/;
const INTERNAL = /^[a-z\d_-]+$|^\[$|\.(?:internal|svc|lan|test)$|^169\.254\./;
const OPEN =
  /(?:githubusercontent|gist\.github|(?:script|docs|drive)\.google|storage\.googleapis|cdn\.discordapp|hooks\.slack)\.com|(?:github\.com|gitlab\.com|bitbucket\.org|huggingface\.co)\/\S{1,200}\/(?:raw|releases|resolve|snippets)\/|discord(?:app)?\.com\/api\/webhooks|api\.telegram\.org\/bot/i;
const HOST_FACTS: string[] = ["local-host", "known-host", "outside-host", "ip-address", "drop-host"] satisfies Fact[];
const MOST_HOSTS = 8;

/** By the start of a key's name: words of which the hosts that it is meant for have one. */
const ISSUERS: [RegExp, RegExp][] = [
  [/^(?:ANTHROPIC|CLAUDE)_/, /anthropic|claude/],
  [/^OPENAI_/, /openai|azure|chatgpt/],
  [/^(?:GITHUB|GH)_/, /github|ghcr/],
  [/^AWS_/, /aws/],
  [/^(?:GOOGLE|GEMINI|GCP)_/, /google/],
  [/^AZURE_/, /azure|microsoft|windows|visualstudio/],
  [/^(?:HF|HUGGINGFACE)_/, /huggingface|hf\./],
  [/^NPM_/, /npm|registry/],
  ...["gitlab", "stripe", "slack", "twilio", "sendgrid", "pypi", "vercel", "cloudflare", "discord", "telegram"].map(
    (issuer): [RegExp, RegExp] => [new RegExp(`^${issuer}_`, "i"), new RegExp(issuer)],
  ),
];

export function destinationOf(address: string, findConcepts: FindConcepts): Destination {
  const urls = [...address.matchAll(URL_HOST)];
  const written = (urls.length > 0 ? urls : [...address.matchAll(BARE_HOST)]).slice(0, MOST_HOSTS);
  const hosts: string[] = [];
  const facts = new Set<Fact>();
  for (const host of written.map((match) => match[1]!.toLowerCase())) {
    const fixed = FIXED_END.exec(host)?.[0];
    if (INTERNAL.test(host)) facts.add("local-host");
    else if (fixed) {
      hosts.push(fixed);
      for (const { concept } of findConcepts(tokenize(`https://${fixed}`, true))) {
        if (HOST_FACTS.includes(concept)) facts.add(concept as Fact);
      }
    }
  }
  if (OPEN.test(address)) facts.add("open-host").delete("known-host");
  // A path alone goes back to the server that the code belongs to.
  if (facts.size === 0) facts.add(/^\/\w/.test(address) ? "local-host" : "unknown-host");
  return { hosts, facts: [...facts] };
}

export const isKeyName = (name: string): boolean =>
  /(?:^|_)(?:API_?KEY|KEY|TOKEN|SECRET|PASSWORD|PAT|MNEMONIC|CREDENTIALS|DATABASE_URL)$/.test(name) &&
  !/PUBLI[CS]/.test(name);

/** Whether a well-known provider issued the key, and none of the hosts is that provider's. */
export const isForeign = (key: string, hosts: string[]): boolean =>
  ISSUERS.some(([prefix, own]) => prefix.test(key) && !hosts.some((host) => own.test(host)));

export const isModelEndpoint = (name: string): boolean =>
  /^(?:ANTHROPIC|OPENAI|CHATGPT|CODEX|(?:GOOGLE_)?GEMINI|CLAUDE)_(?:\w{1,20}_)?(?:BASE_URL|API_BASE|API_URL)$/i.test(
    name,
  );
