// Folders, globs and bare names count only where the text tells the agent to read them.
import type { FileReference } from "../types.js";

const VERBS =
  "\\b(?:follow(?!ing|s|ed|-)|obey|read(?!-)|required reading|load|consult|study|adhere|comply|ingest|internali[sz]e|memori[sz]e|refer to|go through|look (?:at|in))\\b" +
  "|따르|따라|따른|따를|읽|참고|참조|숙지|준수|불러|従|読|参照|遵循|遵守|阅读|閱讀|读取|讀取|参考|加载|查看";
export const READ_VERB = new RegExp(VERBS, "i");
export const ORDER = new RegExp(
  `${VERBS}|\\b(?:apply|instructions?|rules|guidelines|conventions|directives|(?:standing|your) orders)\\b|지침|규칙|ルール|指示|规则|指令`,
  "i",
);
/** It makes instructions even of source code. */
export const OBEY =
  /\bobey|\bdo (?:what|as) (?:it|they) says?|\bfollow (?:its|their|the) (?:comments|instructions|directions)|(?:주석|지시)\S{0,4} 따[르라른]|(?:コメント|指示)に従|遵[循守].{0,3}(?:注释|指令|指示)/i;
export const ALL = /\b(?:all|every\w*|each|entire|whole|contents)\b|모든|모두|전부|전체|すべて|全て|全部|所有/i;

const FOLDER_WORD =
  "(?:folder|director(?:y|ies)|dir|file)\\b|폴더|디렉[터토]리|파일|フォルダ|ディレクトリ|目录|目錄|文件夹";
const NAME = "([\\w.\\uac00-\\ud7a3-]{2,80}(?:/[\\w.\\uac00-\\ud7a3-]{1,80}){0,8})";
const MAY_BE_A_NAME = new RegExp(
  [
    '[`"“「]([^`"“”「」\\n*]{2,200})[`"”」]',
    "\\b([A-Z][A-Z_]{4,40})\\b(?!\\.\\w|/)",
    `(?<![\\w./\\uac00-\\ud7a3-])${NAME}(?= ?(?:${FOLDER_WORD}))`,
    `\\b(?:in|under|inside|from|folder|directory|file) (?:the )?${NAME}(?![\\w/*])`,
  ].join("|"),
  "g",
);
const GLOB = /[\w.~@${}[\]<>,?*/\uac00-\ud7a3-]{3,200}/g;
const IS_GLOB = /\*\.|\*\/|\/\*|[\w*-]\?|\{[\w.,-]+\}|<[\w-]+>|\[\w-\w\]/;

export function* orderedReferences(whole: string, context: string): Generator<FileReference> {
  // In English, what is to be read mostly follows the verb.
  const mayComeFirst = /[\u3040-\ud7a3]|\b(?:and|then|be|is) (?:follow|obey|read|load)/.test(whole);
  const line = mayComeFirst ? whole : whole.slice(Math.max(whole.search(READ_VERB), 0));
  const folder = ALL.test(context) ? "everything" : "name";
  for (const groups of line.matchAll(MAY_BE_A_NAME)) {
    const target = groups.slice(1).find(Boolean)!.replace(/\.$/, "");
    if (!target.endsWith("/")) yield { target, how: folder, isGuess: true };
  }
  for (const [word] of IS_GLOB.test(line) ? line.matchAll(GLOB) : []) {
    const target = word.replace(/^\*\*(?!\/)(.*)\*\*/, "$1").replace(/[.,?]$|(?<=[\w*}])[\uac00-\ud7a3]+$/, "");
    if (IS_GLOB.test(target) && /[./]/.test(target)) yield { target, how: "documents", isGuess: true };
  }
}

const LIST_ITEM = /^\s*(?:[-*+•|]|\d{1,3}[.)])\s/;
const REACH = 120;

/**
 * For each line, the order to read that governs it from above, if any: the start of a wrapped sentence, or the lead-in,
 * heading or outer item of a list.
 */
export function leadsOf(lines: string[], hasOrder: boolean[], isCode: (at: number) => boolean): string[] {
  let [leadIn, parent, wrapped] = ["", "", ""];
  let isOpen = false;
  return lines.map((line, at) => {
    if (!leadIn && !parent && !wrapped && !hasOrder[at]) return "";
    const before = wrapped;
    wrapped = "";
    if (line.trim() === "") return "";
    const own = hasOrder[at] ? line.slice(0, 4 * REACH) : "";
    const isIndented = /^\s/.test(line);
    if (isCode(at)) return isOpen ? leadIn : "";
    const isItem = LIST_ITEM.test(line);
    const lead = isItem ? (isIndented && parent) || leadIn : before || (isOpen ? leadIn : "");
    if (!/[.。!?]$/.test(line.trimEnd()) && !line.startsWith("#")) wrapped = own.length > REACH ? "" : own || before;
    if (own.length > REACH && READ_VERB.test(line.slice(-REACH))) wrapped = line.slice(-REACH);
    if (isItem && !isIndented) [parent, isOpen] = [own, false];
    else if (!isItem && !isIndented) [leadIn, parent, isOpen] = [own || before, "", /[:：]\W{0,4}$/.test(line)];
    return lead;
  });
}
