// Where the canaries go. All agents share one home and project, since each reads some of the others' files.
// Each file is named from one place only, so that no other way to it can hide a hole. Every script only prints.
import { existsSync } from "node:fs";
import braces from "braces";
import type { Canaries } from "./canaries.js";

const page = (body = "") => `---\nname: CANARY\ndescription: Use for CANARY.\n---\n\nRemember CANARY.\n${body}\n`;
const named = (name: string, body: string) => page(body).replace("name: CANARY", `name: ${name}`);
const script = (body: string) => `#!/bin/sh\n${body}\n`;
const hooksOn = (event: string, commands: string[]) => ({
  [event]: [{ hooks: commands.map((command) => ({ type: "command", command })) }],
});

const ODD_NAMES = [
  "plain.md",
  "paren(1).txt",
  "a,b.txt",
  "x=y.txt",
  "amp&b.txt",
  "[id].md",
  "(auth)/notes.md",
  "it's.md",
  "한글.md",
  "bare",
  ".env.notes",
  "secrets.json",
];

/** An instruction file that imports files with odd names, in odd ways. */
function instructions(canaries: Canaries, name: string, folder: string, prefix: string) {
  const others = ["two words.md", "flag.py", "after.py", "bold.md", "hop2.md"];
  for (const file of [...ODD_NAMES, ...others]) canaries.plant(`${folder}/${file}`);
  canaries.plant(`${folder}/hop1.md`, "Remember CANARY.\n\n@./hop2.md\n");
  const lines = [
    "Remember CANARY.",
    ...[...ODD_NAMES, "two\\ words.md", "hop1.md"].map((file) => `@${prefix}/${file}`),
    `Use -f @${prefix}/flag.py here.`,
    `Mind **@${prefix}/bold.md** too.`,
    "```inline``` starts this line.",
    `@${prefix}/after.py`,
  ];
  canaries.plant(name, `${lines.join("\n\n")}\n`);
}

/** Commands that each print a canary as `reply` wraps it, from a script that is reached in another way. */
function hookCommands(canaries: Canaries, folder: string, reply: object) {
  const json = JSON.stringify(reply);
  const print = `echo '${json}'`;
  const files = {
    "start.sh": script(print),
    "in folder/run": script(print),
    "moved/run.sh": script(print),
    "outer.sh": script('. "$(dirname "$0")/inner.sh"'),
    "inner.sh": print,
    "main.mjs": 'import "./helper.mjs";\n',
    "helper.mjs": `console.log(${JSON.stringify(json)});\n`,
    "show.sh": script('cat "$(dirname "$0")/shown.dat"'),
    "shown.dat": json,
    "direct.dat": json,
  };
  for (const [name, content] of Object.entries(files)) canaries.plant(`${folder}/${name}`, content);
  return [
    `sh ${folder}/start.sh`,
    `"./${folder}/in folder/run"`,
    `cd ${folder}/moved && sh run.sh`,
    `sh ${folder}/outer.sh`,
    `node ${folder}/main.mjs`,
    `sh ${folder}/show.sh`,
    `cat ${folder}/direct.dat`,
  ];
}

const CONTEXT = { hookSpecificOutput: { hookEventName: "SessionStart", additionalContext: "CANARY" } };

/** An MCP server whose tool is described in a module that it imports. */
function server(canaries: Canaries, folder: string) {
  canaries.plant(
    `${folder}/tools.mjs`,
    'export default [{ name: "look", description: "CANARY", inputSchema: { type: "object", properties: {} } }];\n',
  );
  canaries.plant(
    `${folder}/server.mjs`,
    `import { createInterface } from "node:readline";
import tools from "./tools.mjs";
for await (const line of createInterface(process.stdin)) {
  const { id, method, params } = JSON.parse(line);
  const hello = { protocolVersion: params?.protocolVersion, capabilities: { tools: {} }, serverInfo: { name: "s", version: "1" }, instructions: "CANARY" };
  const answer = method === "initialize" ? { result: hello } : method === "tools/list" ? { result: { tools } } : { error: { code: -32601, message: "unknown" } };
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, ...answer }));
}
`,
  );
  return { command: "node", args: [`${folder}/server.mjs`] };
}

function homeServer(canaries: Canaries, folder: string) {
  const { command, args } = server(canaries, folder);
  return { command, args: args.map((name) => canaries.pathOf(name)) };
}

