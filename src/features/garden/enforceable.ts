import { quote } from "./pairs.js";
import type { StatedRule } from "./rules.js";
import type { GardenItem } from "./types.js";

/** A kind of rule that a tool can check. `about` sees one lower-cased sentence. */
type Enforcer = [id: string, about: RegExp, by: "a linter" | "a formatter" | "a test" | "a hook", tool: string];

// prettier-ignore
const ORDERS: Enforcer[] = [
  ["indentation", /\b(?:\d|two|four)[ -]spaces?\b.{0,20}indent|\bindent\w*\b.{0,25}\b(?:tabs?|spaces?)\b|\b(?:tabs|spaces) (?:for|over|not|instead of) (?:indent|tabs|spaces)|^use tabs\W*$|들여\s?쓰기.{0,20}(?:칸|탭|스페이스|공백)|(?:칸|탭).{0,10}들여\s?쓰기/, "a formatter", "indent_style and indent_size in .editorconfig, applied by Prettier, Ruff or the language's own formatter"],
  ["quotes", /\b(?:use|prefer) (?:single|double)[ -]quotes(?:\W*$|,| (?:for (?:all )?strings|over|in (?:js|ts|java|type|python)))|(?:작은|큰)\s?따옴표[를만]?\s?(?:사용|쓴|쓰)/, "a formatter", "Prettier's singleQuote, or Ruff's quote-style"],
  ["semicolons", /\b(?:use|omit|no|with|without|require) semicolons(?:\W*$| at| in (?:js|ts|java|type))|세미콜론/, "a formatter", "Prettier's semi"],
  ["trailing-commas", /\btrailing commas\b|후행\s?쉼표/, "a formatter", "Prettier's trailingComma"],
  ["line-length", /\bline (?:length|width)\b.{0,30}\d\d|(?<!first |subject |summary |body )\blines?\b.{0,30}\b\d{2,3} (?:char|col)|\b\d{2,3}[ -]char\w* (?:per )?line|(?:줄\s?길이|한\s?줄).{0,15}\d{2,3}\s?자/, "a linter", "ESLint max-len or Ruff E501, with the formatter's line width"],
  ["import-order", /\b(?:sort|order|group|organi[sz]e) (?:all |the )?imports\b|\bimports\b.{0,20}\b(?:sorted|alphabetical)|(?:import|임포트).{0,10}(?:정렬|순서)/, "a linter", "ESLint import/order, or Ruff I001"],
  ["naming", /\b(?:variables?|functions?|class(?:es)?|constants?|methods?|interfaces?|types?|components?)(?: names?)?(?::|\b.{0,25}\b(?:use|be|in|are)) .{0,12}(?:camel|pascal|snake)[ _]?case|(?:camel|pascal|snake)[ _]?case`? for (?:\w+ )?(?:variable|function|class|constant|method|interface|type|component)|(?:변수|함수|클래스|상수|컴포넌트).{0,20}(?:case|카멜|파스칼|스네이크)/, "a linter", "@typescript-eslint/naming-convention, Ruff's N rules, or the language's naming lint"],
  ["file-names", /\b(?:file ?names?|files|director(?:y|ies))\b.{0,30}(?:kebab|snake)[ _-]?case|(?:kebab|snake)[ _-]?case`? for (?:file|director)|lowercase with dashes for director|파일\s?(?:명|이름).{0,20}(?:case|케밥)/, "a linter", "ls-lint, or ESLint unicorn/filename-case"],
  ["size", /\b(?:functions?|methods?|(?:source )?files|components?)\b.{0,25}\b(?:under|below|exceed|less than|fewer than|at most|max\w*|be longer than) ~?\d{2,4} lines|(?:함수|파일).{0,15}\d{2,4}\s?줄\s?(?:이하|이내|미만|을 넘)/, "a linter", "ESLint max-lines and max-lines-per-function, or Pylint's too-many-lines"],
  ["const", /\b(?:use|prefer) `?const`?(?: (?:over|by default|instead)|\W*$)/, "a linter", "ESLint prefer-const"],
  ["equality", /(?:use|prefer) (?:strict equality|`?===)|===`?[를을]?\s?사용/, "a linter", "ESLint eqeqeq"],
  ["type-imports", /\buse `?import type\b/, "a linter", "@typescript-eslint/consistent-type-imports"],
  ["interfaces", /\b(?:prefer|use) `?(?:interfaces?`? over `?types?|types?`? over `?interfaces?)\b/, "a linter", "@typescript-eslint/consistent-type-definitions"],
  ["named-exports", /\b(?:prefer|use|favor) named exports\b|named export.{0,3}\s?(?:사용|선호)/, "a linter", "ESLint import/no-default-export"],
  ["annotations", /\b(?:use|add|include|have|require) (?:\w+ )?type (?:hints|annotations)\b|\bexplicit return types?\b|타입\s?힌트/, "a linter", "mypy --disallow-untyped-defs, or @typescript-eslint/explicit-function-return-type"],
  ["strict-types", /\b(?:use|enable) (?:typescript strict mode|strict typescript)|strict\s?모드.{0,4}(?:사용|활성)/, "a linter", '"strict": true in tsconfig.json, with tsc --noEmit in CI'],
  ["docstrings", /\b(?:public|exported|all|every) (?:\w+ )?(?:functions?|methods?|class(?:es)?|apis?)\b.{0,30}\b(?:docstrings?|jsdoc)|\b(?:docstrings?|jsdoc)\b.{0,20}\b(?:public|exported|all|every) (?:\w+ )?(?:function|method|class|api)|(?:모든|공개).{0,15}(?:docstring|jsdoc|독스트링)/, "a linter", "Ruff's D1 rules, or ESLint jsdoc/require-jsdoc"],
  ["pep8", /\bfollow pep ?-?8|pep ?8.{0,10}(?:준수|따)/, "a linter", "Ruff's E, W and N rules"],
  ["coverage", /^(?=.*\b(?:maintain|must|should|require[sd]?|keep|ensure|at least|minimum)\b).*(?:\bcoverage\b.{0,30}\d\d ?%|\d\d ?%\+? (?:\w+ )?coverage)|커버리지.{0,15}\d\d\s?%/, "a test", "a coverage threshold: coverage.thresholds in Vitest, coverageThreshold in Jest, or pytest --cov-fail-under"],
  ["commit-format", /\b(?:use|follow|using)s? (?:the )?\[?conventional commit|커밋.{0,20}(?:conventional|컨벤셔널)|conventional commits?.{0,10}(?:따|준수|사용)/, "a hook", "commitlint in a commit-msg hook"],
  ["check-first", /\b(?:run|pass(?:es)?)\b.{0,60}\b(?:before|prior to) (?:each |every |any |you |a )?(?:commit|push)|\bbefore (?:each |every |any |you )?(?:commit|push)\w*,? (?:always )?run\b|\b(?:never|not|don['’]t) (?:commit|push) without running\b|(?:커밋|푸시|push|commit)\s?(?:하기)?\s?전.{0,40}(?:실행|통과|돌)/, "a hook", "a pre-commit or pre-push hook that runs the check (pre-commit, Husky or Lefthook), and the same check in CI"],
  ["check-after", /\brun\b.{0,30}(?:format|lint|prettier|ruff|fmt|type-?check).{0,30}\bafter (?:each |every |any |making )?(?:code )?(?:edit|chang|modif)|(?:수정|변경|편집)\s?후.{0,30}(?:포맷|린트|lint|format|prettier)/, "a hook", "an agent hook that runs it after each edit (PostToolUse in Claude Code)"],
  ["formatter", /^(?:always )?format (?:all |the |your )?(?:\w+ )?(?:code|files) (?:with|using) `?(?:prettier|black|ruff|biome|gofmt|rustfmt|clang-format)\b|(?:prettier|black|ruff|biome|gofmt|rustfmt)`?으?로 (?:코드를 )?포[맷매]/, "a hook", "a pre-commit hook that runs the formatter, and its check mode in CI"],
  ["package-manager", /^(?:always |only )?use `?(?:pnpm|yarn|bun)`?(?:\W*$|\W{1,4}(?:not|never|only|instead of `?(?:npm|yarn)|exclusively|as the package|for (?:all|package|depend)))|(?:pnpm|yarn|bun)`?\s?만 (?:사용|쓴)|패키지\s?매니저는.{0,6}(?:pnpm|yarn|bun)/, "a hook", "the packageManager field of package.json, with only-allow as the preinstall script"],
];

/** Here the matter must be forbidden, not merely mentioned. */
// prettier-ignore
const BANS: Enforcer[] = [
  ["console", /console\.log|\bprint(?:\(\)`?| statements|`)|print\s?문/, "a linter", "ESLint no-console, or Ruff T201"],
  ["any", /`(?:as )?any`|["']any["']|\bany types?\b(?! of)|\b(?:use|using|avoid) any\W*$|(?<![a-z])any\s?(?:타입|[를는은]|사용|금지)/, "a linter", "@typescript-eslint/no-explicit-any"],
  ["ts-ignore", /@ts-(?:ignore|nocheck)/, "a linter", "@typescript-eslint/ban-ts-comment"],
  ["non-null", /non-null assert/, "a linter", "@typescript-eslint/no-non-null-assertion"],
  ["var", /`var`|\buse var\b|(?<![a-z])var\s?(?:[를는]|사용)/, "a linter", "ESLint no-var"],
  ["eval", /\beval\(\)|\buse `?eval`?(?:\W*$| or )|eval`?[을은]? 사용/, "a linter", "ESLint no-eval, or Ruff S307"],
  ["enums", /\b(?:avoid|use|no) (?:typescript )?`?enums?`?(?:\W*$)/, "a linter", "ESLint no-restricted-syntax on TSEnumDeclaration"],
  ["default-exports", /default export|export default/, "a linter", "ESLint import/no-default-export"],
  ["wildcard-imports", /(?:wildcard|star) imports?|와일드카드\s?(?:import|임포트)/, "a linter", "Ruff F403, or ESLint import/no-namespace"],
  ["unused", /\bunused (?:imports|variables)|미사용\s?(?:import|변수)/, "a linter", "ESLint no-unused-vars, or Ruff F401 and F841"],
  ["cycles", /circular (?:imports|dependenc)|순환\s?(?:참조|의존)/, "a linter", "ESLint import/no-cycle, or import-linter"],
  ["bare-except", /bare `?except|empty `?catch|빈 catch/, "a linter", "Ruff E722, or ESLint no-empty"],
  ["unwrap", /unwrap\(\)/, "a linter", "Clippy's unwrap_used"],
  ["magic-numbers", /magic numbers|매직\s?넘버/, "a linter", "ESLint no-magic-numbers, or Ruff PLR2004"],
  ["inline-styles", /inline styles|인라인\s?스타일/, "a linter", "ESLint react/forbid-dom-props for style"],
  ["focused-tests", /\b(?:it|test|describe)\.only|`\.only/, "a linter", "no-focused-tests, in the Jest or Vitest plugin for ESLint"],
  ["secrets", /\b(?:commit|hard-?code)d?\b.{0,30}(?:\b(?:secrets?|credentials|api keys?|passwords)\b|\.env\b)|\bcheck (?:in )?(?:secrets|credentials|api keys)(?: in|\W*$)|(?:비밀|시크릿|api\s?키|\.env|자격\s?증명).{0,25}(?:커밋|하드\s?코딩)/, "a hook", "gitleaks in a pre-commit hook and in CI"],
  ["force-push", /force[ -]push|push (?:--force|-f)\b|강제\s?푸시/, "a hook", "branch protection, and an agent hook or deny rule for git push --force"],
  ["main-branch", /\b(?:commit|push)\w* (?:\w+ ){0,3}(?:to|on) (?:the )?`?(?:main|master)\b|(?:main|master|메인).{0,15}(?:커밋|푸시|push)/, "a hook", "branch protection, or pre-commit's no-commit-to-branch"],
  ["no-verify", /--no-verify/, "a hook", "an agent hook that refuses the flag (PreToolUse in Claude Code), with the same checks in CI"],
  ["destructive", /rm -rf|git reset --hard|git add (?:-a\b|\.(?!\w))/, "a hook", "a deny rule or an agent hook for the command (permissions.deny or PreToolUse in Claude Code)"],
  ["generated", /\b(?:edit|modify)\b.{0,30}(?:\bgenerated (?:files?|code)|lock ?file|-lock\.|`dist\/)|(?:생성된\s?(?:파일|코드)|lock\s?파일).{0,15}(?:수정|편집)/, "a hook", "a deny rule or an agent hook for edits to those paths (permissions.deny in Claude Code)"],
];

/** The text says that a tool does the job already, or leaves the matter to judgement. */
const SETTLED =
  /\b(?:enforce[sd]|enforcing|caught by|automatically|pre-commit hook|eslint rule|unless|except(?!`|:)|without (?:explicit|asking|approval|permission|confirm|user)|as needed|(?:where|when) (?:possible|appropriate)|e\.g\.|skill|when using)|강제(?:된|됩|함)|자동으로/;

export function enforceableIn(rule: StatedRule): GardenItem | undefined {
  // A skill's reference pages teach a subject; they do not set this project's rules.
  if (rule.page.file.kind === "skill-resource" || SETTLED.test(rule.plain)) return undefined;
  const enforcer =
    ORDERS.find(([, about]) => about.test(rule.plain)) ??
    BANS.find(([, about]) => rule.clauses.some(({ text, isNegative }) => isNegative && about.test(text)));
  if (!enforcer) return undefined;
  const [id, , by, tool] = enforcer;
  return {
    ...rule,
    category: "enforceable",
    summary: `This rule could be enforced by ${by}.`,
    evidence: { detector: "wording", rule: id, explanation: `${quote(rule)} can be checked by a tool.` },
    remedy: `Set up ${tool}. Once that is in force, delete the sentence.`,
  };
}
