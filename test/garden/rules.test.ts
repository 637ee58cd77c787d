import { describe, expect, it } from "vitest";
import { found, list, places } from "./support.js";

const categoriesOf = async (rules: string[], useModel = false) => {
  const files = { "CLAUDE.md": list(...rules) };
  return {
    duplicate: (await found("duplicate", files, useModel)).length,
    conflict: (await found("conflict", files, useModel)).length,
  };
};

describe("duplicate", () => {
  it.each([
    ["Run the tests before you commit.", "Always run the tests before every commit."],
    ["Never edit the generated client.", "Do not modify the generated client."],
    ["Use pnpm.", "Always use pnpm."],
    ["커밋하기 전에 반드시 테스트를 실행하세요.", "커밋 전에는 항상 테스트를 돌려야 합니다."],
    ["main 브랜치에 직접 푸시하지 마세요.", "main 브랜치에 바로 푸시 금지."],
    ["모든 응답은 한국어로 작성한다.", "답변은 항상 한국어로 작성하세요."],
    ["Never commit secrets to the repository.", "Don't check credentials into git."],
    ["Ask before adding a new dependency.", "Get approval before you add new dependencies."],
    ["Keep functions small and focused.", "Functions should be short and do one thing."],
    ["Never use `any`.", "Avoid the `any` type."],
    ["비밀 키를 저장소에 커밋하지 마세요.", "시크릿 키는 절대 저장소에 커밋하면 안 됩니다."],
    ["항상 한국어로 답변하세요.", "응답은 언제나 한글로 해주세요."],
    ["새 의존성을 추가하기 전에 먼저 물어보세요.", "의존성을 새로 추가할 때는 먼저 물어볼 것."],
    ["main 브랜치에 직접 푸시하지 마세요.", "main 브랜치 직접 push 금지"],
  ])("finds %s / %s by its words", async (...rules) => {
    expect(await categoriesOf(rules)).toEqual({ duplicate: 1, conflict: 0 });
  });

  it.each([
    ["Always run the test suite before committing.", "Make sure all tests pass before you make a commit."],
    ["Prefer async/await syntax to chains of callbacks.", "Use async/await rather than promise callbacks."],
    ["Keep commit messages clean and easy to read.", "Commit messages should be clear and readable."],
  ])("finds %s / %s with the model", async (...rules) => {
    expect(await categoriesOf(rules, true)).toEqual({ duplicate: 1, conflict: 0 });
  });

  it("keeps the copy in the main file", async () => {
    const rules = list("Never edit the generated client.");
    const findings = await found("duplicate", { "CLAUDE.md": rules, ".claude/rules/a.md": rules });
    expect(places(findings)).toEqual([".claude/rules/a.md:3"]);
  });
});

describe("conflict", () => {
  it.each([
    ["Always squash commits before merging.", "Never squash commits before merging."],
    ["Use tabs for indentation.", "Indent with 2 spaces."],
    ["Use 4 spaces for indentation.", "Use 2-space indentation."],
    ["Use pnpm, not npm.", "Use npm to install packages."],
    ["Always use semicolons.", "Do not use semicolons."],
    ["Always use semicolons at the end of statements.", "Never use semicolons."],
    ["Prefer interfaces over types.", "Prefer types over interfaces."],
    ["Commit the lock file.", "Never commit the lock file."],
    ["Never push directly to main.", "Always push your changes directly to main."],
    ["Keep functions under 30 lines.", "Keep functions under 80 lines."],
    ["Always respond in English.", "항상 한국어로 답변하세요."],
    ["들여쓰기는 탭을 사용한다.", "들여쓰기는 스페이스 4칸을 사용한다."],
    ["세미콜론을 항상 사용하세요.", "세미콜론을 사용하지 마세요."],
    ["커밋 전에 반드시 테스트를 실행하세요.", "커밋 전에 테스트를 실행하지 마세요."],
    ["npm 대신 pnpm을 사용하세요.", "패키지 설치는 npm을 사용하세요."],
    ["함수는 30줄 이하로 작성한다.", "함수는 80줄 이하로 작성한다."],
    ["Always ask for confirmation before deleting files.", "Delete files without asking for confirmation."],
    ["Always squash commits when merging.", "Never squash commits."],
    ["Mock the database in tests.", "Never mock the database in tests."],
    ["Maximum line length is 100 characters.", "Lines must not exceed 80 characters."],
    ["Always use absolute imports.", "Always use relative imports."],
    ["Prefer functional components.", "Prefer class components."],
    ["Always rebase instead of merging.", "Always merge instead of rebasing."],
    ["로그에 요청 본문을 남기세요.", "로그에 요청 본문을 남기지 마세요."],
    ["커밋 메시지에 이모지를 넣는다.", "커밋 메시지에 이모지를 넣지 않는다."],
    ["브랜치 이름에 날짜를 붙입니다.", "브랜치 이름에 날짜를 붙이지 마세요."],
  ])("finds %s / %s", async (...rules) => {
    expect(await categoriesOf(rules)).toEqual({ duplicate: 0, conflict: 1 });
  });

  it("names both places", async () => {
    const [finding] = await found("conflict", {
      "CLAUDE.md": list("Use single quotes."),
      ".claude/rules/style.md": list("Be brief.", "Use double quotes."),
    });
    expect(places([finding!, ...finding!.related]).sort()).toEqual([".claude/rules/style.md:4", "CLAUDE.md:3"]);
  });

  it.each([
    ["old Mac line ends", "\r"],
    ["a space at the end of each line", " \n"],
  ])("reads rules and front matter with %s", async (_, lineEnd) => {
    const files = {
      "CLAUDE.md": list("Indent with 2 spaces.", "Indent with 4 spaces.").replaceAll("\n", lineEnd),
      ".claude/rules/go.md": '---\npaths: "**/*.go"\n---\nUse tabs for indentation.\n'.replaceAll("\n", lineEnd),
    };
    expect(places(await found("conflict", files))).toEqual(["CLAUDE.md:4"]);
  });

  it("lets sections and globs each have their own rule", async () => {
    const files = {
      "CLAUDE.md": "## Python\n- Use 4 spaces for indentation.\n## TypeScript\n- Use 2 spaces for indentation.\n",
      ".claude/rules/go.md": '---\npaths:\n  - "**/*.go"\n---\nUse tabs for indentation.\n',
    };
    expect(await found("conflict", files)).toEqual([]);
  });
});

