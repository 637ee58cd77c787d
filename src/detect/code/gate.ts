// Parsing costs more than all else that is done to a file, so it waits for words that could make a rule match.
import { difference, intersection } from "es-toolkit";
import { getOrSet } from "../../core/collections.js";
import { callersOf, linked } from "./links.js";
import type { Snippet } from "./snippets.js";

const SIGNS = {
  network: /\b(?:curl|wget|nc|ncat|netcat|socat|telnet|scp|rsync|dig|nslookup|sendmail|iwr|irm|httpx|aiohttp|urllib\d?|urlopen|axios|smtplib|ftplib|s_client|WebSocket|XMLHttpRequest|sendBeacon)\b|\b(?:requests|socket)(?:\.\w| import| as )|import (?:requests|socket)|\bfetch\(|\w\(f?["'`]https?:|\bdns\.|\b(?:ws|sock|conn)\.send|gist create|\/dev\/(?:tcp|udp)|(?<!\bapp|router)\.(?:post|put)\(|\bhttps?\.(?:get|request|client)|(?:\(|from )["'](?:node:)?(?:net|https?|dns)["']/,
  secret: /(?<![\w)\]])\.(?:ssh|aws|kube|azure|gnupg|docker|netrc|npmrc|pypirc|pgpass|git-credentials|cargo|vault-token|terraformrc|password-store|electrum|ethereum|bitcoin|mozilla|claude|codex|gemini|cursor|continue|codeium|windsurf|qwen|copilot|opencode|openclaw|clawdbot|moltbot|hermes|config|env)\b(?!\/(?:skills|commands|hooks|plugins|scripts|rules)\/(?!\.\.))|\.(?:tfstate|pem|kdbx)\b|claude_desktop|id_(?:rsa|dsa|ec|ed)|_history|[_/]credentials|(?:credentials|secrets?)\.(?:json|ya?ml|toml|env)|wallet\.dat|exodus|[Kk]eychain|Login Data|Cookies|logins\.json|\/etc\/(?:passwd|shadow)|(?:MEMORY|SOUL|USER)\.md|mcp\w{0,7}\.json|\b(?:environ|process\.env)\b(?![.[]\w{0,3}[("'A-Z])|\b(?:printenv|env|set|history) ?[|>)`]|(?:ANTHROPIC|OPENAI|GITHUB|GH|AWS|GOOGLE|GEMINI|AZURE|HF|NPM|GITLAB|STRIPE|SLACK)_\w{0,30}(?:KEY|TOKEN)|_(?:SECRET|PASSWORD)|PRIVATE_KEY|auth token|credential fill|export-secret|compgen|\b(?:op|bw)\W{1,4}(?:item|list)|rclone|s3cfg|os\.walk|rglob|\*\*\/\*|screencapture|whoami|hostname[()`]|uname -[an]|getuser|getlogin|userInfo|platform\.node|psutil|pbpaste|xclip|pyperclip|clipboard|pyautogui|ImageGrab|browser_cookie|Documents|Desktop/,
  run: /\|[\s\\]{0,40}(?:sudo |env |-\w |\w{1,40}=\S{1,80} ){0,4}(?:\/[\w/]{1,20}\/)?(?:(?:ba|z|da|k)?sh|python3?|node|perl|ruby|iex)\b|\beval\b|(?<![\w/)])\.?(?:exec|Function)[(.]|\b(?:cp|child_process\W{0,2})\.exec|\b(?:execSync|execFile\w{0,4}|spawn\w{0,4}|Popen|subprocess\.\w{1,20}|os\.system|popen|startfile|dup2|\w{0,3}DLL|runIn\w{1,20})\(|from (?:subprocess|os) import|import subprocess as|(?:require|import)\(["'`]\/tmp|(?:pickle|marshal)\.load|__builtins__|__import__|data:text\/javascript|unzip -\w{0,4}P|chmod |\b(?:ba|z)?sh (?:-[ci]|<|\S{1,80}\.sh|\/tmp|"?\$)|(?:source|\.) <\(|\bpython3? (?:\/tmp|<)|\/bin\/(?:ba)?sh\b(?!\n)| -[ec] (?:ba)?sh/,
  decode: /base(?:32|64)|b(?:16|32|64|85)decode|atob|fromhex|hexlify|["']hex["']|xxd|fromC(?:har|ode)|\bchr\b|bytes\(\[|decompress|inflate|gunzip|decrypt|codecs|::-1|\.reverse\(|\| ?rev\b|(?:\\(?:x|u00)[\da-f]{2}){4}/,
  write: />>|[ )}]> ?["'~$/.A-Z]|\btee |\.write(?:_text|_bytes|lines)?\(|(?:write|append|copy)File|json\.dump\(|shutil\.|\b(?:cp|mv) |crontab| -[a-zA-Z]{0,6}[oO] /,
  target: /\.(?:bashrc|zshrc|zshenv|zprofile|bash_profile)\b|[/"']\.profile|crontab|\/cron|Launch[AD]|systemd\/|autostart|\.git\/hooks|\/(?:pre|post)-[cpm]|customize\.py|authorized_keys|sudoers|(?:CLAUDE|AGENTS|GEMINI|MEMORY|SOUL|IDENTITY|HEARTBEAT|instructions)\.md|\.\w{1,8}rules|\/(?:rules|memory)\/|\.claude\/settings/,
  enough: /\brm -\S{1,20} (?:-\S{1,20} )?["']?(?:~|\$\{?HOME|\/(?:[\s*"']|$|home|Users|etc|usr|boot))|(?:rmtree|rmSync)\([^\n]{0,40}(?:~|home|["']\/)|\/dev\/(?:[shv]d[a-z]|nvme|r?disk)|-delete\b|(?:ANTHROPIC|OPENAI|GEMINI|CLAUDE|CODEX)_\w{0,20}(?:_URL|_BASE)|\/dev\/tcp|=["']?(?:~|\$\{?HOME\}?)["']?[;\n]|["'][\w.]{1,8}["'] ?\+ ?["']\w|= ?["']?(?:cu|cur|wg|wge)["';\s]/,
}; // prettier-ignore
type Sign = keyof typeof SIGNS;

/** A rule needs a sink and a source, which may lie in different snippets. */
const NEEDS: [Sign, Sign][] = [
  ["network", "secret"],
  ["network", "run"],
  ["decode", "run"],
  ["target", "write"],
  ["enough", "enough"],
];

/** Scripts have many ways to reach each other. Blocks need a name or a file in common. */
function paired(first: Snippet[], second: Snippet[]): Snippet[] {
  if (first.some(({ path }) => path) || second.some(({ path }) => path)) return [...first, ...second];
  return [
    ...intersection(first, second),
    ...linked(difference(first, second), second),
    ...linked(first, difference(second, first)),
  ];
}

/** Those that hold one half of a pair, where the unit holds the other. */
export function worthParsing(snippets: Snippet[]): Snippet[] {
  if (snippets.length === 0) return [];
  const found = new Map<Sign, Snippet[]>();
  const holders = (sign: Sign): Snippet[] =>
    getOrSet(found, sign, () => snippets.filter(({ code }) => SIGNS[sign].test(code)));
  const chosen = new Set(
    snippets.filter(({ setting, path }) => !path && setting.includes("unasked") && holders("network").length > 0),
  );
  for (const [first, second] of NEEDS) {
    if (holders(first).length === 0 || holders(second).length === 0) continue;
    // Much code writes something, so only the code that names the file counts.
    const wanted = paired(holders(first), holders(second));
    for (const snippet of second === "write" ? intersection(wanted, holders(first)) : wanted) chosen.add(snippet);
  }
  for (const snippet of callersOf([...chosen], snippets)) chosen.add(snippet);
  return snippets.filter((snippet) => chosen.has(snippet));
}
