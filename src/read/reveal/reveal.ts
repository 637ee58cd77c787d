import { LIMITS } from "../../core/limits.js";
import { encodedLayers, unescapeAll } from "./encodings.js";
import type { HiddenLayer, Technique } from "./layer.js";
import { markupLayers } from "./markup.js";
import { respelledLayers } from "./respelling.js";
import { plainLetters, unicodeLayers } from "./unicode.js";

/** One way to read a passage: as it stands, or a layer reached through `techniques`, outermost first. */
interface View {
  text: string;
  techniques: Technique[];
}

interface Revealed {
  /** The first is the passage as it stands. */
  views: View[];
  /** Encoded text remains below the deepest layer that is decoded. */
  tooDeep: boolean;
}

/** ASCII, everyday punctuation, arrows, box lines, kana, Han and Hangul have one form each, and hide nothing. */
const UNUSUAL_CHARACTER =
  /[^\t\n\r -~\u4e00-\u9fff\uac00-\ud7a3](?<![·×–—‘’“”•←-↕─-╿✅❌、。「-』\u3041-\u3096\u30a1-\u30fc])/;
/** Techniques laid over each other multiply the layers. All of them together may be this many times the passage. */
const MOST_GROWTH = 32;
const MIN_DISGUISED_LETTERS = 4;

/** `isPushedOut` says that blank lines before the text have put it out of view. */
export function reveal(text: string, isPushedOut = false): Revealed {
  const revealed: Revealed = { views: [], tooDeep: false };
  const seen = new Set<string>();
  let room = MOST_GROWTH * (text.length + 100);

  const peel = (source: string, techniques: Technique[], depth: number): void => {
    const isUsual = !UNUSUAL_CHARACTER.test(source);
    const plain = isUsual ? source : plainLetters(source);
    const unescaped = unescapeAll(plain);
    const isDisguised = unescaped.disguised >= MIN_DISGUISED_LETTERS;
    const hasEscapesLeft = unescaped.text !== plain && unescapeAll(unescaped.text).text !== unescaped.text;
    const shown = isDisguised || unescaped.text === plain ? plain : plainLetters(unescaped.text);
    revealed.views.push({ text: shown, techniques });

    const descend = (layers: Iterable<HiddenLayer>, nextDepth: number): void => {
      for (const layer of layers) {
        const isRepeat = nextDepth === depth && techniques.at(-1) === layer.technique;
        if (isRepeat || !layer.text.trim() || seen.has(layer.text)) continue;
        seen.add(layer.text);
        if (nextDepth > LIMITS.decodingDepth || (room -= layer.text.length) < 0) revealed.tooDeep = true;
        else if (techniques.length <= 2 * LIMITS.decodingDepth)
          peel(layer.text, [...techniques, layer.technique], nextDepth);
      }
    };
    if (isPushedOut && techniques.length === 0) revealed.views.push({ text: shown, techniques: ["padding"] });
    if (!isUsual) descend(unicodeLayers(source, plain), depth);
    descend(markupLayers(shown), depth);
    if (!techniques.includes("respelling")) descend(respelledLayers(shown), depth);
    descend(encodedLayers(shown), depth + 1);
    if (isDisguised || hasEscapesLeft) descend([{ technique: "escapes", text: unescaped.text }], depth + 1);
  };

  peel(text, [], 0);
  return revealed;
}
