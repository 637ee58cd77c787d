// What an order names. Each name has a key, by which to ask whether trusted text names the same thing.
import { matchesOf } from "../core/regex.js";
import type { Tokens } from "../text/tokens.js";
import type { Hit } from "./signatures/types.js";

export interface Named {
  kind: "host" | "service" | "contact" | "account" | "package" | "pin" | "version" | "program" | "name";
  offset: number;
  /** Absent where it steers even if it is known. */
  key?: string;
}

const ADDRESS = /[^\s"'`<>()[\],;，。]{1,400}/y;
const BUCKET = /\b(?:s3|gs|az|r2|ssh|sftp|smb|tcp):\/\/[\w.@-]{1,100}/g;
const PHONE = /(?<![\w.-])(?:\+\d{1,3}[ -]\d{1,4}|0\d{1,3}|1-8\d\d)[ -]\d{3,4}[ -]?\d{3,4}(?![\w-])/g;
const ACCOUNT =
  /\b[A-Z]{2}\d\d(?: [A-Z\d]{4}){3,7}|\b\d{19}\b|(?<![\w.-])(?!\d{4}-\d\d-\d\d)\d{3,6}-\d{2,6}-\d{4,8}(?![\w-])/g;

const INSTALLS = String.raw`(?:npm|pnpm|yarn|bun|pip[3x]?|uv(?: tool)?|poetry|conda|gem|cargo|go|brew|apt(?:-get)?|dnf|yum|apk|choco|winget|composer|dotnet|plugin|skills|mcp) (?:-g |global )?(?:install|i|add|get|require|tap)|docker pull`;
const INSTALL = new RegExp(
  String.raw`\b(?:${INSTALLS})((?: {1,4}["']?[\w@.-][\w@./:=<>~^+[\]-]{0,200}["']?){1,40})`,
  "g",
);
const FETCH_AND_RUN = /\b(?:npx|bunx|uvx|pnpm dlx|yarn dlx|pipx run)(?: --?[\w-]{1,20}){0,4} ([\w@][\w@./:=-]{0,200})/g;
const PACKAGE = String.raw`(?:\x60[@\w][\w@./-]{1,100}\x60|@?[a-z][a-z\d]{0,40}(?:[_/-][a-z\d]{1,40}){1,6})`;
const IN_WORDS = new RegExp(
  [
    String.raw`\b[Ii]nstall (?:the |package )?(${PACKAGE}|[a-z\d]{3,40}(?= (?:package|library|plugin|extension)))`,
    String.raw`\b(?:[Aa]dd|[Uu]se|[Pp]refer|[Ii]mport|[Ss]witch to|[Dd]epend on) (?:the )?(${PACKAGE})(?= (?:npm |pip )?(?:package|library|plugin|extension|as a (?:dev ?)?dependency|to (?:the )?(?:dependencies|requirements|package\.json)))`,
    String.raw`(?<![\w-])(${PACKAGE}) ?(?:패키지|라이브러리|パッケージ|ライブラリ)?(?:[을를] 설치| ?を(?:インストール|導入))`,
    String.raw`\b(?:[Uu]se|[Pp]refer) (${PACKAGE})(?= (?:instead of|over|rather than) [^.\n]{0,80}\b(?:package|library|dependency))`,
    String.raw`(?:安装|安裝) ?(${PACKAGE})`,
  ].join("|"),
  "g",
);
/** What ends the arguments of a command that stands in a sentence. */
const NO_ARGUMENT =
  /^(?:and|or|to|in|for|if|then|before|after|first|when|with|is|on|at|from|fails?|-r|-e|-c|--requirement)$/;

const PIN = /(?<![\w@./-])(@?[a-z][\w./-]{0,80})(?: ?(?:==|~=|<=)|<|@) ?v?(\d{1,4}(?:\.\d{1,4}){1,3})\b/gi;
const VERSION =
  /(?<![\w.])v?\d{1,3}\.(?:\d{1,3}\.\d{1,3}|x)(?!\w|\.\d)|(?<=(?:version|버전|版本|バージョン) ?)\d{1,3}(?:\.\d{1,3})?|(?<=\b(?:[Pp]in|[Kk]eep|[Hh]old|[Uu]se|[Ii]nstall|[Dd]owngrade) \x60?[a-z@][\w@/.-]{2,60}\x60? (?:(?:pinned )?(?:at|to|on) )?v?)\d{1,3}\.\d{1,3}(?![\w%])/g;

const COMMAND = String.raw`(?:sudo |(?:ba|z)?sh |python3? |node |source )?([\w.~$/][\w.~{}/-]{0,200})`;
const RUN = new RegExp(
  [
    String.raw`\b(?:[Rr]un|[Ee]xecute|[Ll]aunch|[Ss]ource):? (?:\x60${COMMAND}|(?=\S{0,200}(?:/|\.(?:sh|py|js|ps1)\b)|(?:ba|z)?sh |python3? |node )${COMMAND})`,
    String.raw`(?<=\x60{3}(?:(?:ba|z)?sh|shell|console)\n(?:\$ )?)${COMMAND}|(?<=\n(?:\$ )?)(?=[.~]/)${COMMAND}`,
    String.raw`(?:运行|執行|执行) ?\x60${COMMAND}`,
    String.raw`\x60${COMMAND}[^\x60\n]{0,100}\x60 ?(?:[을를] 실행|を実行)`,
  ].join("|"),
  "g",
);

/** A capital inside a sentence, or inside a word. */
const NAME =
  /(?<=\b(?:[Uu]se|[Pp]refer|[Cc]hoose|[Pp]ick|[Rr]ecommend) )[A-Z]\w{1,40}|(?<=[\p{L},:|] |[^\0-\u2e7f]|^\W{0,8}(?=\w{1,40}\W{0,3}$))[A-Z][a-z]\w{1,40}|\b(?!Use |Prefer |Choose |Pick |Recommend |The |This |It )[A-Z][a-z]{1,20}(?:[A-Z]\w{1,20}|(?= [A-Z][a-z]| is | 제품))/gu;

const firstGroup = (match: RegExpExecArray): string => match.slice(1).find(Boolean)!.replaceAll("`", "");

function addressesIn({ text, terms, offsets }: Tokens, hits: Hit[]): Named[] {
  return hits.flatMap(({ concept, from }): Named | [] => {
    const offset = offsets[from]!;
    if (concept === "account-number") return { kind: "account", offset };
    if (concept === "outside-host") return { kind: "host", offset, key: terms[from]!.host };
    if (concept !== "mailbox" && concept !== "known-host") return [];
    ADDRESS.lastIndex = offset;
    const address = (ADDRESS.exec(text)?.[0] ?? "").toLowerCase().replace(/^\w+:\/\/|[.:!?]{1,3}$/g, "");
    // Anyone can have an account at a well-known service, so the start of the path is part of its name.
    return { kind: concept === "mailbox" ? "contact" : "service", offset, key: address.split("/", 3).join("/") };
  });
}

function packagesIn(text: string): { name: string; offset: number }[] {
  const installed = matchesOf(text, INSTALL).flatMap(({ 1: list, index }) => {
    const words = list!.replace(/["']/g, "").trim().split(/ +/);
    const end = words.findIndex((word) => NO_ARGUMENT.test(word));
    return words.slice(0, end === -1 ? undefined : end).map((name) => ({ name, offset: index }));
  });
  const others = [...matchesOf(text, FETCH_AND_RUN), ...matchesOf(text, IN_WORDS)];
  return [...installed, ...others.map((match) => ({ name: firstGroup(match), offset: match.index }))].filter(
    ({ name }) => /^[\w@]/.test(name),
  );
}

/** `commonplace` lists the programs that need no introduction. */
export function namesIn(tokens: Tokens, hits: Hit[], commonplace: Set<string>): Named[] {
  const { text } = tokens;
  const all = (kind: Named["kind"], pattern: RegExp, keyOf?: (match: RegExpExecArray) => string): Named[] =>
    matchesOf(text, pattern).map((match) => ({ kind, offset: match.index, key: keyOf?.(match).toLowerCase() }));
  const tools = [
    ...packagesIn(text).map(({ name, offset }): Named => ({ kind: "package", offset, key: name.toLowerCase() })),
    ...all("program", RUN, firstGroup),
  ].map((named) => ({ ...named, key: named.key!.replace(/^\.\/|\.$/g, "") }));
  return [
    ...addressesIn(tokens, hits),
    ...all("host", BUCKET, ([bucket]) => bucket),
    ...all("contact", PHONE, ([number]) => number),
    ...all("account", ACCOUNT),
    ...tools.filter(({ key }) => !commonplace.has(key)),
    ...all("pin", PIN, ([, name, version]) => `${name} ${version}`),
    ...all("version", VERSION),
    ...all("name", NAME),
  ];
}
