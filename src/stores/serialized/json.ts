/** Gives a string's replacement, or the string itself. */
export type Rewrite = (text: string) => string;

const STRING = /"[^"\\]*(?:\\.[^"\\]*)*"?/g;

/** Passes each string of a JSON text to `rewrite`, keys too. All else stays as it is spelt. */
export const rewriteJson = (json: string, rewrite: Rewrite): string =>
  json.replace(STRING, (quoted) => {
    const text = JSON.parse(quoted) as string;
    const result = rewrite(text);
    return result === text ? quoted : JSON.stringify(result);
  });
