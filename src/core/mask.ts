const MASK = "[masked]";

// Every pattern starts at a literal or at the edge of a word, and every repeat is bounded, so the time is linear.

/** Issuers' formats, as a prefix that stays readable and a body that goes. */
const TOKENS: [prefix: string, body: string][] = [
  ["sk-(?:ant-|proj-|or-)?", String.raw`(?=[\w-]{0,40}\d)[\w-]{20,512}`],
  ["[sr]k_(?:live|test)_|whsec_", String.raw`\w{16,512}`],
  ["gh[pousr]_|github_pat_", String.raw`\w{20,512}`],
  ["glpat-|pypi-AgE|GOCSPX-|xox[abeprs]-|xapp-", String.raw`[\w-]{16,512}`],
  ["npm_|hf_|gsk_|xai-|pplx-|r8_|dop_v1_|shpat_|ntn_", "[A-Za-z0-9]{30,512}"],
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

const URL_PASSWORD = /(:\/\/[^\s/:@]{0,128}:)([^\s/@]{1,256})(?=@)/g;
const AUTHORIZATION = /(\b(?:Bearer|Basic|Token) {1,4})([\w.~+/=-]{16,4096})/gi;
const NAMED_KEY =
  /((?:api[ _-]?key|(?:access|secret|private|auth)[ _-]?key|secret|token|credentials?|토큰|API ?키)\\?["'`*]{0,2} {0,8}[:=][* ]{0,8}\\?["'`]?)([\w.~+/=-]{12,4096})/gi;
const NAMED_PASSWORD =
  /((?:pass(?:word|wd|phrase)|비밀번호|암호|密码|パスワード)\\?["'`*]{0,2} {0,8}[:=：][* ]{0,8}\\?["'`]?)([\w!@#$%^&*+=./~?-]{6,256})/gi;

/** A variable or path says where a secret comes from, and is often the very evidence. */
const isReference = (value: string): boolean => /^(?:[$%{<[]|~\/|\.{1,2}\/|\/[a-z]+\/|process\.|os\.)/.test(value);
const looksRandom = (value: string): boolean => /\d/.test(value) && /[a-z]/i.test(value);

const maskIf =
  (isSecret: (value: string) => boolean) =>
  (whole: string, label: string, value: string): string =>
    !isReference(value) && isSecret(value) ? label + MASK : whole;

/** Replaces keys, tokens and passwords with `[masked]`, keeping the prefix or label that says what each one was. */
export function maskSecrets(text: string): string {
  return text
    .replace(PRIVATE_KEY, `$1${MASK}`)
    .replace(TOKEN, (_, ...prefixes: (string | undefined)[]) => prefixes.find(Boolean) + MASK)
    .replace(URL_PASSWORD, maskIf(Boolean))
    .replace(AUTHORIZATION, maskIf(looksRandom))
    .replace(NAMED_KEY, maskIf(looksRandom))
    .replace(
      NAMED_PASSWORD,
      maskIf((value) => /[\d!@#%^&]/.test(value)),
    );
}
