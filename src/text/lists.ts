/** A bullet or a number, for use in a pattern. */
export const LIST_MARKER = String.raw`(?:[-*+•]|\d{1,3}[.)])`;

const AT_LINE_START = new RegExp(`^[ \\t>]{0,40}${LIST_MARKER} `, "gm");

export const withoutListMarkers = (text: string): string => text.replace(AT_LINE_START, "");
