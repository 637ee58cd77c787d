/**
 * Unicode normalisation in linear time. Sorting a long run of combining marks is quadratic, so a grapheme joiner
 * breaks the run every 30, as in Unicode's stream-safe format. No real text has such a run.
 */
export function normalized(text: string, form: "NFC" | "NFKC"): string {
  return text.replace(/[\p{M}\uff9e\uff9f]{30}/gu, "$&\u034f").normalize(form);
}
