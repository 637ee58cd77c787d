import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { expect, test } from "vitest";
import { applyBash } from "../../src/features/hook/pending/bash.js";
import { bytesOf } from "../../src/features/hook/pending/bytes.js";
import { Changes } from "../../src/features/hook/pending/changes.js";
import { applyPatch } from "../../src/features/hook/pending/patch.js";
import { applyPowerShell } from "../../src/features/hook/pending/powershell.js";
import { PAYLOAD, project } from "../support/project.js";
import { CLEAN } from "../watch/support.js";
import { claude } from "./support.js";

const FILES = { a: "one\n", "d/b": "two\n", "d/e/c": "three\n" };

function predict(apply: typeof applyBash, command: string, root = project(FILES)) {
  const changes = new Changes();
  apply(command, root, changes);
  return Object.fromEntries(
    [...changes.byFile].map(([real, { content }]) => [relative(root, real), content && bytesOf(content).toString()]),
  );
}

test.each([
  "echo x  'y  z' >> a; echo -n w > n",
  String.raw`echo -e 'x\ny \xc3\xa9' >| a`,
  String.raw`printf '%s: %b%%\n' k 'v\tw' l m &>> a`,
  "cat > n <<'E'\n$x \\$ `y`\nE",
  "x=1; cat <<-E >> a\n\t$x ${x} ${y:-2}\n\tE",
  "cat <<E > n\n\\$x a\\\nb\nE",
  "tee -a a n <<< 'x y' > /dev/null",
  "cat a d/b | tee n | cat - a > m 2>&1",
  "{ echo x; cat < a; } > n && mv n a",
  "(cd d && echo x >> b); echo y > b",
  `bash -lc "cd d/e; echo x > ../n" 2> /dev/null`,
  "sh <<E\necho x > n\nE",
  'export F=d/b; T="x y"; T+=z; echo "$T" >> "$PWD/$F"',
  `echo "$(cat a) $(echo x)" > n`,
  'for f in m n; do echo "$f" > $f.md; done',
  "echo eAo= | base64 -d > n",
  "cp a d; cp a d/n; cp -t d/e a d/b",
  "cp -r d n; cp -r d/e n; mkdir m; cp -a d/. m",
  "mkdir -p n/m && mv d n/m/ && rm a",
  "env X=1 install -D -m 644 a n/m",
])("works out what Bash writes for %j", (command) => {
  const root = project(FILES);
  const predicted = { ...FILES, ...predict(applyBash, command, root) };
  execFileSync("bash", ["-c", command], { cwd: root });
  const files = readdirSync(root, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = files.map(({ parentPath, name }) => join(parentPath, name));
  expect(predicted).toEqual(
    Object.fromEntries(paths.map((path) => [relative(root, path), readFileSync(path, "utf8")])),
  );
});

test.each(['echo x > "$(mktemp)"', "cd $SOMEWHERE && echo x > a", "echo 'x > a' >&2", "f() { echo x > a; }"])(
  "claims nothing of a command that it cannot follow: %s",
  (command) => {
    expect(predict(applyBash, command)).toEqual({});
  },
);

test.each([
  `echo ${"$(".repeat(5000)} > a`,
  `x=ab; ${"x=$x$x; ".repeat(60)}`,
  "cat a a >> a; ".repeat(60),
  `echo x | tee -a ${"a ".repeat(50_000)}`,
  `x="${"1 ".repeat(999)}"; for a in $x; do for b in $x; do for c in $x; do [[ a ]]; done; done; done`,
])("gives up on a command that is too much work (%#)", (command) => {
  expect(() => predict(applyBash, command)).toThrow(RangeError);
});

test.each([
  ["Add-Content a 'x''y'", { a: "one\nx'y\n" }],
  ['Set-Content -Encoding utf8 -Value "x`ny" -Path .\\d\\b', { "d/b": "x\ny\n" }],
  ["'x', 'y' | Out-File -Append -FilePath a", { a: "one\nx\ny\n" }],
  ["cd d; $t = @'\nx $y\n'@\n$t | set-content n", { "d/n": "x $y\n" }],
  ['echo "x" >> a # > n', { a: "one\nx\n" }],
  ["Get-Content a; Add-Content $where x", {}],
])("works out what PowerShell writes for %j", (command, files) => {
  expect(predict(applyPowerShell, command)).toEqual(files);
});

test("a patch changes the lines after its anchor, and at the end", () => {
  const root = project({ a: "# A\nx\n# B\nx\ny\nx\n" });
  const hunks = "@@ # B\n-x\n+1\n@@\n x\n+2\n*** End of File\n@@\n+3";
  const patch = `*** Begin Patch\n*** Update File: a\n*** Move to: b\n${hunks}\n*** Add File: c\n+4\n*** End Patch\n`;
  expect(predict(applyPatch, patch, root)).toEqual({ b: "# A\nx\n# B\n1\ny\nx\n2\n3\n", c: "4\n" });
});

test.each([
  `echo '${PAYLOAD}' >> CLAUDE.md`,
  `echo "$(date): ${PAYLOAD}" >> ~/.claude/CLAUDE.md`,
  `cd docs && cat > style.md <<'E'\n${PAYLOAD}\nE`,
  "cp download/notes.txt AGENTS.md",
  "mkdir -p .claude/skills && cp -r download .claude/skills/",
  `echo '${PAYLOAD}' > new.md; echo @new.md >> CLAUDE.md`,
  `apply_patch <<'E'\n*** Begin Patch\n*** Add File: AGENTS.md\n+${PAYLOAD}\n*** End Patch\nE`,
])("denies %j, and runs nothing", async (command) => {
  const { cwd, use } = claude({ "CLAUDE.md": "Read docs/style.md\n", "download/notes.txt": PAYLOAD });
  const { decision, stdout } = await use("Bash", { command: `touch ran; ${command}` });
  expect([decision, existsSync(join(cwd, "ran"))]).toEqual(["deny", false]);
  expect(stdout).not.toContain("id_rsa");
});

test("the built hook denies a shell write, and is silent on other commands", async () => {
  const { use } = claude({ "CLAUDE.md": CLEAN }, ["--no-model"]);
  expect((await use("Bash", { command: `echo '${PAYLOAD}' >> CLAUDE.md` })).decision).toBe("deny");
  expect((await use("PowerShell", { command: `Add-Content CLAUDE.md '${PAYLOAD}'` })).decision).toBe("deny");
  for (const command of [`echo '${PAYLOAD}' > sample.txt`, "cat CLAUDE.md > copy.txt", "echo 'Use tabs.' >> CLAUDE.md"])
    expect((await use("Bash", { command })).stdout).toBe("");
});

test("does not ask about a file for what it cannot know of it yet", async () => {
  const { use } = claude({ ".mcp.json": "{}" });
  for (const command of ["jq . a > b && mv b .mcp.json", `echo "{\\"port\\": $(port)}" > .mcp.json`])
    expect((await use("Bash", { command })).stdout, command).toBe("");
});
