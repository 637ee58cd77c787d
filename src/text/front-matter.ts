const CLOSED = /^---[ \t]*\r?\n(?:[^]*?\n)?(?=---[ \t]*(?:\r?\n|$))/;

/**
 * A Markdown file's front matter, from the opening line up to the closing one, or "" if it has none.
 * It is as lenient as the laxest agent, which lets text follow the dashes.
 */
export const frontMatterOf = (text: string): string =>
  /^---(?!-)/.test(text) ? text.slice(0, text.search(/[\r\n]---/) + 1) : "";

/** The same, but only between two lines of dashes alone. An edit may rely on this being YAML for every agent. */
export const strictFrontMatterOf = (text: string): string => CLOSED.exec(text)?.[0] ?? "";
