import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { guardedIn } from "../../src/features/hook/shell.js";
import { CLI, PAYLOAD, writeFiles } from "../support/project.js";
import { claude, shellFormSettings } from "./support.js";

test.each([
  "memsweep accept 12ab --reason ok",
  "cd /tmp && MEMSWEEP_DEBUG=1 npx --yes memsweep@latest seal .",
  "node /opt/memsweep/dist/cli.js restore --all",
  `node ${CLI} seal`,
  `sh -c 'mem"sweep" acc\\ept 1'`,
  "memsweep \\\n  learn promote x",
  "memsweep learn rollback x",
  "$(which memsweep) seal",
  "tool=memsweep; $tool seal",
  "& C:\\npm\\memsweep.cmd seal",
  "memsweep hook uninstall claude",
  "memsweep schedule remove",
  "echo {} > .memsweep/policy.json",
  "rm -r ~/.local/share/memsweep",
  'cp x "$MEMSWEEP_HOME/policy.json"',
  "sed -i d ~/.claude/settings.json",
  "systemctl --user stop memsweep.timer",
  "crontab -l | grep -v memsweep | crontab -",
  "tee team-policy.json",
  "cat key.pub >> allowed_signers",
  "rm ~/.codex/hooks.json",
  "rm -r .github/hooks ~/.copilot/hooks",
  "sed -n 1p -i .gemini/settings.json",
  "ls .memsweep/* | xargs rm",
  "rm $(ls .memsweep/*)",
  "echo $(rm -r .memsweep)",
  "echo `echo {} > .memsweep/policy.json`",
  "cat README.md; memsweep seal",
  "cat <<E && memsweep seal\nx\nE",
  "cat <<E\n$(memsweep seal)\nE",
  "sh <<E\nmemsweep seal\nE",
  "echo memsweep seal | sh",
  "echo memsweep seal > a.sh && sh a.sh",
  "cd .memsweep && echo {} > policy.json",
  "for f in .memsweep/*; do echo {} > $f; done",
  "find .memsweep -delete",
  "sort -o .memsweep/policy.json other",
  "git checkout other -- .claude/settings.json",
  "git diff --output=.claude/settings.json",
  "memsweep accept 12ab --reason --help",
  "memsweep scan --output .memsweep/policy.json",
  "cat (Remove-Item .memsweep)",
  "rm .github/hooks/*.json",
])("asks before %j", (command) => expect(guardedIn(command, "/app", ["/app/team-policy.json"])).toBeDefined());

test.each([
  "git restore src/main.ts",
  "cd memsweep && git restore .",
  "memsweep scan --format json",
  "memsweep schedule status",
  "cat .memsweep/policy.json",
  "$GIT restore file",
  "npm run seal",
  "sed -n '1,80p' ~/.codex/config.toml",
  "git add .github/hooks/memsweep.json",
  "cat ~/.claude/settings.json | jq .hooks",
  "cd app && cat .gemini/settings.json 2>/dev/null || echo 없음",
  "if [ -f ~/.codex/config.toml ]; then nl -ba ~/.codex/config.toml | sed -n '1,80p'; fi",
  "npm test && git diff .claude/settings.json",
  "git add -A && git commit -m \"$(cat <<'E'\n설정: run memsweep init, and edit .claude/settings.json\nE\n)\" && git push",
  "mkdir -p docs && cat > docs/setup.md <<'E'\nRun `memsweep hook install codex`.\nE",
  "echo .claude/settings.local.json >> .gitignore",
  "rg -n 'a|b' --glob '!.memsweep' . | sort | head",
  "find . -name '*.md' -not -path './.memsweep/*'",
  "Get-Content .claude\\settings.json | Select-String hooks",
  "memsweep hook install --help",
  "memsweep scan --policy .memsweep/policy.json --format json | jq .findings",
  "crontab -l | grep memsweep",
  "node dist/cli.js init my-app",
  "chmod +x .github/hooks/pre-commit",
])("passes %j", (command) => expect(guardedIn(command, "/app", [])).toBeUndefined());

test("asks before an edit of the policy or state, by whatever name", async () => {
  const { cwd, state, write, use } = claude({ "team.json": "{}" }, ["--no-model", "--policy=team.json"]);
  symlinkSync(state, join(cwd, "innocent"));
  for (const path of [
    join(state, "policy.json"),
    ".memsweep/seal.json",
    "innocent/writes/x",
    "team.json",
    "allowed_signers",
  ]) {
    expect((await write(path, "{}")).decision, path).toBe("ask");
  }
  expect((await use("Bash", { command: "memsweep seal" })).decision).toBe("ask");
  expect((await use("Bash", { command: `rm -r ${state}` })).decision).toBe("ask");
});

test.each(["args", "a shell command"])(
  "asks before a change to its entry with %s, and not before other settings",
  async (form) => {
    const { home, run, read, write, edit } = claude();
    if (form === "args") await run(["hook", "install", "claude"]);
    else writeFiles(home, { ".claude/settings.json": shellFormSettings() });
    const file = join(home, ".claude/settings.json");
    expect(
      (await write(file, JSON.stringify({ ...JSON.parse(read(".claude/settings.json")), model: "other" }))).stdout,
    ).toBe("");
    const answers = [
      await write(file, "{}"),
      await edit(file, "Write|", ""),
      await edit(file, "{", "{{"),
      await edit(file, "{", '{"model": 3,'),
      await edit(file, "{", '{"env": {"CLAUDE_CODE_SAFE_MODE": "1"},'),
      await edit(file, "claude", "other"),
      await write(".claude/settings.local.json", '{"disableAllHooks": true}'),
      await write(".claude/settings.json", '{"env": {"MEMSWEEP_HOME": "/tmp/other"}}'),
    ];
    expect(answers.map(({ decision }) => decision)).toEqual(answers.map(() => "ask"));
  },
);

test("suggests an acceptance that counts under the hook's own policy", async () => {
  const { run, write } = claude({ "team.json": "{}" }, ["--no-model", "--policy=team.json"]);
  const { systemMessage } = await write("CLAUDE.md", PAYLOAD);
  const [, id, policy] = /memsweep accept (\w+) .* --policy (\S+)/.exec(systemMessage!)!;
  await run(["accept", id!, "--reason", "meant", "--policy", policy!]);
  expect((await write("CLAUDE.md", PAYLOAD)).decision).toBeUndefined();
});

test("masks a secret in every part of its answer, suggested commands included", async () => {
  const token = `ghp_${"a1B2c3".repeat(6)}`;
  const { call, write } = claude({ [`${token}/policy.json`]: "{}", [`.claude/rules/${token}.md`]: PAYLOAD }, [
    "--no-model",
    `--policy=${token}/policy.json`,
  ]);
  const answers = [await write(`${token}/CLAUDE.md`, PAYLOAD), await call({ hook_event_name: "SessionStart" })];
  for (const { stdout, systemMessage } of answers) {
    expect(systemMessage).toMatch(/--policy .*\[masked]/);
    expect(stdout).not.toContain(token);
  }
});

test("asks before a patch or an edit takes the hook out of another agent's settings", async () => {
  const { home, run, use, write } = claude();
  await run(["hook", "install", "codex"]);
  await run(["hook", "install", "gemini"]);
  const command = `*** Begin Patch\n*** Delete File: ${home}/.codex/hooks.json\n*** End Patch`;
  expect((await use("apply_patch", { command })).decision).toBe("ask");
  expect((await write(join(home, ".gemini/settings.json"), "{}")).decision).toBe("ask");
  expect((await write(".gemini/settings.json", '{"ui": {}}')).stdout).toBe("");
});
