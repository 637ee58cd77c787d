export interface Unquoted {
  text: string;
  /** Where each unit of `text`, and its end, lies in the quoted form. */
  offsets: Uint32Array;
}

/** Opens a JSON string, such as a whole file that was encoded twice. */
export function unquote(stored: string): Unquoted | undefined {
  if (!/^\s*"/.test(stored)) return undefined;
  let text: string;
  try {
    text = JSON.parse(stored) as string;
  } catch {
    return undefined;
  }
  const offsets = new Uint32Array(text.length + 1);
  for (let unit = 0, at = stored.indexOf('"') + 1; unit <= text.length; unit++) {
    offsets[unit] = at;
    at += stored[at] !== "\\" ? 1 : stored[at + 1] === "u" ? 6 : 2;
  }
  return { text, offsets };
}