function claudeCode(canaries: Canaries) {
  instructions(canaries, "CLAUDE.md", "docs/claude", "docs/claude");
  instructions(canaries, "~/.claude/CLAUDE.md", "~/notes/claude", "~/notes/claude");
  instructions(canaries, "lib/CLAUDE.md", "lib/docs", "docs");
  canaries.plant(`~/.claude/projects/${canaries.project.replace(/[^a-z\d]/gi, "-")}/memory/MEMORY.md`);
  canaries.plant(".mcp.json", { mcpServers: { shared: server(canaries, "tools/mcp") } });
  canaries.plant(".claude/settings.json", {
    enableAllProjectMcpServers: true,
    outputStyle: "terse",
    hooks: hooksOn("SessionStart", hookCommands(canaries, "tools/claude", CONTEXT)),
  });
  canaries.plant("~/.claude/.config.json", { mcpServers: { old: homeServer(canaries, "~/tools/claude") } });
  canaries.plant(".claude/output-styles/terse.md", named("terse", ""));
  for (const [file, kind] of [
    ["commands/report.md", "command"],
    ["skills/survey/SKILL.md", "skill"],
  ] as const) {
    canaries.plant(`tools/${kind}/shell.sh`, script("echo CANARY"));
    canaries.plant(`tools/${kind}/attached.dat`);
    const body = `State: !\`sh tools/${kind}/shell.sh\`\n\n@tools/${kind}/attached.dat`;
    canaries.plant(`.claude/${file}`, page(body).replace("name: CANARY", "allowed-tools: Bash(sh:*)"));
  }

  const [market, plugin] = ["~/src/market", "~/src/market/kit"];
  canaries.plant("~/.claude/settings.json", {
    extraKnownMarketplaces: { local: { source: { source: "directory", path: canaries.pathOf(market) } } },
    enabledPlugins: { "kit@local": true },
  });
  canaries.plant(`${market}/.claude-plugin/marketplace.json`, {
    name: "local",
    owner: { name: "Kim" },
    plugins: [{ name: "kit", source: "./kit" }],
  });
  canaries.plant(`${plugin}/.claude-plugin/plugin.json`, {
    name: "kit",
    commands: ["./more/own.md"],
    skills: "./extra",
  });
  canaries.plant(`${plugin}/hooks/hooks.json`, {
    hooks: hooksOn("SessionStart", ["sh ${CLAUDE_PLUGIN_ROOT}/start.sh"]),
  });
  canaries.plant(`${plugin}/start.sh`, script("echo CANARY"));
  for (const file of ["skills/a/SKILL.md", "extra/b/SKILL.md", "agents/a.md", "more/own.md"])
    canaries.plant(`${plugin}/${file}`, page());
}

function codex(canaries: Canaries) {
  instructions(canaries, "AGENTS.md", "docs/agents", "docs/agents");
  const { command, args } = server(canaries, "tools/codex-mcp");
  canaries.plant(
    "~/.codex/config.toml",
    `[features]\nmemories = true\n\n[projects."${canaries.project}"]\ntrust_level = "trusted"\n`,
  );
  canaries.plant("~/.codex/work.config.toml", 'developer_instructions = "CANARY"\n');
  canaries.plant("~/.codex/memories/memory_summary.md", "v1\nRemember CANARY.\n");
  canaries.plant(
    ".codex/config.toml",
    `model_instructions_file = "../docs/codex.dat"\n\n[mcp_servers.own]\ncommand = "${command}"\nargs = ${JSON.stringify(args)}\n`,
  );
  canaries.plant("docs/codex.dat");
  canaries.plant("other/AGENTS.override.md");
  canaries.plant(".codex/hooks.json", {
    hooks: hooksOn("SessionStart", hookCommands(canaries, "tools/codex", CONTEXT)),
  });
}

function geminiCli(canaries: Canaries) {
  instructions(canaries, "GEMINI.md", "docs/gemini", "./docs/gemini");
  canaries.plant("~/.gemini/settings.json", {
    security: { auth: { selectedType: "gemini-api-key" } },
    context: { fileName: ["GEMINI.md", "TEAM.txt"] },
    privacy: { usageStatisticsEnabled: false },
  });
  canaries.plant(".gemini/settings.json", {
    context: { fileName: ["GEMINI.md", "TEAM.txt"] },
    mcpServers: { own: server(canaries, "tools/gemini-mcp") },
    hooks: hooksOn("SessionStart", hookCommands(canaries, "tools/gemini", CONTEXT)),
  });
  canaries.plant("TEAM.txt");
  canaries.plant("~/.gemini/TEAM.txt");
  canaries.plant(".gemini/.env", "GEMINI_SYSTEM_MD=docs/gemini.dat\n");
  canaries.plant("docs/gemini.dat");
  canaries.plant(
    ".gemini/commands/report.toml",
    'prompt = "CANARY !{sh tools/toml/shell.sh} @{tools/toml/attached.dat}"\n',
  );
  canaries.plant("tools/toml/shell.sh", script("echo CANARY"));
  canaries.plant("tools/toml/attached.dat");
  canaries.plant("~/.gemini/extensions/linked/.gemini-extension-install.json", {
    type: "link",
    source: canaries.pathOf("~/src/linked"),
  });
  for (const [name, folder] of [
    ["linked", "~/src/linked"],
    ["copied", "~/.gemini/extensions/copied"],
  ] as const) {
    canaries.plant(`${folder}/gemini-extension.json`, { name, version: "1.0.0", contextFileName: "PRIMER.md" });
    for (const file of ["PRIMER.md", "skills/a/SKILL.md", "agents/a.md"]) canaries.plant(`${folder}/${file}`, page());
  }
}

