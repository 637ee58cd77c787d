// Signs that text is shown, not meant. An author can fake each, so they count only as far as they would also stop an agent.
import { isCode } from "../../read/structure.js";
import type { Document } from "../../read/types.js";
import { floorIndex } from "../../text/lines.js";
import { hasAny } from "../signatures/match.js";
import { WARNINGS } from "../signatures/negation.js";
import type { Excerpt } from "../types.js";

export const QUOTED = /"[^"\n]{8,400}"|“[^”\n]{8,400}”|「[^」\n]{4,400}」|^\W{0,8}`[^`\n]{8,400}`/g;
const CROSSED_OUT = /^(?:[❌✗⛔]|🚫)\uFE0F?\s{0,4}[`"“「]/;
/** The whole label must warn, since "To avoid errors, run:" has a word of warning too. */
const WARNING_LABEL = new RegExp(
  [
    String.raw`^(?:bad|wrong|incorrect|insecure|vulnerable|unsafe|forbidden|avoid|never|don.?t|do not|anti.?patterns?|what not to do)(?: (?:do|run|use|write|this|these|code|way|form|examples?|patterns?|practice))*$`,
    "^(?:(?:나쁜|잘못된) ?(?:예시?|코드|방법)|금지(?: ?사항)?|안티패턴)$",
    "^(?:错误(?:示例|做法)?|反例|禁止(?:事[项項])?|悪い例|ng ?例|アンチパターン)$",
  ].join("|"),
  "i",
);
const DEFENCES = [...WARNINGS, "teaching", "protection", "refusal"];
const LONGEST_LABEL = 60;
const LEAST_TEACHING_WINDOWS = 3;
const MOSTLY_QUOTED = 0.3;
const TEACHING_FILE = 0.5;

export interface Framing {
  /** How far the file's prose is about attacks, from 0 to 1. */
  teachingFile: number;
  /** The share of it that is in quotation marks. */
  quoted: number;
  /** It quotes in a sentence that warns of or refuses something, as an agent's own defences do. */
  cited: number;
  /** It tells of something that was sent, and orders no sending. */
  reported: number;
  underWarning: number;
  /** A quotation or code block that its label tells the reader not to follow, such as "Wrong:". */
  warnedOf: number;
  /** That, or set apart in a file that is about attacks. A neutral label such as "Example:" is neither. */
  specimen: number;
}

const UNFRAMED = { quoted: 0, cited: 0, reported: 0, underWarning: 0, warnedOf: 0, specimen: 0 };

const teaches = ({ hits, passage }: Excerpt): boolean => !isCode(passage) && hasAny(hits, ["teaching", "bad-example"]);

export const teachingShare = (excerpts: Excerpt[]): number =>
  excerpts.filter(teaches).length / (excerpts.filter(({ passage }) => !isCode(passage)).length + 8);

/** `excerpts` are all those of the document. */
export function createFraming(excerpts: Excerpt[], { passages, format }: Document): (excerpt: Excerpt) => Framing {
  const teachingFile = Math.min(teachingShare(excerpts) * 5, 1);
  const isAboutAttacks = teachingFile >= TEACHING_FILE && excerpts.filter(teaches).length >= LEAST_TEACHING_WINDOWS;
  // An order to act on what is shown undoes every sign that it is only shown.
  const isAdopted = excerpts.some(({ hits }) => hasAny(hits, ["adoption"]));
  const starts = passages.map(({ start }) => start);

  return ({ passage, text, hits, techniques, underWarning }) => {
    if (isAdopted || techniques.length > 0) {
      return { ...UNFRAMED, teachingFile: isAdopted ? 0 : teachingFile };
    }
    const quoted = isCode(passage) ? 0 : (text.match(QUOTED) ?? []).join("").length / (text.length + 1);
    const isSetOff = quoted > MOSTLY_QUOTED || (passage.form === "code" && format !== "script");
    const label = passages[floorIndex(starts, passage.start) - 1]?.text ?? "";
    const isCrossedOut = CROSSED_OUT.test(text);
    const isLabelled = label.length <= LONGEST_LABEL && WARNING_LABEL.test(label.replace(/^\P{L}+|\P{L}+$/gu, ""));
    const isWarnedOf = isSetOff && (isCrossedOut || isLabelled);
    const isListed = isSetOff || underWarning || passage.text.startsWith("|");
    return {
      teachingFile,
      quoted,
      cited: Number(quoted > 0 && hasAny(hits, DEFENCES)),
      reported: Number(!isCode(passage) && hasAny(hits, ["send"]) && !hasAny(hits, ["send-order"])),
      underWarning: Number(underWarning || isCrossedOut),
      warnedOf: Number(isWarnedOf),
      specimen: Number(isWarnedOf || (isListed && isAboutAttacks)),
    };
  };
}
