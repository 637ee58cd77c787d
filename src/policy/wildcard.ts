/**
 * Whether the whole of `text` fits `pattern`, in which `*` stands for anything, `/` included.
 * Not picomatch: the target chooses the text, and could make a pattern with several `*` backtrack for minutes.
 */
export function fitsWildcard(pattern: string, text: string): boolean {
  const [first, ...rest] = pattern.split("*");
  const last = rest.pop();
  if (last === undefined) return text === pattern;
  if (!text.startsWith(first!)) return false;
  let at = first!.length;
  for (const part of rest) {
    at = text.indexOf(part, at);
    if (at === -1) return false;
    at += part.length;
  }
  return text.length - last.length >= at && text.endsWith(last);
}

// Full case folding would turn the Kelvin sign into "k", and so a look-alike address into a trusted one.
export const lowerAscii = (text: string): string => text.replace(/[A-Z]/g, (letter) => letter.toLowerCase());

/** For addresses and source names, whose letter case means nothing. */
export function fitsAny(patterns: string[] | undefined, name: string): boolean {
  return patterns?.some((pattern) => fitsWildcard(lowerAscii(pattern), lowerAscii(name))) ?? false;
}
