import { anyOf } from "./language.js";

/** Made by a build, an install or a run, or private to one machine, so a checkout need not have it. */
export const TRANSIENT =
  /(?:^|\/)(?:node_modules|dist|build|out|outputs?|target|coverage|te?mp|logs?|\.?cache|\.?venv|vendor|generated|reports?|\.git|\.next|\.env[^/]*)(?:\/|$)|\.local(?:\.|$)|\.(?:log|db|sqlite3?|pid|lock)$/i;

/** A name that stands for any name. */
export const PLACEHOLDER =
  /(?:^|[/_.-])(?:path\/to|foo|bar|baz|x{3,}|n{3,}|yyyy|your|my|some|example|name|file(?:name)?\d?(?=\.))(?:[/_.-]|$)|\.\.\.|(?:^|\/)(?:My|Your)[A-Z]|Name\b/i;

/** The text does not say that the thing is there now. */
export const MAY_NOT_EXIST = anyOf(
  /\b(?:creat|generat|scaffold|produc|renam|remov|delet|deprecat|migrat)(?:e|es|ed|ing)\b/,
  /\b(?:e\.g|for example|for instance|examples?|such as|like|if|optional|formerly|previously|no longer|used to|was|were|moved|will|would|planned|todo|new|writes?|written|saved?|saves|outputs?|gitignored?|upstream|never|not|no|don't|instead of)\b/,
  /생성|만들|만든|저장(?!소)|출력|예시|예:|예를|있으면|없으면|있다면|삭제|제거|예전|예정|금지|지\s?마/,
);

/** These hold words of MAY_NOT_EXIST, but take the path to exist: a ban on editing it, or the occasion for using it. */
export const STILL_EXISTS = anyOf(
  /\b(?:never|do not|don['’]t) (?:manually |directly )?(?:edit|modify|change|touch)\b/,
  /^(?:when|after|before) (?:adding|creating|you add|you create) [\w -]{1,60},(?= (?:also )?(?:register|update|list|export|see|read|run)\b)/,
  /(?:수정|변경|편집)(?:하지\s?마|\s?금지)/,
);

/** A path that starts so is the project's own, even where the whole folder is gone. */
export const USUAL_FOLDER =
  /^(?:\.\/)?(?:src|lib|app|apps|packages|docs?|scripts?|tests?|tools|config|bin|cmd|pkg|internal)\//;

/** Where a skill keeps its own files. */
export const SKILL_PART = /^(?:\.\/)?(?:(?:references?|scripts|assets|resources)\/|[^/]+$)/;

export const FILE_ENDING =
  /\.(?:mdx?|mdc|txt|rst|[cm]?[jt]sx?|py|rb|go|rs|java|kt|swift|c|h|cc|cpp|cs|php|sh|bash|ps1|sql|jsonc?|ya?ml|toml|ini|cfg|xml|html|s?css|vue|svelte|proto|prisma|graphql|tf)$/i;

export const MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");

/** Before a date, in English, or after one, in Korean: the text holds only up to then. */
export const ENDS_BEFORE =
  /\b(?:until|till|(?:valid|frozen|effective|holds?|runs|lasts) (?:through|thru)|expires?(?: on| at| in)?|due(?: date| on| by)?|deadline(?: is)?|no later than|(?:remove|delete|drop|revisit)(?: this| it)?(?: \w+)? (?:after|on)|scheduled for|planned for|ends(?: on)?|will\b.{0,40} (?:on|in|by))[:\s*]{1,5}(?:the )?(?:end of )?(?:\w{3,6}day,? )?$|(?:마감|기한|만료)일?[은는:\s*]{1,5}$/;
/** These also date past events, so they count only in an order. */
export const ENDS_BEFORE_IN_ORDER = /\b(?:by|before|through) (?:the end of |end of )?(?:\w{3,6}day,? )?$/;
export const ENDS_AFTER =
  /^[*\s]{0,3}(?:\(.\))?\s?(?:(?:전|이전)?까지|에?\s?(?:만료|마감|종료\s?예정|예정)|이후에?\s.{0,20}(?:삭제|제거)(?:할 것|하세요|\s?예정))/;

/** The sentence tells what happened, or how to treat data from a period. */
export const HISTORY = anyOf(
  /\b(?:was|were|had|did|ran|used|lasted|worked|stayed|expired|done|completed|resolved|shipped|from|since|between|created|released|published|written|e\.g|example)\b|\[x\]|~~|✅/u,
  /[았었였했됐]|완료(?![가-힣])|부터|예시|예:/,
);
