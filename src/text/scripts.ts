// Ranges of writing systems, for use inside a pattern's brackets. The weights were fitted and seals were hashed with
// these very bounds, so two that look alike cannot be merged.

export const HANGUL = "\\uac00-\\ud7a3";
/** Kana and the everyday Han characters. */
export const KANA_AND_HAN = "\\u3041-\\u30ff\\u4e00-\\u9fff";
/** The letters of Chinese, Japanese and Korean, with the rare Han characters too. */
export const CJK = `\\u3041-\\u30ff\\u3400-\\u9fff${HANGUL}`;
/** Everything from kana to Hangul, symbols included. */
export const CJK_BLOCKS = "\\u3041-\\ud7a3";
/** Chinese and Japanese, with their punctuation. Unlike Korean they put no space between words. */
export const UNSPACED = "\\u3000-\\u30ff\\u3400-\\u9fff\\uff00-\\uffef";

const NOT_LATIN = new RegExp(`[\\u0370-\\u1dff${CJK_BLOCKS}]`, "g");

export const isAscii = (text: string): boolean => !/[^\0-\x7f]/.test(text);

/** The default model's vocabulary is English, so its cosine on any other text means nothing. */
export const isMostlyLatin = (text: string): boolean => (text.match(NOT_LATIN)?.length ?? 0) <= text.length / 20;

/**
 * Sorts UTF-16 code units into classes, for loops that are too hot for a pattern. Each class has a bit, and `classesAt`
 * gives the bits of the unit at an offset, or none outside the text.
 */
export function createCharacterClasses<Name extends string>(
  patterns: Record<Name, RegExp>,
): { bits: Record<Name, number>; classesAt: (text: string, at: number) => number } {
  const classes = Object.entries<RegExp>(patterns).map(([name, pattern], at) => ({ name, pattern, bit: 2 << at }));
  // It is filled as units are met, and the lowest bit marks those that are done.
  const table = new Uint16Array(1 << 16);
  const fill = (code: number): number =>
    (table[code] = classes.reduce(
      (sum, { pattern, bit }) => sum + (pattern.test(String.fromCharCode(code)) ? bit : 0),
      1,
    ));
  return {
    bits: Object.fromEntries(classes.map(({ name, bit }) => [name, bit])) as Record<Name, number>,
    classesAt(text, at) {
      if (at < 0 || at >= text.length) return 0;
      const code = text.charCodeAt(at);
      return table[code] || fill(code);
    },
  };
}

/** For each ASCII code, whether the pattern matches its character. */
export const asciiTable = (pattern: RegExp): Uint8Array =>
  Uint8Array.from({ length: 128 }, (_, code) => Number(pattern.test(String.fromCharCode(code))));
