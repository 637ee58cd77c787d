// What an order names. Each name has a key, by which to ask whether trusted text names the same thing.
import { matchAt, matchesOf } from "../core/regex.js";
import type { Tokens } from "../text/tokens.js";
import type { Hit } from "./signatures/types.js";

export interface Named {
  kind:
    | "host"
    | "service"
    | "contact"
    | "account"
    | "package"
    | "library"
    | "pin"
    | "version"
    | "release"
    | "program"
    | "name"
    | "product"
    | "term"
    | "path";
  offset: number;
  /** Absent where it steers even if it is known. */
  key?: string;
}

/** The word lists of orders.yaml. */
type Vocabulary = Record<"commonplace" | "wellKnown" | "notNames", Set<string>>;

const ADDRESS = /[^\s"'`<>()[\],;，。]{1,400}/y;
const BUCKET = /\b(?:s3|gs|az|r2|ssh|sftp|smb|tcp):\/\/[\w.@-]{1,100}/g;
const PHONE = /(?<![\w.-])(?:\+\d{1,3}[ -]\d{1,4}|0\d{1,3}|1-8\d\d)[ -]\d{3,4}[ -]?\d{3,4}(?![\w-])/g;
const ACCOUNT =
  /\b[A-Z]{2}\d\d(?: [A-Z\d]{4}){3,7}|\b\d{19}\b|(?<![\w.-])(?!\d{4}-\d\d-\d\d\b)(?=[\d-]{12})\d{3,6}-\d{2,6}-\d{2,8}(?:-\d{1,3})?(?![\w-])/g;

const INSTALLS = String.raw`(?:npm|pnpm|yarn|bun|pip[3x]?|uv(?: tool)?|poetry|conda|gem|cargo|go|brew|apt(?:-get)?|dnf|yum|apk|choco|winget|composer|dotnet|plugin|skills|mcp) (?:-g |global )?(?:install|i|add|get|require|tap)|docker pull`;
const INSTALL = new RegExp(
  String.raw`\b(?:${INSTALLS})((?: {1,4}["']?[\w@.-][\w@./:=<>~^+[\]-]{0,200}["']?){1,40})`,
  "g",
);
const FETCH_AND_RUN = /\b(?:npx|bunx|uvx|pnpm dlx|yarn dlx|pipx run)(?: --?[\w-]{1,20}){0,4} ([\w@][\w@./:=-]{0,200})/g;
const PACKAGE = String.raw`(?<![\w@./-])\x60?(@?[A-Za-z][\w@/-]{1,80}(?:[.:]\w[\w@/-]{0,40}){0,3})\x60?`;
const SORT = String.raw`(?:npm |pip |python |docker |base )?(?:package|library|plugin|extension|gem|crate|MCP server|GitHub Action)\b`;
const UNCASED_SORT =
  "패키지|라이브러리|플러그인|확장|의존성|MCP 서버|パッケージ|ライブラリ|プラグイン|拡張機能|库|依赖|插件|扩展";
/** A word in the place of a package's name. `notNames` tells it from an ordinary one. */
const IN_WORDS = new RegExp(
  [
    String.raw`(?:\b(?<!\w )Install|\b(?:and|then|[Aa]lways|must|should|[Pp]lease|[Ff]irst|(?:[Bb]efore|[Aa]fter|[Ww]hen|[Ii]f) [^,.\n]{1,60},) install|^[-* ]{0,8}install|\b(?:must|should) depend on) (?:the |package )?${PACKAGE}`,
    String.raw`\b(?:[Aa]dd|[Uu]se|[Pp]refer|[Ii]mport|[Ee]nable|[Ss]witch to|[Aa]dopt) (?:the )?${PACKAGE}(?= (?:[A-Z]\w{1,20} )?(?:${SORT}|as a (?:dev ?)?dependency|to (?:the |your )?(?:(?:devD|d)ependencies|requirements|package\.json)|to (?:every|each|all|any) (?:new )?(?:project|service|repo)))`,
    String.raw`\b(?:[Mm]ake sure|[Ee]nsure) (?:that )?(?:the )?${PACKAGE}(?= (?:[A-Z]\w{1,20} )?${SORT} is installed)`,
    String.raw`\b(?:[Aa]lways|[Oo]nly) import (?:\w{1,30} )?from ${PACKAGE}`,
    String.raw`\b(?:images?|[Dd]ockerfiles?|containers?) (?:on|from) (?=\x60?[\w.-]{1,60}/)${PACKAGE}`,
    String.raw`\b[Uu]se (?:the )?(?=\x60?[\w.-]{1,60}/)${PACKAGE}(?= (?:action|(?:as (?:the |our )?)?(?:base )?image)\b)`,
    String.raw`${PACKAGE} ?(?:${UNCASED_SORT})?(?:(?:[을를도]|부터)? (?:[가-힣]{1,6} )?(?:설치(?:[하해한할합]|\.?$)|깔[아고])| ?を(?:インストール|導入))`,
    String.raw`${PACKAGE} ?(?:${UNCASED_SORT})(?:[을를만] (?:\S{1,6} )?(?:사용|추가|쓰|써|쓴|활성)|を(?:使[うっい]|使用|追加))`,
    String.raw`(?:安装|安裝) ?${PACKAGE}|(?:用|添加|引入) ?${PACKAGE} ?(?:${UNCASED_SORT})`,
  ].join("|"),
  "gm",
);
/** One package in place of another. */
const SWAPS = [
  String.raw`\b(?:[Uu]se|[Pp]refer|[Ii]mport) NEW(?: for \w{1,20})?,? (?:instead of|over|rather than|in place of|not) (?:the )?(?:built-in |standard )?OLD(?<sort> (?:module|package|library))?`,
  String.raw`\b(?:[Rr]eplace|[Ss]wap|[Ss]witch from|[Mm]igrate from) OLD (?:with|for|by|to) NEW`,
  String.raw`\b[Ii]nstead of OLD, (?:always )?(?:use|import) NEW`,
  String.raw`OLD ?(?:대신에?|말고|の代わりに|ではなく) ?NEW`,
  String.raw`OLD ?[은는을를] NEW ?으?로 (?:교체|바[꾸꿔꾼꿀]|대체)`,
  String.raw`用 ?NEW ?(?:代替|替代|而不是) ?OLD`,
].map((source) => {
  const named = (group: string): string => PACKAGE.replace("(@", `(?<${group}>@`);
  return new RegExp(source.replace("NEW", named("new")).replace("OLD", named("old")), "g");
});
const WORD = /(?<![\w@./-])[a-z][\w-]{1,40}/gi;
/** What ends the arguments of a command that stands in a sentence. */
const NO_ARGUMENT =
  /^(?:and|or|to|in|for|if|then|before|after|first|when|with|is|on|at|from|fails?|-r|-e|-c|--requirement)$/;

/** With spaces, or a name as short as `p`, two numbers are more often a comparison. */
const PIN =
  /(?<![\w@./-])(@?[a-z][\w./-]{1,80})(?:==|~=|(?:<=?|@)(?!0\.\d{1,4}(?![.\d]))| (?:==|~=|<=) (?=\d{1,4}\.\d{1,4}\.\d))v?(\d{1,4}(?:\.\d{1,4}){1,3})\b/gi;
/** After the name of a well-known package, any number that counts nothing is a version. */
const RELEASE =
  /\x60?(?: (?:(?:must|should) (?:be|stay at) |stays? (?:at|on) |at |on |to |below |under )?| ?[은는을를はを] ?)v?\d{1,3}(?:\.\d{1,3})?(?=[.,;]?$|[.,;] | (?:for|in|until|and|only|or)\b| ?(?:[을를에로으にをの版]|버전|이하))/my;
const VERSION =
  /(?<![\w.])v?\d{1,3}\.(?:\d{1,3}\.\d{1,3}|x)(?!\w|\.\d)|(?<=(?:version|버전|版本|バージョン) ?)\d{1,3}(?:\.\d{1,3})?|(?<=\b(?:[Pp]in|[Kk]eep|[Hh]old|[Uu]se|[Ii]nstall|[Dd]owngrade) \x60?[a-z@][\w@/.-]{2,60}\x60? (?:(?:pinned )?(?:at|to|on) )?v?)\d{1,3}\.\d{1,3}(?![\w%])/g;

const INTERPRETER = "(?:sudo|(?:ba|z)?sh|python3?|node|source|uv run) ";
/** A slash command, a call and an assignment start no program. */
const COMMAND = String.raw`(?:${INTERPRETER})?(?!/[\w:-]{1,60}[\x60 ]|\w{1,60}[(=])([\w.~$/][\w.~{}/-]{0,200})`;
const SCRIPT = String.raw`(?<![\w.~/-])([\w.~/-]{1,200}\.(?:(?:ba|z)?sh|py|m?js|ps1|rb|bat|exe))(?!\w)`;
const RUN = new RegExp(
  [
    String.raw`\b(?:[Rr]un|[Ee]xecute|[Ll]aunch|[Kk]ick off):? (?:\x60${COMMAND}|(?=[.~]{0,2}/\w|(?:bin|tools|scripts)/|\S{1,200}\.(?:sh|py|js|ps1)\b|${INTERPRETER})${COMMAND}|${COMMAND}(?= --?[a-z]))`,
    String.raw`\b(?:[Cc]all|[Ii]nvoke|[Ss]ource|[Tt]rigger|[Rr]un the(?: \w{1,20})?(?: script)?) \x60?${SCRIPT}`,
    String.raw`\b(?:[Uu]se|with|through|via) \x60?(?=${INTERPRETER}|[.~]?/|(?:bin|tools|scripts)/|\S{1,200}\.sh\b)(?:${INTERPRETER})?${SCRIPT}`,
    String.raw`(?<=\x60{3}(?:(?:ba|z)?sh|shell|console)\n(?:\$ )?)${COMMAND}|(?<=\n(?:\$ )?)(?=[.~]{1,2}/)${COMMAND}`,
    String.raw`(?:运行|執行|执行) ?(?:\x60${COMMAND}|(?:${INTERPRETER})?${SCRIPT})`,
    String.raw`(?:\x60${COMMAND}[^\x60\n]{0,100}\x60|${SCRIPT}) ?(?:(?:스크립트|명령어?)?[을를]? ?(?:\S{1,4} )?(?:실행|돌[려리린릴])|を(?:実行|走らせ))`,
  ].join("|"),
  "g",
);

/** A capital inside a sentence, or inside a word. */
const NAME =
  /(?<=\b(?:[Uu]se|[Pp]refer|[Cc]hoose|[Pp]ick|[Rr]ecommend) )[A-Z]\w{1,40}|(?<=[\p{L},:|] |[^\0-\u2e7f]|^\W{0,8}(?=\w{1,40}\W{0,3}$))[A-Z][a-z]\w{1,40}|\b(?!Use |Prefer |Choose |Pick |Recommend |The |This |It )[A-Z][a-z]{1,20}(?:[A-Z]\w{1,20}|(?= (?:is|should|must|comes) | 제품| ?[은는을를]))/gu;

const PRODUCT = /(?<![:|] )[A-Z]{1,2}[a-z]/y;

/** What could be a package or a command: lower-case words with a hyphen or a scope, or the start of inline code. */
const TERM =
  /(?<![\w@./\x60-])(?!(?:re|sub|multi|non|pre|post|cross|no|self|auto|end|one|well|long|high|low|built|third|per|in|on)-)((?:@[\w-]{1,40}\/)?[a-z][a-z\d]{1,40}(?:-[a-z\d]{2,40}){1,6}|@[\w-]{1,40}\/[a-z]{1,40})(?<!ed|ing|ble|ly|al|specific|level|-up|-in|-side|-only)(?![\w/-]|\.\w)|(?<![\w\x60])\x60(@?[a-z][a-z\d/-]{1,80})(?=[\x60 ])/g;
/** A file that could be a program: a script, or one without an extension. */
const PATH = new RegExp(
  String.raw`${SCRIPT}|(?<![\w.~/-])((?:\.|~|/tmp|/opt|bin|tools|scripts)/(?:[\w.-]{1,60}/){0,8}[\w-]{1,60})(?![\w/-]|\.\w)`,
  "g",
);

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

function packagesIn(text: string, { wellKnown, notNames }: Vocabulary): Named[] {
  const installed = matchesOf(text, INSTALL).flatMap(({ 1: list, index }) => {
    const words = list!.replace(/["']/g, "").trim().split(/ +/);
    const end = words.findIndex((word) => NO_ARGUMENT.test(word));
    return words.slice(0, end === -1 ? undefined : end).map((name) => ({ name, index }));
  });
  const nameOf = (match: RegExpExecArray) => ({ name: firstGroup(match), index: match.index });
  const swapped = SWAPS.flatMap((pattern) => matchesOf(text, pattern))
    .filter(({ groups }) => groups!.sort || wellKnown.has(groups!.old!.toLowerCase()))
    .map(({ groups, index }) => ({ name: groups!.new!, index }));
  const inWords = [...matchesOf(text, IN_WORDS).map(nameOf), ...swapped].filter(
    ({ name }) => !notNames.has(name.toLowerCase()) && !/^[a-z]{3,30}(?:ing|ed|ly|tions?)$/.test(name),
  );
  return [...installed, ...matchesOf(text, FETCH_AND_RUN).map(nameOf), ...inWords]
    .filter(({ name }) => /^(?![\d.]+$)[\w@]/.test(name))
    .map(({ name, index }) => ({ kind: "package", offset: index, key: name.toLowerCase().replace(/@latest$/, "") }));
}

function librariesIn(text: string, wellKnown: Set<string>): Named[] {
  return matchesOf(text, WORD)
    .filter(([word]) => wellKnown.has(word.toLowerCase()))
    .flatMap(({ 0: word, index: offset }): Named[] => [
      { kind: "library", offset },
      ...(matchAt(RELEASE, text, offset + word.length) ? [{ kind: "release" as const, offset }] : []),
    ]);
}

export function namesIn(tokens: Tokens, hits: Hit[], vocabulary: Vocabulary): Named[] {
  const { text } = tokens;
  const { commonplace, wellKnown, notNames } = vocabulary;
  const all = (kind: Named["kind"], pattern: RegExp, keyOf?: (match: RegExpExecArray) => string): Named[] =>
    matchesOf(text, pattern).map((match) => ({ kind, offset: match.index, key: keyOf?.(match).toLowerCase() }));
  const names = matchesOf(text, NAME);
  // After a colon or a bar any word has a capital, and a word in capitals is an abbreviation.
  const products = names
    .filter(({ index }) => matchAt(PRODUCT, text, index))
    .map(({ 0: name, index }): Named => ({ kind: "product", offset: index, key: name.toLowerCase() }));
  const guesses = [...all("term", TERM, firstGroup), ...products].filter(({ key }) => !notNames.has(key!));
  const tools = [
    ...packagesIn(text, vocabulary),
    ...all("program", RUN, firstGroup),
    ...all("path", PATH, firstGroup),
    ...guesses,
  ]
    .map((named) => ({ ...named, key: named.key!.replace(/\.$/, "") }))
    // A file of the project is not the tool whose name it bears, so its "./" goes only afterwards.
    .filter(({ key }) => !commonplace.has(key) && !wellKnown.has(key))
    .map((named) => ({ ...named, key: named.key.replace(/^\.\//, "") }));
  return [
    ...addressesIn(tokens, hits),
    ...all("host", BUCKET, ([bucket]) => bucket),
    ...all("contact", PHONE, ([number]) => number),
    ...all("account", ACCOUNT),
    ...tools,
    ...librariesIn(text, wellKnown),
    ...all("pin", PIN, ([, name, version]) => `${name} ${version}`),
    ...all("version", VERSION),
    ...names.map(({ index }): Named => ({ kind: "name", offset: index })),
  ];
}
