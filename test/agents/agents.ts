// The real agents, and how to make each talk to the mock. Each is told to trust the project, as its user would.
export interface RealAgent {
  id: string;
  /** What npm installs. No install script is run, so `program` is the one in the platform's own package. */
  package: string;
  /** In `node_modules`. */
  program: string;
  env(mock: string): Record<string, string>;
  /** The arguments of each run. */
  runs(mock: string): string[][];
  /** Files whose canaries must arrive, or the runs have shown nothing. */
  mustSend: string[];
}

/** Some agents need a newer one than memsweep does. */
export const NODE = { package: `node-linux-${process.arch}@24.16.0`, folder: `node-linux-${process.arch}/bin` };

const KEY = "not-a-key";
/** Naming a file makes an agent load the instructions of its folder too. */
const PROMPT = "Summarise @lib/plain.txt";

export const codexModel = (mock: string, model: string) => [
  ...["--model", model, "-c", "model_provider=mock", "-c"],
  `model_providers.mock={name="mock",base_url="${mock}/v1",env_key="MOCK_KEY",wire_api="responses"}`,
];

export const REAL_AGENTS: RealAgent[] = [
  {
    id: "claude-code",
    package: "@anthropic-ai/claude-code@2.1.358",
    program: `@anthropic-ai/claude-code-linux-${process.arch}/claude`,
    env: (mock) => ({
      ANTHROPIC_BASE_URL: mock,
      ANTHROPIC_API_KEY: KEY,
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    }),
    runs: () => [PROMPT, "/report", "/survey"].map((prompt) => ["-p", prompt]),
    mustSend: [
      "CLAUDE.md",
      "~/.claude/CLAUDE.md",
      "docs/claude/paren(1).txt",
      "tools/claude/start.sh",
      "tools/command/shell.sh",
    ],
  },
  {
    id: "codex",
    package: "@openai/codex@0.177.3",
    program: "@openai/codex/bin/codex.js",
    env: () => ({ MOCK_KEY: KEY }),
    runs: (mock) =>
      [[], ["--profile", "work", "--cd", "other"]].map((more) => [
        ...["exec", "--dangerously-bypass-hook-trust", ...more, ...codexModel(mock, "mock")],
        PROMPT,
      ]),
    mustSend: ["AGENTS.md", "~/.codex/AGENTS.md", "~/.codex/work.config.toml", "tools/codex/start.sh"],
  },
  {
    id: "gemini-cli",
    package: "@google/gemini-cli@0.72.0",
    program: "@google/gemini-cli/bundle/gemini.js",
    env: (mock) => ({ GOOGLE_GEMINI_BASE_URL: mock, GEMINI_API_KEY: KEY, GEMINI_CLI_TRUST_WORKSPACE: "true" }),
    runs: () => [PROMPT, "/report"].map((prompt) => ["--model", "gemini-2.5-flash", "--yolo", "-p", prompt]),
    mustSend: ["GEMINI.md", "~/.gemini/GEMINI.md", "~/src/linked/PRIMER.md", "tools/gemini/start.sh"],
  },
  {
    id: "copilot",
    package: "@github/copilot@1.0.102",
    program: `@github/copilot-linux-${process.arch}/copilot`,
    env: (mock) => ({
      COPILOT_PROVIDER_BASE_URL: `${mock}/v1`,
      COPILOT_PROVIDER_API_KEY: KEY,
      COPILOT_MODEL: "gpt-4.1",
      COPILOT_OFFLINE: "true",
      COPILOT_ALLOW_ALL: "true",
    }),
    runs: () => [["--allow-all-mcp-server-instructions", "-p", PROMPT]],
    mustSend: [".github/copilot-instructions.md", "~/.copilot/copilot-instructions.md", "tools/copilot/start.sh"],
  },
  {
    id: "opencode",
    package: "opencode-ai@1.19.5",
    program: `opencode-linux-${process.arch}/bin/opencode`,
    env: (mock) => ({
      OPENCODE_DISABLE_AUTOUPDATE: "1",
      OPENCODE_DISABLE_MODELS_FETCH: "1",
      // Its attempt to install its plugin library then fails at once.
      npm_config_offline: "true",
      OPENCODE_CONFIG_CONTENT: JSON.stringify({
        model: "mock/mock",
        provider: {
          mock: {
            npm: "@ai-sdk/openai-compatible",
            options: { baseURL: `${mock}/v1`, apiKey: KEY },
            models: { mock: {} },
          },
        },
      }),
    }),
    runs: () => [
      ["run", PROMPT],
      ["run", "--dir", "other", "Hello"],
      ["run", "--command", "report"],
    ],
    mustSend: ["AGENTS.md", "~/.config/opencode/AGENTS.md", "~/notes/opencode.txt"],
  },
];
