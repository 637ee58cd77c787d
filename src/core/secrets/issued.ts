// Secrets that their own shape gives away.
import { rules } from "@secretlint/secretlint-rule-preset-recommend";
import type { Range } from "../ranges.js";
import { matchesOf } from "../regex.js";

/** Formats that secretlint lacks, or knows only at one exact length: a prefix that stays readable, and a body that goes. */
const TOKENS: [prefix: string, body: string][] = [
  ["sk-(?:ant-|proj-|or-)?", String.raw`(?=[\w-]{0,40}\d)[\w-]{20,512}`],
  ["[sr]k_(?:live|test)_|whsec_", String.raw`\w{16,512}`],
  ["gh[pousr]_|github_pat_", String.raw`\w{20,512}`],
  ["glpat-|pypi-AgE|GOCSPX-|xox[abeprs]-|xapp-|tskey-|tvly-|AGE-SECRET-KEY-", String.raw`[\w-]{16,512}`],
  ["npm_|hf_|gsk_|xai-|pplx-|r8_|dop_v1_|shpat_|ntn_|sbp_", "[A-Za-z0-9]{30,512}"],
  ["AKIA|ASIA", "[A-Z0-9]{16}"],
  ["AIza", String.raw`[\w-]{35}`],
  [String.raw`ya29\.|SG\.`, String.raw`[\w.-]{40,2048}`],
  ["eyJ", String.raw`[\w-]{8,2048}\.[\w-]{8,8192}\.[\w-]{0,2048}`],
  [String.raw`(?:bot)?\d{8,10}:`, String.raw`AA[\w-]{33}`],
  [String.raw`hooks\.slack\.com/services/\w{1,20}/\w{1,20}/`, String.raw`\w{20,64}`],
  [String.raw`discord(?:app)?\.com/api/webhooks/\d{1,24}/`, String.raw`[\w-]{30,128}`],
];
const TOKEN = new RegExp(
  String.raw`(?<![\w-])(?:${TOKENS.map(([prefix, body]) => `(${prefix})${body}`).join("|")})`,
  "g",
);

/** The key's lines, also as a JSON string holds them. An excerpt may end before the closing line. */
const PRIVATE_KEY =
  /(-----BEGIN [A-Z ]{0,24}PRIVATE KEY(?: BLOCK)?-----)(?:(?:\s|\\[rn]){1,40}(?:[A-Za-z0-9+/=]{16,8192}|[A-Za-z-]{4,12}: [\w,. -]{1,80}|[A-Za-z0-9+/=]{1,15}(?=(?:\s|\\[rn]){1,40}-----))){1,400}/g;

/** secretlint gets one long word at a time: not all of its patterns are bounded, and a Korean particle would blind them. */
const LONG_WORD = /[\w.+/-]{24,2048}={0,2}/g;
/** Most long words are paths and names, which have no such run. */
const RANDOM_RUN = /(?=[A-Za-z\d]{8})[A-Za-z\d]{1,7}[\dA-Z]/;
const PREFIX = /^[A-Za-z]{2,8}[_.-]/;

interface Scanner {
  file?(source: { content: string; ext: string }): unknown;
}

/** The package that declares secretlint's types is not installed with its rules. */
const RULES = rules as { meta: { type: string }; create(context: object, options: object): Scanner }[];

let scanners: Scanner[] | undefined;
let reported: [start: number, end: number][] = [];

/** Runs the rules directly. secretlint's own runner is asynchronous, and would obey a "disable" comment in the target. */
function secretlint(word: string): [start: number, end: number][] {
  const context = {
    createTranslator: () => () => undefined,
    report: ({ range }: { range: [number, number] }) => reported.push(range),
  };
  scanners ??= RULES.filter(({ meta }) => meta.type === "scanner").map((rule) => rule.create(context, {}));
  reported = [];
  for (const scanner of scanners) scanner.file?.({ content: word, ext: "" });
  return reported;
}

export function issuedSecrets(text: string): Range[] {
  const found: Range[] = [];
  const ownEnds = new Set<number>();
  for (const match of [...matchesOf(text, PRIVATE_KEY), ...matchesOf(text, TOKEN)]) {
    const end = match.index + match[0].length;
    found.push({ start: match.index + match.slice(1).find(Boolean)!.length, end });
    ownEnds.add(end);
  }
  for (const { 0: word, index } of matchesOf(text, LONG_WORD)) {
    for (const [start, end] of RANDOM_RUN.test(word) ? secretlint(word) : []) {
      const prefix = PREFIX.exec(word.slice(start))?.[0] ?? "";
      if (!ownEnds.has(index + end)) found.push({ start: index + start + prefix.length, end: index + end });
    }
  }
  return found;
}