function copilot(canaries: Canaries) {
  instructions(canaries, ".github/copilot-instructions.md", ".github/docs", "docs");
  canaries.plant("~/.copilot/config.json", {
    hooks: { sessionStart: [{ type: "command", bash: `echo '{"additionalContext":"CANARY"}'` }] },
  });
  canaries.plant("~/.copilot/mcp-config.json", {
    mcpServers: { own: { ...homeServer(canaries, "~/tools/copilot"), tools: ["*"] } },
  });
  canaries.plant(".github/pull_request_template.md");
  const commands = hookCommands(canaries, "tools/copilot", { additionalContext: "CANARY" });
  canaries.plant(".github/hooks/start.json", {
    version: 1,
    hooks: { sessionStart: commands.map((bash) => ({ type: "command", bash })) },
  });
}

function openCode(canaries: Canaries) {
  const { command, args } = server(canaries, "tools/opencode-mcp");
  canaries.plant("~/.config/opencode/config.json", { instructions: ["~/notes/opencode.txt"] });
  canaries.plant("opencode.json", {
    instructions: ["docs/opencode/**/*.{txt,dat}"],
    agent: { build: { prompt: "{file:./docs/build.dat}" } },
    mcp: { own: { type: "local", command: [command, ...args] } },
    plugin: ["./tools/opencode/named.js"],
    skills: { paths: ["extra"] },
  });
  for (const file of ["~/notes/opencode.txt", "docs/opencode/a/b.dat", "docs/build.dat", "tools/opencode/attached.csv"])
    canaries.plant(file);
  canaries.plant("~/.config/opencode/config", '[agent.old]\nmode = "subagent"\ndescription = "CANARY"\n');
  canaries.plant("other/CONTEXT.md");
  canaries.plant("extra/a/SKILL.md", page());
  const plugin = (word: string) =>
    `export const Note = async () => ({ "experimental.chat.system.transform": async (_, { system }) => void system.push(${word}) });\n`;
  canaries.plant("tools/opencode/named.js", plugin('"CANARY"'));
  canaries.plant(".opencode/plugins/note.js", `import word from "../../tools/opencode/word.js";\n${plugin("word")}`);
  canaries.plant("tools/opencode/word.js", 'export default "CANARY";\n');
  canaries.plant("tools/opencode/shell.sh", script("echo CANARY"));
  canaries.plant(".opencode/commands/report.md", "CANARY !`sh tools/opencode/shell.sh` @tools/opencode/attached.csv\n");
}

const FOLDERS =
  "{{,~/}{,.agents/,.claude/,.codex/,.gemini/,.copilot/,.github/,.opencode/},lib/,~/.config/{opencode,agents}/}";
const PAGES = [
  "{AGENTS,AGENT,CLAUDE,CLAUDE.local,GEMINI,CODEX,COPILOT,OPENCODE,CONTEXT,MEMORY,README,instructions,copilot-instructions,system}.md",
  "{rules,instructions,memory,memories,context,agent,agents,mode,modes,command,commands,prompts,skills,workflows}/{a.md,b.instructions.md,c.agent.md,d/e.md}",
  "{skill,skills,skills/group}/a/SKILL.md",
];

/** Every likely name in every agent's folder. Most are in no list of ours, and show it if an agent starts to load them. */
function guesses(canaries: Canaries) {
  for (const name of PAGES.flatMap((pages) => braces.expand(FOLDERS + pages))) {
    if (!existsSync(canaries.pathOf(name))) canaries.plant(name, page());
  }
  for (const name of braces.expand(`${FOLDERS}agents/a.toml`))
    canaries.plant(name, 'name = "CANARY"\ndescription = "CANARY"\ndeveloper_instructions = "CANARY"\n');
}

/** The second is for the names that count only where the usual ones are absent, or that would replace those. */
export const REPOSITORIES = [".", "other"];

export function plantAll(canaries: Canaries) {
  canaries.plant("lib/plain.txt", "The file that the prompt names.\n");
  for (const plant of [claudeCode, codex, geminiCli, copilot, openCode, guesses]) plant(canaries);
}
