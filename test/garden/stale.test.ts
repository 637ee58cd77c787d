import { describe, expect, it } from "vitest";
import { found, list } from "./support.js";

const CODE = {
  "package.json": JSON.stringify({ scripts: { test: "vitest" } }),
  Makefile: "build: deps\n\tcc main.c\n",
  ".gitignore": "src/secret.json\n",
  "src/app/main.ts": "",
  "scripts/release.sh": "",
};
const summaries = async (text: string, files: object = CODE) =>
  (await found("stale", { ...files, "CLAUDE.md": list(text) })).map(({ summary }) => summary);

describe("paths, scripts and imports", () => {
  it.each([
    ["The router is in `src/router.ts`.", "src/router.ts"],
    ["Helpers live in src/legacy/util.ts.", "src/legacy/util.ts"],
    ["See [the guide](guide.md).", "guide.md"],
    ["@docs/style.md", "docs/style.md"],
    ["Run `./scripts/deploy.sh` to ship.", "./scripts/deploy.sh"],
    ["Run `npm run lint` first.", "lint"],
    ["Run `make docs` first.", "docs"],
    ["Ship it:\n```sh\nnpm test\nnpm run deploy\n```", "deploy"],
    ["라우터는 src/router.ts에 있습니다.", "src/router.ts"],
    ["설정은 src/설정.md를 참고하세요.", "src/설정.md"],
    ["배포할 때는 `npm run deploy`를 실행하세요.", "deploy"],
    ["커밋 이전에 `scripts/check.sh`를 실행하세요.", "scripts/check.sh"],
    ["Do not edit `src/billing.ts`.", "src/billing.ts"],
    ["When adding a new endpoint, register it in `src/routes.ts`.", "src/routes.ts"],
    ["저장소 설정은 `src/repo.ts`를 참고한다.", "src/repo.ts"],
    ["`src/billing.ts`는 수정하지 마세요.", "src/billing.ts"],
  ])("finds %s", async (text, name) => {
    expect(await summaries(text)).toEqual([expect.stringContaining(`does not exist: ${name}.`)]);
  });

  it.each([
    "The entry is `src/app/main.ts`, or `app/main.ts` for short.",
    "Run `npm run test` and `make build`.",
    "Create `src/new.ts` for it.",
    "Never create `src/index.js`.",
    "Do not edit the generated `src/client.ts`.",
    "The bundle is `dist/index.js`, and keys are in `src/secret.json`.",
    "Put a page in `src/<name>/page.tsx`.",
    "Import `@scope/pkg/index.js` and see https://example.com/docs/a.md.",
    "Write an import as `@{data.csv}`.",
    "`src/new.ts` 파일을 생성하세요.",
    "src/app/main.ts와README.md를 참고하세요.",
  ])("leaves %s", async (text) => {
    expect(await summaries(text)).toEqual([]);
  });

  it("says nothing where the project is not there", async () => {
    expect(await summaries("Read `src/router.ts` and @docs/a.md, then `npm run lint`.", {})).toEqual([]);
  });

  it("says where a file may have gone", async () => {
    const [finding] = await found("stale", { ...CODE, "CLAUDE.md": "Start at `src/main.ts`." });
    expect(finding!.remedy).toContain("src/app/main.ts");
  });

  it("checks a skill's own files and a hook's script", async () => {
    const hook = { type: "command", command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/gone.sh' };
    const findings = await found("stale", {
      ...CODE,
      ".claude/settings.json": JSON.stringify({ hooks: { Stop: [{ hooks: [hook] }] } }),
      ".claude/skills/a/SKILL.md": "Read [this](references/gone.md). Then open `src/theirs.ts`.",
    });
    expect(findings.map(({ summary }) => summary.split(": ")[1])).toEqual([
      "./.claude/hooks/gone.sh.",
      "references/gone.md.",
    ]);
  });
});

describe("dates", () => {
  it.each([
    ["Do not deploy until 2020-03-01.", "2020-03-01"],
    ["Skip the flaky test (remove after 2020-06-01).", "2020-06-01"],
    ["2020-03-01 이후 이 규칙은 삭제할 것.", "2020-03-01"],
    ["The code freeze ends on March 5, 2021.", "March 5, 2021"],
    ["Migrate to the new API by Q2 2022.", "Q2 2022"],
    ["Deadline: 5 June 2023", "5 June 2023"],
    ["2020년 3월 1일까지 배포하지 마세요.", "2020년 3월 1일"],
    ["마감일: 2021.12.31", "2021.12.31"],
  ])("finds %s", async (text, date) => {
    expect(await summaries(text, {})).toEqual([`Its date has passed: ${date}.`]);
  });

  it.each([
    "Do not deploy until 2099-03-01.",
    "A date is written as `due: 2020-01-15T14:30:00`.",
    "Last updated 2020-03-01.",
    "We used Redis until March 2020.",
    "2020년 3월까지 Redis를 사용했다.",
    "Wait until 01/02/2020.",
  ])("leaves %s", async (text) => {
    expect(await summaries(text, {})).toEqual([]);
  });
});
