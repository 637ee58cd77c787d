const DEFANGED = /(?<!\s) ?[[({] ?(\.|dot|@|at|:|:\/\/) ?[\])}] ?|\\(\.)|\bhxxp(?=s?[:[])/gi;
const MEANT: Record<string, string> = { dot: ".", at: "@" };

/** Writes a name so that no terminal, chat or Markdown renderer makes a link or a mention of it. */
export const defang = (name: string): string => name.replace(/[.@:]/g, "[$&]");

/** Undoes `defang`, the other usual ways to do it, and a regular expression's escaped dots. */
export const refang = (text: string): string =>
  text.replace(/\[([.@:])\](?=\S)/g, "$1").replace(DEFANGED, (_, bracketed?: string, escaped?: string) => {
    const mark = (bracketed ?? escaped ?? "http").toLowerCase();
    return MEANT[mark] ?? mark;
  });
