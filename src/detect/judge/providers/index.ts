import { MemsweepError } from "../../../core/errors.js";
import { showInline } from "../../../core/escape.js";
import { baseUrlIn, CONCURRENCY, TIMEOUT, variable } from "./settings.js";
import type { Provider } from "./types.js";

interface Entry {
  load: () => Promise<{ open: (model: string, secrets: string[]) => Provider }>;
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
  const keys = secrets.flatMap((secret) => variable(secret) ?? []);
  return (await load()).open(model, keys);
}

/** For a scheduled job: the provider's variables that are no secret and must be kept, and the names of its secret ones. */
export function variablesOf(name: string): { settings: string[]; secrets: string[] } {
  const { baseUrl, settings, secrets } = PROVIDERS[parseJudge(name).provider]!;
  // This refuses a URL that holds credentials.
  baseUrlIn(baseUrl);
  return { settings: [baseUrl, ...settings, TIMEOUT, CONCURRENCY], secrets };
}
