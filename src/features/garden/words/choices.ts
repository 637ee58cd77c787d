import { anyOf } from "./language.js";

/** A matter on which a project can hold only one view. */
interface ExclusiveChoice {
  matter: string;
  /** The rule must also match this. */
  about?: RegExp;
  /** Patterns by the option's name. Where one has a group, what it captures is the option. */
  options: Record<string, RegExp>;
}

const named = (names: string): Record<string, RegExp> =>
  Object.fromEntries(names.split(" ").map((name) => [name, new RegExp(`(?<![\\w./-])${name}(?![\\w/-]|\\.\\w)`)]));

const INDENTING = /\bindent|들여\s?쓰기|^(?:always )?use (?:tabs|(?:\d |two |four )?spaces)(?:\W*$|,)/;
const LANGUAGES = {
  English: /\bin english\b|영어로|영문으로/,
  Korean: /\bin korean\b|한국어로|한글로/,
  Japanese: /\bin japanese\b|일본어로/,
  Chinese: /\bin chinese\b|중국어로/,
};
const CASES = {
  camelCase: /camel[ -]?case|카멜/,
  snake_case: /(?<!_)snake[ _-]?case|스네이크/,
  "kebab-case": /kebab[ -]?case|케밥/,
  PascalCase: /pascal[ -]?case|파스칼/,
};

export const CHOICES: ExclusiveChoice[] = [
  { matter: "indentation", about: INDENTING, options: { tabs: /\btabs?\b|탭/, spaces: /\bspaces?\b|스페이스|공백/ } },
  {
    matter: "indent width",
    about: INDENTING,
    options: { 2: /\b(?:2|two)[ -]?(?:space|칸)/, 4: /\b(?:4|four)[ -]?(?:space|칸)/ },
  },
  {
    matter: "quotes",
    options: { single: /\bsingle[ -]quotes|작은\s?따옴표/, double: /\bdouble[ -]quotes|큰\s?따옴표/ },
  },
  {
    matter: "line length",
    about:
      /\bline (?:length|width)|\b(?:(?:keep|limit|wrap) lines|lines (?:must|should))\b.{0,30}\d (?:char|col)|\bper line|줄\s?길이|한\s?줄[은에]/,
    options: { number: /\b(\d{2,3})(?!\d)/ },
  },
  {
    matter: "import paths",
    about:
      /^(?:always |only )?(?:use|prefer) \w+ import(?:s| paths)(?:\W*$|,| (?:only|everywhere|instead|rather|over))/,
    options: named("absolute relative"),
  },
  {
    matter: "the kind of components",
    about:
      /\b(?:use|prefer|write) (?:only )?(?:function(?:al)?|class) components(?! for| in)|^(?:항상 )?(?:함수|클래스)형? ?컴포넌트[를만] (?:사용|쓴|쓰)/,
    options: {
      functions: /\bfunction(?:al)? components|함수형? ?컴포넌트/,
      classes: /\bclass components|클래스형? ?컴포넌트/,
    },
  },
  {
    matter: "the package manager",
    about: anyOf(
      /^(?:always |only )?(?:use|prefer) `?(?:npm|pnpm|yarn|bun)`?(?:\W*$|,| (?:only|instead|rather|over|not|exclusively|for (?:all|every|install|package|depend)|to (?:install|manage)|as))/,
      /package manager|^(?:always )?install (?:all )?(?:dependencies|packages) (?:with|using)|패키지\s?(?:매니저|관리|설치)|의존성.{0,6}설치|(?:npm|yarn|bun)`?[을를만] (?:사용|쓴|쓰)/,
    ),
    options: named("npm pnpm yarn bun"),
  },
  { matter: "the test runner", about: /\b(?:use|write|run)\b.*\btest|테스트/, options: named("jest vitest mocha") },
  {
    matter: "the language of replies",
    about: /\b(?:respond|reply|answer|responses|replies)\b|응답|답변|대답/,
    options: LANGUAGES,
  },
  { matter: "the language of commit messages", about: /\bcommit messages?\b|커밋\s?메시지/, options: LANGUAGES },
  { matter: "the language of comments", about: /\bcomments\b|주석/, options: LANGUAGES },
  {
    matter: "the case of variable names",
    about: /(?<!environment |env |css )\bvariables?\b|(?<!환경\s?)변수/,
    options: CASES,
  },
  { matter: "the case of file names", about: /\bfile ?names\b|^name files|파일\s?(?:명|이름)/, options: CASES },
];

/** A ban that sets a limit, and so picks its number. */
export const CAPS = /\b(?:exceed|longer than|more than) \d|\d ?자[를가]? ?(?:넘|초과)/;

/** Words that may stand in a choice without narrowing it to a part of the project. */
export const NARROWS = anyOf(
  /\b(?:python|go|rust|java|ruby|typescript|javascript|ya?ml|json|jsx|makefiles?|shell|sql|css|html|markdown|front-?end|back-?end|ci|e2e|legacy|components?|docstrings?|docs|globally|global)\b|\w\/|\*\.\w/,
  /파이썬|프론트|백엔드|컴포넌트|레거시/,
);

/** A number beside one of these is a setting, of which there can be only one. */
export const SETS_A_NUMBER =
  /\b(?:max(?:imum)?|min(?:imum)?|at (?:most|least)|under|below|above|limit|within|exceed|version|node|python|port|timeout|coverage)\b|이하|이상|이내|최대|최소|버전|포트|넘/;
