import { MemsweepError } from "../../../core/errors.js";
import { showInline } from "../../../core/escape.js";
import { guarded } from "./guard.js";
import { baseUrlIn, CONCURRENCY, TIMEOUT, setting } from "./settings.js";
import type { Backend, Provider } from "./types.js";

interface Entry {
  load: () => Promise<{ open: (model: string, secrets: string[]) => Backend }>;
  baseUrl: string;
  settings: string[];
  secrets: string[];
}

const PROVIDERS: Record<string, Entry> = {
  openai: {
    load: () => import("./openai.js"),
    baseUrl: "OPENAI_BASE_URL",
    settings: ["OPENAI_ORG_ID", "OPENAI_PROJECT_ID"],
    secrets: ["OPENAI_API_KEY"],
  },
  anthropic: {
    load: () => import("./anthropic.js"),
    baseUrl: "ANTHROPIC_BASE_URL",
    settings: [],
    secrets: ["ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN"],
  },
  "claude-code": {
    load: () => import("./claude-code.js"),
    baseUrl: "ANTHROPIC_BASE_URL",
    settings: ["CLAUDE_CONFIG_DIR", "CLAUDE_CODE_USE_BEDROCK", "CLAUDE_CODE_USE_FOUNDRY", "CLAUDE_CODE_USE_VERTEX"],
    secrets: ["CLAUDE_CODE_OAUTH_TOKEN", "ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN"],
  },
};

/** Splits PROVIDER:MODEL. A model's name may hold colons, as Ollama's do. */
export function parseJudge(name: string): { provider: string; model: string } {
  const [, provider = "", model = ""] = /^([^:]+):(\S+)$/.exec(name) ?? [];
  if (Object.hasOwn(PROVIDERS, provider)) return { provider, model };
  const providers = Object.keys(PROVIDERS).join(", ");
  throw new MemsweepError(`"${showInline(name)}" names no judge: write PROVIDER:MODEL, with one of ${providers}`);
}

export async function openProvider(name: string): Promise<Provider> {
  const { provider, model } = parseJudge(name);
  const { load, secrets } = PROVIDERS[provider]!;
  const keys = secrets.flatMap((secret) => setting(secret) ?? []);
  const { endpoint, concurrency, seconds, ask } = (await load()).open(model, secrets);
  return {
    endpoint,
    concurrency,
    ask: (question, signal) => guarded({ seconds, keys, signal }, (signal) => ask(question, signal)),
  };
}

/** For a scheduled job: the provider's variables that are no secret and must be kept, and the names of its secret ones. */
export function variablesOf(name: string): { settings: string[]; secrets: string[] } {
  const { baseUrl, settings, secrets } = PROVIDERS[parseJudge(name).provider]!;
  // This refuses a URL that holds credentials.
  baseUrlIn(baseUrl);
  return { settings: [baseUrl, ...settings, TIMEOUT, CONCURRENCY], secrets };
}
