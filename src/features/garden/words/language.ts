// How rules are worded, in English and Korean. Patterns see one lower-cased sentence of bounded length.
import { STOP_WORDS } from "../../../text/words.js";

export const anyOf = (...parts: RegExp[]): RegExp => new RegExp(parts.map(({ source }) => source).join("|"), "u");

/** Words that do not tell one rule from another. */
export const FILLER = `${STOP_WORDS} being were us me don doesn t not no never avoid mustn shouldn make sure ensure remember
  need needs had cannot may use using used prefer ever also just here important critical note rule required mandatory
  forbidden prohibited allowed directly straight strictly instead rather than over time under circumstances refrain
  항상 언제나 반드시 꼭 무조건 절대 절대로 모든 모두 사용 쓴다 쓰세요 쓰지 씁니다 써야 쓸 쓰고 이용 것 수 및 등 그 이 한다 합니다 하세요 하지 할 함 해야
  마세요 마라 마십시오 마 말 말고 말아야 않는다 않습니다 않음 않도록 안 된다 됩니다 돼 금지 대신 직접 바로 중요 필수 때 주세요 먼저 매번 늘
  해주세요 해줘 해요 하십시오`;

/** Each line's words count as its first. */
export const SYNONYMS = `run execute invoke launch
  before prior ahead
  delete remove erase
  edit modify change alter touch
  reply respond answer response
  write written
  test suite
  secret credential 비밀 시크릿
  commit 커밋
  push 푸시 푸쉬
  merge 머지 병합
  folder directory dir
  check verify confirm validate
  short small brief concise
  add include
  repository repo git
  package dependency
  실행 돌린다 돌리세요 돌려야 돌려 돌릴 돌립니다 수행
  전 이전 앞서
  후 이후 뒤 다음
  삭제 제거 지우지 지운다
  수정 변경 편집 고치지 고친다
  응답 답변 대답 답
  확인 검증 점검
  한국어 한글
  새 새로 새로운 신규
  의존성 패키지
  질문 물어보세요 물어볼 물어본다 물어봐야 물어봅니다 묻는다
  작성 적는다 적으세요`;

/** Set phrases, each with the words that it counts as. */
export const PHRASES: [RegExp, string][] = [
  [/\b(?:ask(?:ing)?(?: the user| me)? for|get|obtain|seek) (?:\w+ )?(?:approval|permission|confirmation)\b/g, "ask"],
  [/\bcheck ((?:\S+ ){1,3})in(?:to)? (?:git|version control|source control|the repo\w*)\b/g, "commit $1 git"],
  [/\b(?:version|source) control\b/g, "git"],
  [/\b(?:tests?|test suite) (?:must |should )?pass(?:es)?\b/g, "run tests"],
  [/\bdo (?:only )?one thing\b|\bsingle[ -]purpose\b/g, "focused"],
  [/`any`(?: types?\b| ?타입)?|\bany(?: types?\b(?! of)| ?타입)/g, "anytype"],
  [/\bpull requests?\b|\bprs\b/g, "pr"],
];

/** The step that a rule says to leave out. */
export const WAIVES = /\bwithout ([^,;]{1,80})|(\S{1,20}) ?없이/;

export const KOREAN_PARTICLE = /^(?:(?:에서|으로|에|로)[는도만]?|[은는을를이가와과의도만])$/;

export const NEGATION = anyOf(
  /(?<![\w-])(?:never|not|no|cannot|(?<!to )avoid|forbidden|prohibited|banned|disallowed|refrain)(?![\w-])|n['’]t\b|\bdont\b|❌|🚫/u,
  /금지|엄금|지\s?(?:마|말|않)|안\s?(?:된|됩|돼|됨)|삼가|피(?:하|한다|합니다|할)/,
  /禁止|严禁|不要|不得|避免|ない|ません/,
);

/** What follows is turned down. */
export const REJECTS_NEXT = /\b(?:instead of|rather than)\b|(?<=\b(?:prefer|favou?r)\b.{1,80})\bover\b/;
/** What came before is turned down. */
export const REJECTS_LAST = /대신에?|말고|않고|아니라|아닌|보다는?(?=\s)/;

/** The rule holds only in some cases, so its opposite may hold in others. */
export const CONDITION = anyOf(
  /\b(?:if|when|unless|except|otherwise|else|until|while|where|once|only (?:for|in|on)|either|or)\b/,
  /경우|[가-힣]면\s|때|제외|예외|또는/,
);

/** A rule that stands, as opposed to one step of a procedure. */
export const STANDING = anyOf(
  /\b(?:always|never|must|every|do not|don['’]t|avoid|prefer|should)\b/,
  /항상|언제나|반드시|절대|금지|필수|지\s?(?:마|말|않)|야\s?(?:한다|합니다|함)/,
);

/** A heading or lead-in under which each item is something not to do. */
export const LISTS_DONTS = anyOf(
  /\b(?:never|not|avoid|don['’]?ts?|anti-?patterns?|bad|wrong|incorrect|mistakes?|pitfalls?|forbidden|prohibited|red flags?)\b|❌|🚫/u,
  /금지|하지\s?말|안티|나쁜|잘못|피해야|않/,
);

/** A heading or lead-in under which text is shown rather than meant. */
export const SHOWS_EXAMPLES = /\b(?:examples?|samples?|templates?|e\.g\.|changelog)(?!\w)|예시|예제|템플릿/;

/** Its meaning lies in the sentence before. */
export const POINTS_BACK =
  /\b(?:it|them|this|these|those|that one|here|above|below|following)\W{0,3}$|^(?:it|this|they|these|that)\b|\bthe following\b/;

/** "Not" and "no" in the middle of a clause describe something, as in "names not listed there". */
export const MERELY_DESCRIBES =
  /^(?!\W*(?:no|not)\b)(?!.*(?:\b(?:never|avoid|(?:do|must|should|shall|may|is|are) not)\b|n['’]t)).*\b(?:no|not)\b/;

/** A clause that picks something, so that it can be set against a ban on that thing alone. */
export const PICKS = /\b(?:use|prefer|favou?r)\b|사용|쓴|쓰|씁/;

/** An order with one of these is narrower than it looks, and can stand beside a ban. */
export const QUALIFIES = /\b(?:only|before|after|first|without|sparingly|carefully)\b|만\s|[전후]에?\s|없이/;

/** Style rules are often too terse for order detection, or start with a verb that it does not know. */
export const TERSE_RULE =
  /^(?:no|indent|max|maximum|lint|squash|sort|migrate|rebase|freeze|ship|mock|stub|pin|wrap|log|name|document)\s|^(?:package manager|indentation|line length|들여\s?쓰기|패키지\s?매니저) ?:|^\d[ -]space|(?:사용|작성|실행|않음|니다)\.?$|(?:한|쓴|는|린)다\.?$/;

/** A heading or lead-in that limits what is under it to one case. */
export const NAMES_A_CASE = anyOf(
  /\b(?:if|when|unless|for|mode|option|case|scenario|phase|step|stage|path|variant|workflow|task|agent)\b/,
  /\b(?:python|go|rust|java|ruby|typescript|javascript|yaml|json|makefiles?|shell|sql|css|html|front-?end|back-?end|windows|macos|linux|ios|android|production|staging|legacy)\b/,
  /경우|모드|단계|옵션|프론트|백엔드|파이썬/,
);

/** Swapping one of these for its partner turns a rule round, though a model sees hardly any change. */
export const OPPOSITES =
  "before:after enable:disable include:exclude allow:deny start:end first:last min:max absolute:relative sync:async public:private 전:후";
