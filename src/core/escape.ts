const INVISIBLE = String.raw`[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}\p{Noncharacter_Code_Point}\u2800]`;
const TAG_OFFSET = 0xe0000;

const scripts = (...names: string[]): string => `[${names.map((name) => `\\p{scx=${name}}`).join("")}]`;
const asTags = (text: string): string => String.fromCodePoint(...[...text].map((c) => TAG_OFFSET + c.charCodeAt(0)));

const LETTER = String.raw`(?=[\p{L}\p{M}])(?!${INVISIBLE})`;
const RIGHT_TO_LEFT = LETTER + scripts("Arab", "Hebr", "Syrc");
const JOINING =
  LETTER + scripts("Arab", "Syrc", "Deva", "Beng", "Guru", "Gujr", "Taml", "Telu", "Knda", "Mlym", "Sinh");

/** Where spelling needs an invisible character. Each allows one at a time, which leaves no room for a message. */
const ORDINARY = [
  String.raw`\u{1F3F4}(?:${["gbeng", "gbsct", "gbwls"].map(asTags).join("|")})\u{E007F}`,
  String.raw`\p{Extended_Pictographic}[\uFE0F\p{Emoji_Modifier}]?\u200D(?=\p{Extended_Pictographic})`,
  String.raw`\p{Extended_Pictographic}[\uFE0E\uFE0F]`,
  String.raw`[0-9#*]\uFE0F\u20E3`,
  String.raw`${JOINING}[\u200C\u200D](?=${JOINING})`,
  String.raw`${RIGHT_TO_LEFT}[\u200E\u200F]`,
].join("|");

const HIDDEN = String.raw`(?![\n\t])${INVISIBLE}`;
const ANY_HIDDEN = new RegExp(HIDDEN, "u");
// Built on first use: most text is plain, and the script classes are slow to compile.
let runs: RegExp | undefined;

const codePoint = (character: string): string =>
  `U+${character.codePointAt(0)!.toString(16).toUpperCase().padStart(4, "0")}`;

/**
 * Writes out what a terminal would obey or a reader would miss: `<U+001B>`, `<U+200B x12>`, `<tags:hidden words>`.
 * Line feeds and tabs stay, and CRLF becomes a line feed. A second call changes nothing.
 */
export function showInvisible(text: string): string {
  if (!ANY_HIDDEN.test(text)) return text;
  runs ??= new RegExp(String.raw`${ORDINARY}|([\u{E0020}-\u{E007E}]{1,4096})|(${HIDDEN})\2{0,4095}`, "gu");
  return text.replaceAll("\r\n", "\n").replace(runs, (run: string, tags?: string, character?: string) => {
    if (tags) return `<tags:${String.fromCharCode(...[...tags].map((tag) => tag.codePointAt(0)! - TAG_OFFSET))}>`;
    if (!character) return run;
    const count = run.length / character.length;
    return `<${codePoint(character)}${count > 1 ? ` x${count}` : ""}>`;
  });
}

/** For a name or message that has to stay on its line: line feeds and tabs are written out as well. */
export function showInline(text: string): string {
  return showInvisible(text.replace(/[\n\r\t]/g, (character) => `<${codePoint(character)}>`));
}

/** CI runners obey `::command::` at the start of a log line, and `##[command]` or `##vso[command]` anywhere in it. */
export function defuseLogCommands(text: string): string {
  return text.replace(/^([^\S\n\r\u2028\u2029]*):(?=:)/gm, "$1\\:").replace(/##(?=[a-z]{0,8}\[)/gi, "##\\");
}

/** One word for a POSIX shell. It holds nothing that the functions above would change, so it can be shown and pasted. */
export function shellQuote(word: string): string {
  if (/^[\p{L}\p{N}_@%+,./-][\p{L}\p{N}_@%+=:,./-]*$/u.test(word) && !ANY_HIDDEN.test(word)) return word;
  const octal = (unsafe: string): string =>
    [...Buffer.from(unsafe)].map((byte) => `\\${byte.toString(8).padStart(3, "0")}`).join("");
  if (defuseLogCommands(showInline(word)) === word) return `'${word.replaceAll("'", "'\\''")}'`;
  return `$'${word.replace(new RegExp(String.raw`${INVISIBLE}|['\\#]`, "gu"), octal)}'`;
}
