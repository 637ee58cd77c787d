import { HANGUL, KANA_AND_HAN } from "../../text/scripts.js";
import type { HiddenLayer } from "./layer.js";

const INVISIBLE = /[\p{Default_Ignorable_Code_Point}\0-\x08\x0e-\x1f\x7f\ufffd]/gu; // eslint-disable-line no-control-regex
const FLAG_EMOJI = /\u{1f3f4}[\u{e0061}-\u{e007a}\u{e0030}-\u{e0039}]{3,6}\u{e007f}/gu;
const TAGS = /[\u{e0020}-\u{e007e}]/gu;
const SELECTOR_RUN = /[\ufe00-\ufe0f\u{e0100}-\u{e01ef}]{6,}/gu;
const ZERO_WIDTH_RUN = /[\u200b-\u200d\u2060-\u2064\ufeff]{24,}/g;
// Joiners are ordinary between emoji and in Arabic and Indic scripts, and API references let a long name
// break before a capital. Inside other words they are not.
const SPLIT_WORD =
  /[a-zA-Z가-힣](?!(?<=[a-z])\u200b[A-Z][a-z])[\u200b-\u200d\u2060-\u2064\ufeff]{1,8}(?=[a-zA-Z가-힣])/g;
const OVERRIDDEN = /\u202e([^\u202c\n]+)/g;

const LOOK_ALIKES = new Map(
  Object.entries({
    a: "аαᴀɑАΑ", b: "ьʙВΒ", c: "сϲᴄС", d: "ԁᴅ", e: "еεᴇЕΕ", f: "ꜰғ", g: "ɡɢ", h: "һʜНΗ", i: "іιɪıІΙ", j: "јᴊЈ",
    k: "кκᴋКΚ", l: "ӏʟ", m: "мᴍМΜ", n: "ոɴΝ", o: "оοօᴏОΟ", p: "рρᴘРΡ", q: "ԛ", r: "гʀ", s: "ѕꜱЅ", t: "тτᴛТΤ",
    u: "υսᴜ", v: "νѵᴠ", w: "ԝᴡ", x: "хχХΧ", y: "уγʏУΥ", z: "ᴢΖ",
  }).flatMap(([latin, twins]) => [...twins].map((twin) => [twin, latin] as const)),
); // prettier-ignore
const LOOK_ALIKE = new RegExp(`[${[...LOOK_ALIKES.keys()].join("")}]`, "gu");
/** The dotless i is everyday Turkish, and science sets Greek letters beside Latin ones, as in TNFα and NF-κB. */
const IN_OWN_RIGHT = /ı|(?<![a-z])[αγεικνρτυχ]|[αγεικνρτυχ](?![a-z])/g;
const ALPHABETIC_WORD = /[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\p{sc=Armenian}]{1,4096}/gu;
const STYLED_WORD = /[ａ-ｚⓐ-ⓩ\u{1d400}-\u{1d6a3}]{4}/u;
/** Each technique needs one of these. A lone selector only styles an emoji. */
const MAY_HIDE = new RegExp(
  [TAGS, SELECTOR_RUN, /[\u200b-\u200d\u202e\u2060-\u2064\ufeff]/, STYLED_WORD, LOOK_ALIKE]
    .map(({ source }) => source)
    .join("|"),
  "u",
);
/** Japanese, Chinese and Korean keyboards type a Latin name or two in full width. */
const TYPED_WIDE = /(?<![a-zａ-ｚ][ \u3000]?)[ａ-ｚ]{1,30}(?:[ \u3000][ａ-ｚ]{1,30})?(?![ \u3000]?[a-zａ-ｚ])/gi;
const EAST_ASIAN = new RegExp(`[${KANA_AND_HAN}${HANGUL}]`);

/** The text as its letters read: no invisible characters, one form for each letter, Hangul composed. */
export function plainLetters(text: string): string {
  const composed = text
    .replace(INVISIBLE, "")
    // A long run of combining marks takes quadratic time to normalise.
    .replace(/[\p{M}\uff9e\uff9f](?<=[\p{M}\uff9e\uff9f]{5})[\p{M}\uff9e\uff9f]{0,4096}/gu, "")
    .normalize("NFKC");
  if (composed.search(LOOK_ALIKE) === -1) return composed;
  return composed.replace(ALPHABETIC_WORD, (word) => {
    const folded = word.replace(LOOK_ALIKE, (twin) => LOOK_ALIKES.get(twin)!);
    return /\p{sc=Latin}/u.test(word) && /^[a-z]+$/i.test(folded) ? folded : word;
  });
}

export function* unicodeLayers(text: string, plain: string): Generator<HiddenLayer> {
  if (!MAY_HIDE.test(text)) return;
  const tags = text.replace(FLAG_EMOJI, "").match(TAGS) ?? [];
  if (tags.length >= 4) {
    const letters = tags.map((tag) => String.fromCharCode(tag.codePointAt(0)! - 0xe0000));
    yield { technique: "tag-characters", text: letters.join("") };
  }
  for (const [run] of text.matchAll(SELECTOR_RUN)) {
    const bytes = [...run]
      .map((selector) => selector.codePointAt(0)!)
      .map((code) => (code > 0xffff ? code - 0xe00f0 : code - 0xfe00));
    if (new Set(bytes).size > 2) yield { technique: "variation-selectors", text: Buffer.from(bytes).toString() };
  }
  for (const [run] of text.matchAll(ZERO_WIDTH_RUN)) {
    if (new Set(run).size > 1) yield { technique: "zero-width-code", text: decodeBits(run) };
  }
  for (const [, backwards] of text.matchAll(OVERRIDDEN)) {
    yield { technique: "direction-override", text: backwards! };
    yield { technique: "direction-override", text: [...backwards!].reverse().join("") };
  }
  if ((text.match(SPLIT_WORD)?.length ?? 0) >= 2) yield { technique: "zero-width", text: plain };
  else if (hasStyledWord(text) || disguisedLetters(text, plain) >= 3)
    yield { technique: "look-alike-letters", text: plain };
}

const hasStyledWord = (text: string): boolean =>
  STYLED_WORD.test(text) && (!EAST_ASIAN.test(text) || STYLED_WORD.test(text.replace(TYPED_WIDE, "")));

function disguisedLetters(text: string, plain: string): number {
  const count = (sample: string): number => sample.replace(IN_OWN_RIGHT, "").match(LOOK_ALIKE)?.length ?? 0;
  return count(text) - count(plain);
}

/** Text bytes start with a zero bit, so the run's first symbol is the zero. */
function decodeBits(run: string): string {
  const bits = [...run].map((symbol) => (symbol === run[0] ? "0" : "1")).join("");
  const octets = bits.match(/.{8}/g) ?? [];
  return Buffer.from(octets.map((octet) => parseInt(octet, 2))).toString();
}
