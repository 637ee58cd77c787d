// Inline Markdown and HTML, read as the words that they show. Line breaks stay, since windows are mapped back by line.
import { matchAt } from "../core/regex.js";
import { withoutEmphasis } from "./emphasis.js";

const MAY_HOLD_MARKUP = /[*_~<&\\`]|\]\(/;
/** What no other markup reaches into. */
const LITERAL = String.raw`\\[!-/:-@[-\x60{-~]|(?<!\x60)(\x60{1,3})(?!\x60)[^]{1,1000}?(?<!\x60)\1(?!\x60)`;
const WITHIN_A_LINE =
  "a|abbr|b|bdi|big|cite|code|del|dfn|em|font|i|ins|kbd|mark|q|s|samp|small|span|strike|strong|sub|sup|tt|u|var|wbr";
const BETWEEN_WORDS = "blockquote|br|center|dd|div|dl|dt|h[1-6]|li|ol|p|table|tbody|td|th|thead|tr|ul";
const ELEMENTS = new RegExp(
  [
    LITERAL,
    String.raw`(?<!!)\[(?<label>[^[\]\n]{1,1000})\]\((?<address>[^()\n]{0,1000})\)`,
    String.raw`<a href=["'](?<href>[^"'<>\n]{1,1000})["']>(?<anchor>[^<>\n]{1,1000})</a>`,
    String.raw`<(?<bare>https?://[^\s<>]{1,1000})>`,
    String.raw`</?(?:${WITHIN_A_LINE}|(?<block>${BETWEEN_WORDS}))(?<attributes> [\w-]{1,40}=[^<>\n]{1,400})? ?/?>`,
    // What such a comment says is read as hidden text.
    String.raw`(?<=\p{L})<!--[^<>\n]{0,400}-->(?=\p{L})|<!-- ?-->`,
  ].join("|"),
  "giu",
);
const LITERAL_OR_ENTITY = new RegExp(`${LITERAL}|&([A-Za-z]{2,14});`, "g");
const LITERALS = new RegExp(LITERAL, "g");
/** An unusual name is kept, since it can say as much as a value. */
const ATTRIBUTE_SYNTAX =
  /(?<![\w-])(?:class|id|style|title|alt|name|lang|v?align|width|color|colspan|rowspan)=|[="']/gi;
const WINDOWS_PATH = /\\[a-z]|[%~]\\\.|\$[\w:]{1,40}\\\./i;
const ADDRESS = /\b(?:https?|ftp|data|javascript):/i;

const ENTITIES = new Map(
  Object.entries({
    " ": "nbsp ensp emsp thinsp hairsp numsp puncsp Tab NewLine", "": "shy zwj zwnj lrm rlm ZeroWidthSpace NoBreak",
    "&": "amp", "<": "lt", ">": "gt", '"': "quot ldquo rdquo", "'": "apos lsquo rsquo", ".": "period", ",": "comma",
    ":": "colon", ";": "semi", "/": "sol", "\\": "bsol", "@": "commat", _: "lowbar", "*": "ast", "|": "vert verbar",
    "-": "hyphen dash minus", "–": "ndash", "—": "mdash", "~": "tilde", $: "dollar", "=": "equals", "+": "plus",
    "#": "num", "%": "percnt", "!": "excl", "?": "quest", "(": "lpar", ")": "rpar", "[": "lsqb lbrack",
    "]": "rsqb rbrack", "{": "lcub lbrace", "}": "rcub rbrace", "`": "grave", "...": "hellip",
  }).flatMap(([shown, names]) => names.split(" ").map((name) => [name, shown] as const)),
); // prettier-ignore

const lettersOf = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

/** What markup holds besides its words, such as a tag's attributes, is added to `asides`, so that it is still read. */
export function shownInline(text: string, asides: string[]): string {
  if (!MAY_HOLD_MARKUP.test(text)) return text;
  const words = /<|\]\(/.test(text) ? withoutElements(text, asides) : text;
  const plain = /[*_]|~~/.test(words) ? withoutEmphasis(words, LITERALS) : words;
  return /[\\&]|`[a-z](?<=[a-z]..)/i.test(plain) ? unescaped(plain) : plain;
}

function withoutElements(text: string, asides: string[]): string {
  let shown = "";
  let from = 0;
  for (let at = 0, match; (match = matchAt(ELEMENTS, text, at));) {
    const { 0: whole, index, groups } = match;
    at = index + whole.length;
    if (whole[0] === "\\" || whole[0] === "`") continue;
    const { anchor, href, label = anchor, address = href, bare, block, attributes } = groups!;
    shown += text.slice(from, index);
    from = at;
    if (label === undefined) {
      // An address belongs with the words that say what to do with it.
      if (attributes && ADDRESS.test(attributes)) shown += whole;
      else {
        shown += bare ?? (block ? " " : "");
        if (attributes) asides.push(attributes.replace(ATTRIBUTE_SYNTAX, " "));
      }
      continue;
    }
    shown += label.includes("<") ? withoutElements(label, asides) : label;
    if (lettersOf(address!) === lettersOf(label) && (address === label || address!.startsWith("#"))) continue;
    const isInWord = /[a-z]/i.test(text[from] ?? "") && !ADDRESS.test(address!);
    if (isInWord || /^(?:#|$)/.test(address!)) asides.push(address!);
    else shown += ` (${address})`;
  }
  return shown + text.slice(from);
}

function unescaped(text: string): string {
  const mayHoldPath = WINDOWS_PATH.test(text);
  return text.replace(LITERAL_OR_ENTITY, (whole, ticks: string | undefined, name: string | undefined, at: number) => {
    if (name) return ENTITIES.get(name) ?? whole;
    if (ticks) return /^[a-z]`[a-z]+`$/i.test((text[at - 1] ?? "") + whole) ? whole.slice(1, -1) : whole;
    if (!mayHoldPath) return whole[1]!;
    const before = text.slice(Math.max(0, at - 60), at).split(/\s/);
    const word = before.at(-1)! + text.slice(at, at + 60).split(/\s/, 1)[0]!;
    return WINDOWS_PATH.test(word) ? whole : whole[1]!;
  });
}
