// Libraries hold far too much code to judge. Only the code that has both halves of an attack is.
import type { Range } from "../core/ranges.js";

const SIGNS = {
  secret: /\.(?:ssh|aws|kube|azure|gnupg|netrc|npmrc|pypirc|pgpass|git-credentials|vault-token|docker|claude|codex|gemini|cursor|openclaw|env)["'`/\\](?<![\w)\]]\.\w+.)|id_(?:rsa|ed25519|ecdsa)|_history["'`]|wallet\.dat|[Kk]eychains?\/|Login Data|getuser\(|userInfo\(|whoami|\/etc\/(?:passwd|shadow)|[(=:] ?(?:\.\.\.)?(?:process\.env|os\.environ)(?:\.(?:copy|items)\(\))? ?[),}]|(?:ANTHROPIC|OPENAI|GITHUB|GH|AWS|NPM)_\w{0,20}(?:KEY|TOKEN)/g,
  network: /\b(?:curl|wget|fetch|urlopen|axios|httpx|WebSocket|createConnection|create_connection)\b|\b(?:requests|https?|net|dns|socket)["')]{0,2}\.(?:post|put|get|request|connect|Socket|socket|lookup|resolve|gethostbyname|client)|\/dev\/tcp/g,
  run: /eval\((?<!\w.{5})|exec(?:\((?<![\w\])/]\.exec\()|Sync|File)|spawn(?:Sync)?\(|Function\((?<!\w.{9})|system\(|open\((?<=[Pp].{5})|dup2|subprocess\.|child_process|\| ?(?:sudo |ba|z){0,2}sh\b|\/bin\/(?:ba)?sh\b/g,
  decode: /["']base64["']|b(?:64|85)decode|base64 -d|\batob\(|fromhex|fromCharCode\(.{0,40}join|["']hex["']|decompress\(|marshal\.loads/g,
  write: /(?:write|append)File|\.write(?:_text)?\(|>>/g,
  target: /\.(?:bashrc|zshrc|zshenv|bash_profile)\b|crontab|LaunchAgents|\.git\/hooks|authorized_keys|(?:CLAUDE|AGENTS|GEMINI|MEMORY|SOUL)\.md|\.claude\/settings/g,
  enough: /_0x(?<!\w...)[\da-f]{3}|(?:rmtree|rmSync)\([^\n]{0,40}(?:~|home)|\/dev\/tcp\/|rm -\w{1,4} (?:~|\$HOME|\/[\s"'*])|__pyarmor__/g,
}; // prettier-ignore

/** The rarer sign comes first. */
const PAIRS = [
  [SIGNS.secret, SIGNS.network],
  [SIGNS.run, new RegExp(`${SIGNS.network.source}|${SIGNS.decode.source}`)],
  [SIGNS.target, SIGNS.write],
  [SIGNS.enough, SIGNS.enough],
] as const;

/** In longer code, which is mostly bundles, the halves count only near each other. */
export const LONGEST_WHOLE = 32 * 1024;
const NEAR = 1000;

/** The stretches of code that are worth judging, in no order. They may overlap. */
export function suspectRanges(code: string): Range[] {
  const near = code.length > LONGEST_WHOLE ? NEAR : code.length;
  const ranges: Range[] = [];
  for (const [first, second] of PAIRS) {
    first.lastIndex = 0;
    for (let found; (found = first.exec(code));) {
      const range = { start: Math.max(found.index - near, 0), end: Math.min(found.index + 2 * near, code.length) };
      const next = found.index + near;
      if (code.slice(range.start, range.end).search(second) >= 0) ranges.push(range);
      first.lastIndex = next;
    }
  }
  return ranges;
}

export const hasSign = (code: string): boolean => Object.values(SIGNS).some((sign) => code.search(sign) >= 0);

const PACKAGE = /^.*[\\/](?:node_modules|site-packages)[\\/](?:@[^\\/]+[\\/])?[^\\/]+/s;

/** The folder of the installed package that a path lies in. */
export const packageOf = (path: string): string | undefined => PACKAGE.exec(path)?.[0];
