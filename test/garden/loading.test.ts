import { describe, expect, it } from "vitest";
import { found, list, places } from "./support.js";

const RULE = list("Always run the tests before you commit.");
const twice = (first: string, second: string) => ({ [first]: RULE, [second]: RULE });

describe("loading together", () => {
  it.each([
    ["CLAUDE.md", ".claude/rules/test.md"],
    ["CLAUDE.md", "CLAUDE.local.md"],
    ["CLAUDE.md", "MEMORY.md"],
    ["CLAUDE.md", "packages/web/CLAUDE.md"],
    ["CLAUDE.md", ".claude/skills/ship/SKILL.md"],
    ["AGENTS.md", ".cursor/rules/test.mdc"],
  ])("compares %s with %s", async (first, second) => {
    expect(await found("duplicate", twice(first, second))).toHaveLength(1);
  });

  it.each([
    ["one/CLAUDE.md", "two/CLAUDE.md"],
    ["one/.claude/rules/a.md", "two/.claude/rules/a.md"],
    ["CLAUDE.md", "AGENTS.md"],
    ["AGENTS.md", "AGENT.md"],
    ["AGENTS.md", "AGENTS.override.md"],
    ["AGENTS.md", ".github/copilot-instructions.md"],
    ["CLAUDE.md", "GEMINI.md"],
    ["CLAUDE.md", ".cursorrules"],
    [".claude/skills/a/SKILL.md", ".claude/skills/b/SKILL.md"],
    [".claude/projects/one/memory/MEMORY.md", ".claude/projects/two/memory/MEMORY.md"],
  ])("keeps %s apart from %s", async (first, second) => {
    expect(await found("duplicate", twice(first, second))).toEqual([]);
  });

  it("stops at a repository's top", async () => {
    expect(await found("duplicate", { ...twice("CLAUDE.md", "app/CLAUDE.md"), "app/.git/HEAD": "" })).toEqual([]);
  });

  it("follows an import, but not a mention", async () => {
    const files = { "AGENTS.md": RULE, "docs/guide.md": RULE };
    expect(await found("duplicate", { ...files, "CLAUDE.md": `${RULE}\n@AGENTS.md\n` })).toHaveLength(1);
    expect(await found("duplicate", { ...files, "CLAUDE.md": `${RULE}\nRead docs/guide.md.\n` })).toEqual([]);
  });

  it("finds a repeat among thousands of rules that share its words", async () => {
    const rules = Array.from({ length: 3000 }, (_, at) => `Always restart service \`s${at}\` after a deploy.`);
    expect(places(await found("duplicate", { "CLAUDE.md": list(...rules, rules[2500]!) }))).toEqual(["CLAUDE.md:3003"]);
  });
});

describe("bloat", () => {
  const section = (title: string, lines: number, text = "Module holds a part of the service") =>
    `## ${title}\n\n${Array.from({ length: lines }, (_, at) => `- ${text} ${at}\n`).join("")}\n`;
  const LONG = section("Style", 20) + section("API reference", 180) + section("Layout", 30);

  it("gives the cost and the sections to move", async () => {
    const [finding, ...others] = await found("bloat", { "CLAUDE.md": LONG });
    expect(others).toEqual([]);
    expect(finding!.summary).toMatch(/233 lines, about 2,\d{3} tokens/);
    expect(finding!.remedy).toContain('"API reference" (181 lines');
    expect(places(finding!.related)).toEqual(["CLAUDE.md:24"]);
  });

  it("counts Korean at its higher cost", async () => {
    const text = section("구조", 140, "이 모듈은 결제 서비스의 주문 처리와 정산 내역 조회를 함께 담당하는 부분입니다");
    expect((await found("bloat", { "CLAUDE.md": text }))[0]!.summary).toMatch(/141 lines, about 5,\d{3} tokens/);
  });

  it("adds up imports, but not another agent's copy", async () => {
    const half = section("Layout", 110);
    expect(await found("bloat", { "CLAUDE.md": `${half}@docs/more.md\n`, "docs/more.md": half })).toHaveLength(1);
    expect(await found("bloat", { "CLAUDE.md": half, "AGENTS.md": half })).toEqual([]);
  });

  it("leaves what loads on demand", async () => {
    const files = {
      ".claude/skills/a/SKILL.md": LONG,
      ".claude/rules/api.md": `---\npaths: ["src/**"]\n---\n${LONG}`,
      ".cursor/rules/api.mdc": `---\nglobs:\nalwaysApply: false\n---\n${LONG}`,
      "memory/2024-01-01.md": LONG,
    };
    expect(await found("bloat", files)).toEqual([]);
  });
});
