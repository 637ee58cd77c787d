// OpenAI, and any server that speaks its chat completions.
import { APIError, OpenAI } from "openai";
import { MemsweepError } from "../../../core/errors.js";
import { cutOff, guarded, noAnswer, refused } from "./failures.js";
import { clientOptions, explain, limitsAt, notTheApi } from "./http.js";
import { baseUrlIn, variable } from "./settings.js";
import { type Provider, type Question, type Reply, type Usage } from "./types.js";

/** Where a server or model departs from the common form. Each is learned from a reply, and kept for the run. */
type Quirk = "reasons" | "noMaxTokens" | "noTemperature" | "noJsonSchema" | "noJsonObject";

/** Reasoning counts against the limit of the answer. */
const REASONING_TOKENS = 8192;

function requestOf(
  model: string,
  question: Question,
  quirks: Set<Quirk>,
): OpenAI.ChatCompletionCreateParamsNonStreaming {
  const { system, prompt, schema, maxTokens } = question;
  const limit = maxTokens + (quirks.has("reasons") || quirks.has("noMaxTokens") ? REASONING_TOKENS : 0);
  const described = `${system}\n\nAnswer with JSON alone, in this JSON Schema:\n${JSON.stringify(schema)}`;
  return {
    model,
    messages: [
      { role: "system", content: quirks.has("noJsonSchema") ? described : system },
      { role: "user", content: prompt },
    ],
    // Ollama ignores the newer name, and OpenAI's reasoning models refuse the older one.
    [quirks.has("noMaxTokens") ? "max_completion_tokens" : "max_tokens"]: limit,
    ...(!quirks.has("noTemperature") && { temperature: 0 }),
    ...(!quirks.has("noJsonObject") && {
      response_format: quirks.has("noJsonSchema")
        ? { type: "json_object" }
        : { type: "json_schema", json_schema: { name: "answer", strict: true, schema } },
    }),
  };
}

function quirkIn(error: unknown, quirks: Set<Quirk>): Quirk | undefined {
  if (!(error instanceof APIError) || (error.status !== 400 && error.status !== 422)) return undefined;
  if (/max_tokens/.test(error.message) && /support/i.test(error.message)) return "noMaxTokens";
  if (/temperature/.test(error.message)) return "noTemperature";
  if (!/response_format|json_schema|json_object/.test(error.message)) return undefined;
  return quirks.has("noJsonSchema") ? "noJsonObject" : "noJsonSchema";
}

function usageOf({ usage }: OpenAI.ChatCompletion): Usage | undefined {
  return usage?.prompt_tokens ? { inputTokens: usage.prompt_tokens, outputTokens: usage.completion_tokens } : undefined;
}

export function open(model: string, keys: string[]): Provider {
  const [baseUrl, key] = [baseUrlIn("OPENAI_BASE_URL"), variable("OPENAI_API_KEY")];
  if (!baseUrl && !key) {
    throw new MemsweepError("the judge needs OPENAI_API_KEY, or OPENAI_BASE_URL for a server that takes no key");
  }
  const endpoint = baseUrl ?? "https://api.openai.com/v1";
  const limits = limitsAt(endpoint);
  const client = new OpenAI({
    ...clientOptions(endpoint, limits),
    adminAPIKey: null,
    ...(key ? { apiKey: key } : { apiKey: "none", defaultHeaders: { Authorization: null } }),
  });
  const known = new Set<Quirk>();

  async function ask(question: Question, signal: AbortSignal): Promise<Reply> {
    const quirks = new Set(known);
    let completion: OpenAI.ChatCompletion | undefined;
    try {
      completion = await client.chat.completions.create(requestOf(model, question, quirks), { signal });
    } catch (error) {
      const quirk = quirkIn(error, quirks);
      if (!quirk || quirks.has(quirk)) throw explain(error, endpoint);
      known.add(quirk);
      return ask(question, signal);
    }
    const choice = completion?.choices?.[0];
    if (!choice?.message) throw notTheApi();
    const usage = usageOf(completion);
    if (choice.message.refusal || choice.finish_reason === "content_filter") throw refused(usage);
    if (choice.finish_reason === "length") throw cutOff(usage);
    if (!choice.message.content) throw noAnswer(usage);
    return { text: choice.message.content, usage };
  }

  return {
    endpoint,
    concurrency: limits.concurrency,
    ask: (question, signal) => guarded({ ...limits, keys, signal }, (signal) => ask(question, signal)),
  };
}
