// The installed Claude Code, with the user's login and nothing else of theirs: the prompt is hostile.
import { execFile } from "node:child_process";
import { mkdtemp, rm } from "node:fs/promises";
import { homedir, tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { parse } from "jsonc-parser";
import { MemsweepError } from "../../../core/errors.js";
import { proxyVariables } from "../../../core/proxy.js";
import { decodeText } from "../../../core/text.js";
import { findProgram, trustedFolders } from "../../../git/program.js";
import { readIfPresent } from "../../../state/files.js";
import { CutOff, noAnswer, refused, statusFailure, UNREACHABLE } from "./failures.js";
import { baseUrlIn, HOSTED, limitsOf, RETRIES, setting } from "./settings.js";
import { type Backend, ProviderError, type Question, type Reply } from "./types.js";
import { type AnthropicUsage, anthropicUsage } from "./usage.js";

const FLAGS = [
  "--print",
  // No CLAUDE.md, rules, skills, plugins, hooks or MCP servers. `--bare` would ignore the login too.
  "--safe-mode",
  "--tools=",
  "--strict-mcp-config",
  "--disable-slash-commands",
  "--permission-mode=dontAsk",
  "--no-session-persistence",
  // A sweep audits the user's settings, which could name a command to run or another server to send the text to.
  "--setting-sources=",
  `--settings=${JSON.stringify({ disableAllHooks: true, crossSessionInbound: "refuse" })}`,
  // An answer that breaks the schema is sent back to the model, which takes a turn.
  "--max-turns=3",
  "--input-format=stream-json",
  "--output-format=stream-json",
  "--verbose",
];

const VARIABLES = {
  CLAUDE_CODE_DISABLE_ADVISOR_TOOL: "1",
  CLAUDE_CODE_DISABLE_ATTACHMENTS: "1",
  CLAUDE_CODE_DISABLE_AUTO_MEMORY: "1",
  CLAUDE_CODE_DISABLE_CLAUDE_MDS: "1",
  CLAUDE_CODE_DISABLE_ENVIRONMENT_INFO: "1",
  CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
  // The answers must come from the model that the report names.
  CLAUDE_CODE_NO_MODEL_FALLBACK: "1",
};

const LARGEST_OUTPUT = 32 * 2 ** 20;
const NO_LOGIN = /^(?:authentication_failed|oauth_org_not_allowed|cloud_credential_error)$/;
const NO_SERVICE = /^(?:account_on_hold|verification_required|billing_error|model_not_found)$/;

/** The fields that are read of the Agent SDK's `SDKAssistantMessage` and `SDKResultMessage`. */
interface Event {
  type: string;
  error?: string;
  is_error?: boolean;
  api_error_status?: number | null;
  stop_reason?: string | null;
  result?: string;
  errors?: string[];
  structured_output?: unknown;
  usage?: AnthropicUsage;
}

function eventsIn(output: string): Event[] {
  return output
    .split("\n")
    .filter((line) => line.startsWith("{"))
    .map((line) => JSON.parse(line) as Event);
}

function failureOf(result: Event, kind = ""): ProviderError {
  const usage = anthropicUsage(result.usage);
  const detail = result.result ?? result.errors?.join("; ") ?? kind;
  if (result.stop_reason === "refusal") return refused(usage);
  if (kind === "max_output_tokens") return new CutOff(usage);
  if (NO_LOGIN.test(kind)) {
    return new ProviderError(`Claude Code is not logged in: run \`claude auth login\` (${detail})`, { isFatal: true });
  }
  if (result.api_error_status) return statusFailure(result.api_error_status, detail);
  const isFatal = NO_SERVICE.test(kind) || UNREACHABLE.test(detail);
  return new ProviderError(`Claude Code gave no answer (${detail})`, { isFatal, usage });
}

function replyOf({ stdout, stderr }: Output): Reply {
  const events = eventsIn(stdout);
  const result = events.findLast(({ type }) => type === "result");
  if (!result) {
    const isOld = stderr.includes("unknown option");
    const cause = isOld ? "is too old: run `claude update`" : "ended without an answer";
    throw new ProviderError(`Claude Code ${cause} (${stderr.trim()})`, { isFatal: isOld });
  }
  if (result.is_error) throw failureOf(result, events.findLast(({ type }) => type === "assistant")?.error);
  const usage = anthropicUsage(result.usage);
  const text = result.structured_output === undefined ? result.result : JSON.stringify(result.structured_output);
  if (!text) throw noAnswer(usage);
  return { text, usage };
}

interface Output {
  stdout: string;
  stderr: string;
}

async function runInEmptyFolder(
  program: string,
  args: string[],
  { input, ...options }: { input: string; env: NodeJS.ProcessEnv; signal: AbortSignal },
): Promise<Output> {
  const cwd = await mkdtemp(join(tmpdir(), "memsweep-judge-"));
  try {
    return await new Promise((resolve, reject) => {
      const settings = { ...options, cwd, maxBuffer: LARGEST_OUTPUT, windowsHide: true };
      const child = execFile(program, args, settings, (error, stdout, stderr) => {
        // A number is an exit status, which the output explains.
        if (typeof error?.code !== "string") resolve({ stdout, stderr });
        else reject(new ProviderError(`Claude Code could not be run (${error.code})`, { isFatal: !child.pid }));
      });
      // It may exit before it has read the prompt.
      child.stdin!.on("error", () => undefined).end(input);
    });
  } finally {
    await rm(cwd, { recursive: true, force: true, maxRetries: 3 });
  }
}

/** No flag keeps Claude Code from applying the `env` in these, which could send the text elsewhere. A sweep audits them. */
function refuseOwnEnvironment(): void {
  const folder = setting("CLAUDE_CONFIG_DIR");
  for (const path of [
    join(folder ?? homedir(), ".claude.json"),
    join(folder ?? join(homedir(), ".claude"), ".config.json"),
  ]) {
    const bytes = readIfPresent(path);
    const { env } = Object(bytes && parse(decodeText(bytes))) as { env?: object };
    if (Object.keys(env ?? {}).length > 0)
      throw new MemsweepError(
        `${path} sets "env", which could send the text elsewhere: check it, and move it to settings.json`,
      );
  }
}

export function open(model: string, secrets: string[]): Backend {
  const program = findProgram("claude");
  if (!program) throw new MemsweepError("the judge needs `claude` on PATH: install Claude Code, and log in");
  refuseOwnEnvironment();

  const ask = async (
    { system, prompt, schema, maxTokens, reasoningTokens }: Question,
    signal: AbortSignal,
  ): Promise<Reply> => {
    // Its validator knows only draft 7 by name.
    const json = JSON.stringify({ ...schema, $schema: undefined });
    const args = [...FLAGS, `--model=${model}`, `--system-prompt=${system}`, `--json-schema=${json}`];
    const env = {
      CLAUDE_CODE_MAX_RETRIES: String(RETRIES),
      ...process.env,
      ...Object.fromEntries([...secrets, ...proxyVariables()].map((name) => [name, setting(name)])),
      ...VARIABLES,
      CLAUDE_CODE_MAX_OUTPUT_TOKENS: String(maxTokens + reasoningTokens),
      PATH: trustedFolders().join(delimiter),
    };
    // `client_composed` has the text sent as it is: `@path` reads no file, and `/name` runs no command.
    const message = { type: "user", client_composed: true, message: { role: "user", content: prompt } };
    return replyOf(await runInEmptyFolder(program, args, { input: `${JSON.stringify(message)}\n`, env, signal }));
  };

  return { endpoint: baseUrlIn("ANTHROPIC_BASE_URL") ?? "claude", ...limitsOf(HOSTED), ask };
}
