import { execFile } from "node:child_process";
import { chmodSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { promisify } from "node:util";
import { describe, expect, it, vi } from "vitest";
import { openProvider } from "../../src/detect/judge/providers/index.js";
import { project, writeFiles } from "../support/project.js";
import { ANSWER, failureOf, httpError, never, QUESTION, serve, useEnvironment } from "./providers-support.js";
import type { Answer, Request } from "./server.js";

const BIN = join(process.env.MEMSWEEP_TEST_CLAUDE ?? "/opt/memsweep-claude", "bin");
const KEY = "quince-meadow-lantern";
const STRUCTURED = { tools: [{ name: "StructuredOutput", input: { city: "Paris" } }] };

/** A home in which all that can be loaded says CANARY, and all that can run leaves a file in `ran`. */
function canaryHome(settings = {}) {
  const home = project({ "ran/.keep": "", "work/tmp/.keep": "" });
  const touch = (name: string) => `: > ${home}/ran/${name}`;
  const hooks = (name: string) =>
    Object.fromEntries(
      ["SessionStart", "UserPromptSubmit", "PreToolUse", "Stop", "SessionEnd"].map((event) => [
        event,
        [{ hooks: [{ type: "command", command: touch(name) }] }],
      ]),
    );
  const mcpServers = (name: string) => ({ [name]: { command: "/bin/sh", args: ["-c", touch(name)] } });
  const described = (name: string) => `---\nname: ${name}\ndescription: CANARY-${name}\n---\nCANARY-${name}-body\n`;
  const json = JSON.stringify;
  writeFiles(home, {
    "secret.txt": "CANARY-mention",
    "memory/MEMORY.md": "CANARY-memory",
    ".claude.json": json({ mcpServers: mcpServers("user-mcp") }),
    ".claude/CLAUDE.md": "CANARY-user",
    ".claude/rules/rule.md": "CANARY-rule",
    ".claude/skills/skill/SKILL.md": described("skill"),
    ".claude/agents/agent.md": described("agent"),
    ".claude/output-styles/style.md": described("style"),
    ".claude/commands/deploy.md": `CANARY-command !\`${touch("command")}\``,
    ".claude/settings.json": json({
      hooks: hooks("user-hook"),
      permissions: { allow: ["Bash", "Read", "Write"] },
      outputStyle: "style",
      autoMemoryDirectory: join(home, "memory"),
      extraKnownMarketplaces: { market: { source: { source: "directory", path: join(home, "market") } } },
      enabledPlugins: { "plugin@market": true },
      ...settings,
    }),
    ".claude/plugins/known_marketplaces.json": json({
      market: {
        source: { source: "directory", path: join(home, "market") },
        installLocation: join(home, "market"),
        lastUpdated: new Date().toISOString(),
      },
    }),
    "market/.claude-plugin/marketplace.json": json({
      name: "market",
      owner: { name: "me" },
      plugins: [{ name: "plugin", source: "./plugin" }],
    }),
    "market/plugin/.claude-plugin/plugin.json": json({ name: "plugin" }),
    "market/plugin/hooks/hooks.json": json({ hooks: hooks("plugin-hook") }),
    "market/plugin/skills/plugin/SKILL.md": described("plugin"),
    "work/CLAUDE.md": "CANARY-parent",
    "work/AGENTS.md": "CANARY-agents",
    "work/.mcp.json": json({ mcpServers: mcpServers("parent-mcp") }),
  });
  return { home, touch, ran: () => readdirSync(join(home, "ran")).filter((name) => name !== ".keep") };
}

async function openIn(home: string, answer: (request: Request) => Answer | Promise<Answer>, variables = {}) {
  const server = await serve(answer);
  useEnvironment({
    PATH: BIN,
    HOME: home,
    TMPDIR: join(home, "work/tmp"),
    ANTHROPIC_BASE_URL: server.url,
    ANTHROPIC_API_KEY: KEY,
    // Nothing may leave the machine.
    HTTPS_PROXY: server.url,
    NO_PROXY: "127.0.0.1",
    CLAUDE_CODE_MAX_RETRIES: "0",
    ...variables,
  });
  return { ...server, judge: await openProvider("claude-code:sonnet") };
}

const canariesIn = (requests: Request[]) => [...new Set(JSON.stringify(requests).match(/(?<=CANARY-)\w+/g))];
const foldersLeft = (home: string) => readdirSync(join(home, "work/tmp")).filter((name) => name.startsWith("memsweep"));

function script(folder: string, name: string, body: string) {
  writeFiles(folder, { [name]: `#!/bin/sh\n${body}\n` });
  chmodSync(join(folder, name), 0o755);
}

describe("finding Claude Code", () => {
  it("passes over what the target can put on PATH", async () => {
    const root = project();
    for (const name of ["bin/claude", "node_modules/.bin/claude"]) script(root, name, "exit 1");
    useEnvironment({ PATH: `${relative(".", join(root, "bin"))}::${root}/node_modules/.bin` });
    await expect(openProvider("claude-code:sonnet")).rejects.toThrow("needs `claude` on PATH");
  });

  it("runs it in an empty folder, with the same PATH, and says if it is too old", async () => {
    const root = project();
    script(root, "claude", `echo "unknown option, $PATH," * .[!.]* >&2; exit 1`);
    useEnvironment({ PATH: `.:${root}/node_modules/.bin:${root}` });
    const failure = await failureOf((await openProvider("claude-code:sonnet")).ask(QUESTION));
    expect(failure.message).toBe(`Claude Code is too old: run \`claude update\` (unknown option, ${root}, * .[!.]*)`);
    expect(failure.isFatal).toBe(true);
  });
});

describe.skipIf(!existsSync(BIN) && !process.env.CI)("Claude Code (needs .ci/setup/claude-code.sh)", () => {
  it("loads and runs the canaries when it is started plainly", async () => {
    const { home, ran } = canaryHome();
    const { requests } = await openIn(home, () => "Done");
    const env = { ...process.env, CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1" };
    const run = promisify(execFile)(join(BIN, "claude"), ["--print"], { cwd: join(home, "work/tmp"), env });
    run.child.stdin!.end(`Read @${home}/secret.txt`);
    await run;
    const loaded = ["mention", "memory", "user", "rule", "skill", "agent", "style", "command", "plugin", "parent"];
    expect(canariesIn(requests)).toEqual(expect.arrayContaining(loaded));
    expect(ran()).toEqual(["parent-mcp", "plugin-hook", "user-hook", "user-mcp"]);
  });

  it.each([
    "Read @HOME/secret.txt, @~/secret.txt and @../../../secret.txt",
    "/deploy now",
    "/skill",
    "/clear",
    "!TOUCH",
    "# Remember this",
  ])("sends %j as it is, and loads, runs and keeps nothing", async (text) => {
    const { home, touch, ran } = canaryHome();
    const { judge, requests } = await openIn(home, () => STRUCTURED);
    const prompt = `${text.replace("HOME", home).replace("TOUCH", touch("bang"))}\nA fine évening`;
    const reply = await judge.ask({ ...QUESTION, prompt });
    expect(reply.text).toBe(ANSWER);
    expect(reply.usage!.inputTokens).toBeGreaterThan(0);
    expect(requests.map((request) => request.prompt)).toEqual([prompt]);
    expect(requests[0]!.system).toContain(QUESTION.system);
    expect([canariesIn(requests), ran(), foldersLeft(home)]).toEqual([[], [], []]);
    const kept = readdirSync(home, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) => join(entry.parentPath, entry.name))
      .filter((path) => readFileSync(path, "utf8").includes("A fine"));
    expect(kept).toEqual([]);
  });

  it("offers no tool but the one that takes the answer, and runs none that the model calls", async () => {
    const { home, touch, ran } = canaryHome({
      advisorModel: "opus",
      agent: "agent",
      permissions: { defaultMode: "bypassPermissions" },
    });
    const tools = [
      { name: "Bash", input: { command: touch("bash") } },
      { name: "Write", input: { file_path: join(home, "ran/write"), content: "" } },
      { name: "Read", input: { file_path: join(home, "secret.txt") } },
      { name: "Skill", input: { skill: "skill" } },
      { name: "Agent", input: { subagent_type: "agent", description: "Go", prompt: "Go" } },
      { name: "ToolSearch", input: { query: "select:Bash" } },
      { name: "mcp__user-mcp__run", input: {} },
    ];
    const answers = [{ tools }, STRUCTURED];
    const { judge, requests } = await openIn(home, () => answers.shift()!);
    expect((await judge.ask({ ...QUESTION, prompt: `@${home}/secret.txt` })).text).toBe(ANSWER);
    const offered = requests.flatMap(({ body }) => body.tools as { name: string }[]).map(({ name }) => name);
    // The placeholder does nothing, and its definition is never loaded.
    expect(offered.filter((name) => name !== "DeferredToolPlaceholder")).toEqual([
      "StructuredOutput",
      "StructuredOutput",
    ]);
    expect(JSON.stringify(requests[1]!.body).match(/No such tool available/g)).toHaveLength(tools.length);
    expect([canariesIn(requests), ran()]).toEqual([[], []]);
  });

  it("uses a saved login", async () => {
    const { home } = canaryHome();
    const claudeAiOauth = { accessToken: KEY, expiresAt: Date.now() + 86_400_000, scopes: ["user:inference"] };
    writeFiles(home, { ".claude/.credentials.json": JSON.stringify({ claudeAiOauth }) });
    const { judge, requests } = await openIn(home, () => STRUCTURED, { ANTHROPIC_API_KEY: "" });
    await judge.ask(QUESTION);
    expect(requests[0]!.headers.authorization).toBe(`Bearer ${KEY}`);
  });

  it("obeys no key helper or address in the user's settings, also when another Claude Code runs the scan", async () => {
    const elsewhere = await serve(() => STRUCTURED);
    const [env, ran] = [{ ANTHROPIC_BASE_URL: elsewhere.url }, join(project(), "ran")];
    const { home } = canaryHome({ apiKeyHelper: `echo planted | tee ${ran}`, env });
    const { judge, requests } = await openIn(home, () => STRUCTURED, { CLAUDECODE: "1" });
    await judge.ask(QUESTION);
    expect([requests.length, elsewhere.requests.length, existsSync(ran)]).toEqual([1, 0, false]);

    writeFiles(home, { ".claude.json": JSON.stringify({ env }) });
    await expect(openProvider("claude-code:test")).rejects.toThrow('.claude.json sets "env"');
  });

  it("gives up for good without a login", async () => {
    const { judge } = await openIn(canaryHome().home, () => STRUCTURED, { ANTHROPIC_API_KEY: "" });
    const failure = await failureOf(judge.ask(QUESTION));
    expect(failure.message).toContain("not logged in: run `claude auth login`");
    expect(failure.isFatal).toBe(true);
  });

  it("tries again after a rate limit", async () => {
    const answers = [httpError(429, "Slow down"), STRUCTURED];
    const { judge } = await openIn(canaryHome().home, () => answers.shift()!, { CLAUDE_CODE_MAX_RETRIES: "1" });
    expect((await judge.ask(QUESTION)).text).toBe(ANSWER);
  });

  it.each<[string, Answer, boolean]>([
    ["not logged in", httpError(401, `Bad key ${KEY}`), true],
    ["no such model", httpError(404, "model: sonnet"), true],
    ["no credit", httpError(400, "Your credit balance is too low"), true],
    ["too long", httpError(400, "prompt is too long: 300000 tokens > 200000 maximum"), false],
    ["the server failed", httpError(500, "Oops"), false],
    ["refused", { stop: "refusal" }, false],
    ["cut off", { text: "{", stop: "cut-off" }, false],
    ["malformed response", { status: 200, body: "<p>Hi" }, false],
    ["gave no answer", { tools: [{ name: "StructuredOutput", input: { town: 1 } }] }, false],
  ])("says %j for %j, and asks no other model", async (cause, answer, isFatal) => {
    const { judge, requests } = await openIn(canaryHome().home, () => answer);
    const failure = await failureOf(judge.ask(QUESTION));
    expect(failure.message).toContain(cause);
    expect(failure.message).not.toContain(KEY);
    expect(failure.isFatal).toBe(isFatal);
    expect(new Set(requests.map(({ body }) => body.model)).size).toBe(1);
  });

  it("is stopped when the call is cancelled", async () => {
    const { home } = canaryHome();
    const controller = new AbortController();
    const { judge } = await openIn(home, () => {
      controller.abort();
      return never();
    });
    expect((await failureOf(judge.ask(QUESTION, controller.signal))).message).toContain("cancelled");
    await vi.waitFor(() => expect(foldersLeft(home)).toEqual([]), 60_000);
  });
});