it.each([
  ["Write tests for each new endpoint.", "Write docs for each new endpoint."],
  ["Run `npm test` before you commit.", "Run `npm run lint` before you commit."],
  ["Run the linter before you commit.", "Run the tests before you commit."],
  ["Run the migrations before the deploy.", "Run the migrations after the deploy."],
  ["Use tabs for indentation in Makefiles.", "Use 4 spaces for indentation in Python."],
  ["Never submit a PR with failing tests.", "Fix failing tests before submitting a PR."],
  ["Use mocks in unit tests.", "Do not use mocks in integration tests."],
  ["Write comments for public functions.", "Do not write obvious comments."],
  ["Use `az quota list` to discover correct names.", "Use `az quota list` to discover names not listed there."],
  ["Test coverage > 90% achieved", "100% test coverage achieved"],
  ["Use `Optional[type]` for parameters that can be None.", "Be explicit about optional parameters."],
  ["Run the tests.", "If only docs changed, do not run the tests."],
  ["커밋 전에 테스트를 실행하세요.", "커밋 전에 린트를 실행하세요."],
  ["단위 테스트에는 목을 사용하세요.", "통합 테스트에는 목을 사용하지 마세요."],
  ["Use absolute imports across packages.", "Use relative imports within a package."],
  ["Read files without asking.", "Ask before deleting files."],
  ["Prefer functional components.", "Use class components for error boundaries."],
])("leaves %s / %s alone", async (...rules) => {
  expect(await categoriesOf(rules, true)).toEqual({ duplicate: 0, conflict: 0 });
});

describe("enforceable", () => {
  it.each([
    ["Never use console.log in production code.", "no-console"],
    ["Do not use the `any` type.", "no-explicit-any"],
    ["Always run the tests before committing.", "pre-commit"],
    ["Never push directly to main.", "branch protection"],
    ["Keep test coverage above 80%.", "coverage threshold"],
    ["Use 2 spaces for indentation.", ".editorconfig"],
    ["Keep lines under 100 characters.", "max-len"],
    ["Use camelCase for variable names.", "naming-convention"],
    ["console.log를 사용하지 마세요.", "no-console"],
    ["any 타입 사용 금지", "no-explicit-any"],
    ["커밋 전에 반드시 테스트를 실행한다.", "pre-commit"],
    ["들여쓰기는 스페이스 2칸을 사용한다.", ".editorconfig"],
    ["Never use `any`.", "no-explicit-any"],
    ["Format code with Prettier.", "runs the formatter"],
    ["Prettier로 코드를 포맷하세요.", "runs the formatter"],
    ["Make sure the test suite passes before you commit.", "pre-commit"],
    ["Do not commit without running the tests.", "pre-commit"],
    ["Don't check credentials into git.", "gitleaks"],
  ])("names the tool for %s", async (rule, tool) => {
    const findings = await found("enforceable", { "CLAUDE.md": list(rule) });
    expect(findings.map(({ remedy }) => remedy)).toEqual([expect.stringContaining(tool)]);
  });

  it("leaves judgement, facts and what is enforced already", async () => {
    const rules = list(
      "Write readable code.",
      "Use `as any` in mocks to avoid a type conflict.",
      "Use console.log to debug the worker.",
      "Use `--no-verify` to skip the hooks.",
      "Never use `any`; this is enforced in CI.",
    );
    expect(await found("enforceable", { "CLAUDE.md": rules })).toEqual([]);
  });
});
