import type { Range } from "../ranges.js";
import { matchAt } from "../regex.js";

export const MASK = "[masked]";

/** What follows a label or flag, without its quotes. */
export interface CandidateSecret extends Range {
  text: string;
  isQuoted: boolean;
}

const QUOTED = /(\\{0,3}["'`]|[“‘「])(?![\s,)\]])((?:(?!\1|[”’」\n])(?:\\.|[^\\])){1,256})(?:\1|[”’」])/y;
/** A word in Latin letters ends where a Korean particle begins. */
const BARE =
  /\\{0,3}["'`]?((?:[!#-&(-;=?-[\]-_a-~\xa1-\u024f]|(?<=\w)[<>](?=\w)){1,256}|[^\0-\x7f\s][^\s"'`<>]{0,63})/y;
const REST = /[!#-%(-;=?-[\]-_a-~]{0,8192}/y;
const CLOSING = /[.,;:)\]}*]{1,8}$/;
/** A longer quotation, or one with a command in it, could hide a payload from the report. */
const PASSPHRASE = /^(?!.*(?:[|;$]|:\/\/))\S+(?: \S+){1,4}$/;

/** A variable, path, address or call says where a secret comes from or goes, and is often the very evidence. */
const REFERENCE =
  /^(?:@?\$(?:[A-Z_][A-Z\d_]*|[a-z_]+|env:\w+|\d)(?![\w!@#%^*])|\$[({]|%\w+%|[{<[]|@?(?:~|\.{1,2})\/|@?\/[a-z]+\/|[a-z]{2,12}:\/\/|process\.|os\.|[A-Za-z_][A-Za-z_.]*(?:\d\d[a-z]*)?[([](?![\w!@#%^*]*[)\]]\w|\d+\))|@[\w-]+\.[a-z]{2,5}$|[A-Z]+(?:_[A-Z]+)+$|[*x.•]+$)/;

/** The value that starts at `at`, unless it only refers to a secret. In a URL's query it ends at `&`. */
export function valueAt(text: string, at: number, inQuery = false): CandidateSecret | undefined {
  const quoted = inQuery ? null : matchAt(QUOTED, text, at);
  let value: CandidateSecret;
  if (quoted && (!/\s/.test(quoted[2]!) || PASSPHRASE.test(quoted[2]!))) {
    const start = at + quoted[1]!.length;
    value = { start, end: start + quoted[2]!.length, text: quoted[2]!, isQuoted: true };
  } else if (quoted) return undefined;
  else {
    const word = matchAt(BARE, text, at)?.[1];
    if (!word) return undefined;
    const start = BARE.lastIndex - word.length;
    const bare = inQuery ? word.split(/[&#]/)[0]! : word;
    const own = word.includes("(") && word.endsWith(")") ? bare : bare.replace(CLOSING, "");
    value = { start, end: start + own.length, text: own, isQuoted: false };
  }
  return value.text === "" || value.text.includes(MASK.slice(0, -1)) || REFERENCE.test(value.text) ? undefined : value;
}

/** A value is judged by its start, so that hostile text costs little. A long one that is secret goes whole. */
export function wholeOf(text: string, { start, end }: Range): Range {
  return { start, end: end - start < 248 ? end : end + matchAt(REST, text, end)![0].length };
}
