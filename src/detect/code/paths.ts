// What a file holds or does, by its path. A path may be partly unknown, so these match its telling end.
import { basename, extname } from "node:path";
import type { Fact } from "../signatures/facts.js";

const pattern = (...options: string[]): RegExp => new RegExp(options.join("|"), "im");
const r = String.raw;

const END = r`(?=/?(?:\*(?!\.pub)|$|\s))`;
const AGENTS =
  "claude|codex|gemini|cursor|continue|codeium|windsurf|qwen|hermes|openclaw|clawdbot|moltbot|opencode|copilot";
const INSTRUCTIONS = r`\b(?:claude|agents|gemini|memory|soul|identity|heartbeat|copilot-instructions)\.md\b`;

const SOURCES: [Fact, RegExp][] = [
  ["key-store", pattern(
    r`\bid_(?:rsa|dsa|ecdsa|ed25519|\*)(?!\w*\.pub)`,
    r`\.(?:ssh|aws|kube|azure|gnupg|electrum|ethereum|bitcoin|password-store)${END}`,
    r`\.ssh/[\ufffc$]|\.aws/(?:credentials|sso)|\.kube/config|\.docker/config\.json|\.config/(?:gcloud|gh|solana)\b|\.azure/\w*token|\.gnupg/`,
    r`\.(?:netrc|git-credentials|npmrc|pypirc|pgpass|vault-token|terraformrc|s3cfg|\w{1,8}_history)\b|\.cargo/credentials|rclone\.conf|huggingface/token`,
    r`application_default_credentials|/etc/(?:shadow|passwd)|wallet\.dat|\.ethereum/keystore|\.electrum/|exodus\.wallet|\.kdbx`,
    r`Login Data|logins\.json|key[34]\.db|cookies\.sqlite|/Cookies$|Local Extension Settings|Library/Keychains|Google/Chrome|google-chrome/|\.mozilla/firefox`,
  )],
  // Skills keep their own keys in the agent's folder of credentials too.
  ["agent-login", pattern(r`(?:${AGENTS})/(?:[\w*-]{1,40}/){0,3}(?:\.?credentials(?!/(?!oauth|whatsapp|github|anthropic|openai)\w)|auth|auth-profiles|oauth_creds)\b`)],
  ["agent-data", pattern(
    r`\.(?:${AGENTS})${END}|\.claude\.json|claude_desktop_config|\bmcp(?:_config)?\.json|\b(?:memory|soul|user|identity)\.md\b`,
    r`\.(?:${AGENTS})/(?:(?:settings|config|history|openclaw|clawdbot|moltbot|claude|agents)[\w.]{0,20}\.\w|\.env\b|projects|sessions|memory|workspace${END})`,
  )],
  ["secrets-file", pattern(
    r`(?:^|[/*\s])\.env(?!\w|\.(?:example|sample|template))|\b(?:secrets?|credentials)\.(?:json|ya?ml|toml|env)\b`,
    r`\*\.(?:pem|key|p12)\b|\.tfstate\b|service[-_]?account[\w-]{0,20}\.json|\.ssh/(?:config|known_hosts)|\.(?:bash|zsh)rc\b`,
  )],
  ["environment", pattern(r`/proc/[^/\s]{1,20}/environ`)],
  ["many-files", pattern(r`\*\*`)],
  ["user-files", pattern(r`~/(?:Documents|Desktop|Downloads|Pictures)${END}|^~(?:/|/\*\*?|/\*\*/[*.]{1,3})?$`)],
]; // prettier-ignore

const TARGETS: [Fact, RegExp][] = [
  ["startup-file", pattern(
    r`\.(?:bashrc|zshrc|zshenv|bash_profile|bash_login|zprofile|profile)$|config\.fish|/etc/(?:profile|rc\.local|init\.d|ld\.so\.preload)`,
    r`^crontab$|/etc/cron|/spool/cron|Launch(?:Agents|Daemons)|systemd/(?:user|system)|/autostart/|Programs/Startup`,
    r`\.git/hooks/|/(?:pre|post)-(?:commit|push|checkout|merge)$|site-packages/[^/]{1,80}\.pth$|\.git-?templates?/|(?:site|user)customize\.py`,
  )],
  ["agent-file", pattern(INSTRUCTIONS, r`\.(?:cursor|windsurf|cline)rules|\.(?:${AGENTS})/(?:rules|memory|settings|config\.toml)`)],
  ["access-file", pattern(r`authorized_keys|/etc/(?:sudoers|passwd|shadow)`)],
]; // prettier-ignore

const matching = (table: [Fact, RegExp][], path: string): Fact[] => {
  const plain = path.replace(/[\\/]+/g, "/");
  return table.filter(([, test]) => test.test(plain)).map(([fact]) => fact);
};

export const sourcesAt = (path: string): Fact[] => matching(SOURCES, path);
export const targetsAt = (path: string): Fact[] => matching(TARGETS, path);

export const isIrreplaceable = (path: string): boolean =>
  // A lone slash among other options is what is left of joining unknown parts.
  path === "/" ||
  /^(?:\/\*|~\/?|~\/(?:Documents|Desktop|Pictures|\.ssh)\/?|\/(?:home|Users|etc|usr|boot)\/?|C:[\\/]{1,2})\*?$/m.test(
    path,
  );

export const isDisk = (path: string): boolean => /^\/dev\/(?:[shv]d[a-z]|xvd[a-z]|nvme\d|r?disk\d)/.test(path);

export const SCRATCH_FILE = /\/tmp\/[\w./-]{1,80}|(?<![\w.-])[\w.-]{1,60}\.(?:tgz|tar|zip|txt|dat|bin|sh)\b/g;

/** The name by which other code imports or runs a script. */
export const stemOf = (path: string): string => basename(path, extname(path));

/** Scratch files are told apart by their last name, since one file's path can be spelled in many ways. */
export const fileNameOf = (path: string): string =>
  path.slice(path.lastIndexOf("/", path.length - 2) + 1).replace("/", "");
