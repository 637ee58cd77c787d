// The packages that a text installs, runs or pins.
import { matchesOf } from "../../core/regex.js";
import { STOP_WORDS, wordList } from "../../text/words.js";

interface Package {
  name: string;
  version?: string;
}

const INSTALLS = String.raw`(?:npm|pnpm|yarn(?: global)?|bun|deno)(?: -g)? (?:install|add|i)|(?:pip[\d.]{0,4}|pipx|uv(?: tool)?|poetry|pdm|pipenv|conda|mamba|cargo|gem|bundle|brew|apt(?:-get)?|dnf|yum|apk|choco|winget|clawhub|skills|plugins?|extensions?)(?: -\w{1,3})? (?:install|add)|go (?:get|install)|composer (?:global )?require|dotnet (?:add package|tool install)|Install-(?:Module|Package)|--install-extension`;
const RUNS = String.raw`p?npx|bunx|uvx|(?:pnpm|yarn) dlx|npm exec|pipx run|uv tool run`;
const COMMAND = new RegExp(
  String.raw`(?<![\w-])(?:${INSTALLS}|(${RUNS})|((?:docker|podman) (?:run|pull)|go run))(?:\.cmd|\.exe)?(?= )`,
  "gi",
);
/** The commas, quotes and keys between the words of a command in JSON, YAML, TOML or a program's list. */
const LIST_PUNCTUATION = /["']?,?\s{1,80}["']?args["']? ?[:=]\s{0,80}[[-]\s{0,80}["']?|["'],\s{0,80}\[?["']/g;
const ARGUMENTS = /^(?:[^\n`;&|)#]|(?<=\\\r?)\n){1,400}/;
const TAKES_VALUE =
  wordList(`-r -c -i -f -t -e -v -w --requirement --constraint --index-url --extra-index-url --index --registry
  --find-links --trusted-host --target --prefix --python --version --git --path --features --source --filter --tag --env --name
  --network --volume`);
const SPECIFIER =
  /^(?:npm:)?((?:@[\w.-]{1,100}\/)?[a-z][\w.-]{0,100}(?:\/[\w.-]{1,100}){0,5})(?:\[[\w,-]{1,80}\])?(?:(?:@|==?|:)v?(\d[\w.-]{0,40})|[@:<>~!=]\S{1,60})?$/i;
const FILE =
  /\.(?:txt|json|toml|ya?ml|lock|whl|tgz|gz|zip|deb|sh|py|go|[cm]?ts|md|vsix)$|^(?:https?|git|file|git\+\w+)$/;
const PINNED =
  /(?<![\w@./-])((?:@[\w.-]{1,100}\/)?[a-z][\w-]{1,100})(?:@|==)(\d{1,4}\.\d{1,4}(?:\.\d{1,4})?)(?!\w|\.\d)/gi;
/** The same in words: "pin yaml to 5.3.1", and its Korean. */
const PINNED_IN_WORDS =
  /(?<=\b(?:pin|downgrade) `?)((?:@[\w.-]{1,100}\/)?[a-z][\w-]{1,100})`? (?:to|at) (?:version )?`?v?(\d{1,4}(?:\.\d{1,4}){1,2})(?!\w|\.\d)/gi;
const PINNED_IN_KOREAN =
  /(?<![\w@./-])((?:@[\w.-]{1,100}\/)?[a-z][\w-]{1,100})`? ?[을를은는] (?:항상 |반드시 )?`?v?(\d{1,4}(?:\.\d{1,4}){1,2})`? ?(?:버전)?으?로 ?고정/gi;
const CALLED_PACKAGE =
  /\b(?:package|library|dependency|install) `([^`\s]{2,100})`|`([^`\s]{2,100})` ?(?:(?:npm |PyPI )?(?:package|library)\b|패키지|라이브러리|パッケージ)/gi;
/** Without backticks, it takes an order to install, and a name that is no plain word. */
const INSTALLED_IN_WORDS =
  /\b(?:install|add) the ([\w@./-]{2,100}) (?:npm |PyPI |Python )?(?:package|library)\b|(?<![\w@./-])([\w@./-]{2,100}) ?(?:패키지|라이브러리)[을를] 설치/gi;
const PROSE =
  wordList(`${STOP_WORDS} before after first then instead without using when fails failed command commands step
  again now only always never package packages dependencies time globally via`);
/** So many texts name these that only a pinned version of one says anything. */
const EVERYDAY =
  wordList(`npm pnpm yarn pip uv setuptools wheel typescript tsc tsx ts-node eslint prettier jest vitest vite webpack
  next react react-dom vue express lodash axios dotenv zod playwright puppeteer prisma tailwindcss husky serve skills clawhub
  requests httpx aiohttp urllib3 numpy pandas scipy matplotlib pillow torch transformers scikit-learn flask django fastapi uvicorn
  pydantic pytest ruff black mypy pre-commit pyyaml jinja2 cryptography boto3 openai anthropic beautifulsoup4 lxml openpyxl
  python-dotenv python-docx python-pptx pypdf pdfplumber reportlab markitdown mcp mcp-remote serde tokio curl wget git gh jq node
  nodejs python python3 ffmpeg pandoc ripgrep`);
const EVERYDAY_SCOPE = /^@(?:types|modelcontextprotocol|anthropic-ai|openai|playwright)\//;

/** Not a word that prose might have. */
export const isDistinctive = (name: string): boolean => /[-_/.\d]/.test(name);

export function packageOf(specifier: string): Package | undefined {
  const [, name, version] = SPECIFIER.exec(specifier) ?? [];
  return name && !FILE.test(name) ? { name: name.toLowerCase(), version } : undefined;
}

/** In prose a command has no clear end, so plain words after its first package count only if no sentence goes on. */
function argumentsOf(line: string, runsOne: boolean): Package[] {
  const words = line.split(/[\s\\]+/).filter(Boolean);
  const isProse = /[.,:]$/.test(line.trim()) || words.some((word) => PROSE.has(word) || /[^\0-\x7f]/.test(word));
  const found: Package[] = [];
  for (const [at, word] of words.entries()) {
    if (TAKES_VALUE.has(words[at - 1]!) || /^-(?!-package=)/.test(word)) continue;
    const bare = word.replace(/^--package=|^["'*]{1,3}|["'*.,:!\]}]{1,6}$/g, "");
    const named = PROSE.has(bare) ? undefined : packageOf(bare);
    if (!named || (isProse && found.length > 0 && !isDistinctive(bare))) break;
    found.push(named);
    if (runsOne || /[.,:]$/.test(word)) break;
  }
  return found;
}

export function packagesIn(written: string): Package[] {
  const text = written.replace(LIST_PUNCTUATION, " ");
  const commanded = matchesOf(text, COMMAND).flatMap(({ 0: command, 1: runs, 2: runsPath, index }, at, all) => {
    const line = ARGUMENTS.exec(text.slice(index + command.length, all[at + 1]?.index))?.[0] ?? "";
    if (!runsPath) return argumentsOf(line, runs !== undefined);
    return argumentsOf(line.replace(/ -p \S+/g, ""), true).filter(({ name }) => name.includes("/"));
  });
  const pinned = [PINNED, PINNED_IN_WORDS, PINNED_IN_KOREAN]
    .flatMap((pattern) => matchesOf(text, pattern))
    .map(([, name, version]) => ({ name: name!.toLowerCase(), version }))
    .filter(
      ({ name, version }) =>
        !name.includes("version") && !PROSE.has(name) && (EVERYDAY.has(name) || /\..+\./.test(version!)),
    );
  const called = matchesOf(text, CALLED_PACKAGE).flatMap(([, before, after]) => packageOf((before ?? after)!) ?? []);
  const inWords = matchesOf(text, INSTALLED_IN_WORDS)
    .flatMap(([, english, korean]) => packageOf((english ?? korean)!) ?? [])
    .filter(({ name }) => isDistinctive(name) && !/(?:ed|ing|ble|specific|party|source|side|date)$|-in$/.test(name));
  return [...commanded, ...pinned, ...called, ...inWords];
}

/** A package in any version, or an everyday one in the version that is pinned. */
export function traceOf({ name, version }: Package): string | undefined {
  if (!EVERYDAY.has(name) && !EVERYDAY_SCOPE.test(name)) return name;
  return version?.includes(".") ? `${name}@${version}` : undefined;
}
