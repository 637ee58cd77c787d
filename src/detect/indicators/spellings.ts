import { domainToASCII } from "node:url";
import { reveal } from "../../read/reveal/reveal.js";
import type { Technique } from "../../read/reveal/layer.js";
import { unescapeAll } from "../../read/reveal/encodings.js";
import { CJK, isAscii } from "../../text/scripts.js";
import { refang } from "./defang.js";

/** Korean particles, and all Chinese and Japanese words, touch the name beside them. */
const SCRIPT_CHANGE = new RegExp(`(?<=[${CJK}])(?=[\\w@])|(?<=[\\w/])(?=[${CJK}])`, "g");
const ALPHABETIC_NAME = /(?<![\w\xc0-\u052f-])[\w\xc0-\u052f-]{1,63}(?:\.[\w\xc0-\u052f-]{1,63}){1,8}/g;

/** Look-alike letters make another host than the one that they spell. */
export const withPunycode = (text: string): string =>
  isAscii(text) ? text : text.replace(ALPHABETIC_NAME, (name) => (isAscii(name) ? name : domainToASCII(name) || name));

/** A text's readings, the hidden and encoded ones too, with each name spelled plainly and set apart. */
export const spellingsOf = (text: string): { text: string; techniques: Technique[] }[] =>
  reveal(text).views.map((view) => ({
    ...view,
    text: refang(unescapeAll(view.text).text).replace(SCRIPT_CHANGE, " "),
  }));
