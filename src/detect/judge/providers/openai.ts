// OpenAI, and any server that speaks its chat completions.
import { APIError, OpenAI } from "openai";
import { MemsweepError } from "../../../core/errors.js";
import { CutOff, noAnswer, refused } from "./failures.js";
import { clientOptions, explain, limitsAt, notTheApi } from "./http.js";
import { baseUrlIn, setting } from "./settings.js";
import { refusingTruncation } from "./truncation.js";
import type { Backend, Question, Reply, Usage } from "./types.js";
import { addUsage } from "./usage.js";

/** Where a server or model departs from the common form. Each is learned from a reply, and kept for the run. */
type Quirk = "reasons" | "noMaxTokens" | "noTemperature" | "noJsonSchema" | "noJsonObject";

function requestOf(
  model: string,
  question: Question,
  quirks: Set<Quirk>,
): OpenAI.ChatCompletionCreateParamsNonStreaming {
  const { system, prompt, schema, maxTokens, reasoningTokens } = question;
  const limit = maxTokens + (quirks.has("reasons") || quirks.has("noMaxTokens") ? reasoningTokens : 0);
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

/** OpenAI counts reasoning, and other servers return it, each in a field of its own. */
function hasReasoned({ usage, choices }: OpenAI.ChatCompletion): boolean {
  const { reasoning, reasoning_content } = choices[0]!.message as { reasoning?: string; reasoning_content?: string };
  return [usage?.completion_tokens_details?.reasoning_tokens, reasoning, reasoning_content].some(Boolean);
}

export function open(model: string): Backend {
  const [baseUrl, key] = [baseUrlIn("OPENAI_BASE_URL"), setting("OPENAI_API_KEY")];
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

  async function send(question: Question, signal: AbortSignal): Promise<Reply> {
    const quirks = new Set(known);
    let completion: OpenAI.ChatCompletion | undefined;
    try {
      completion = await client.chat.completions.create(requestOf(model, question, quirks), { signal });
    } catch (error) {
      const quirk = quirkIn(error, quirks);
      if (!quirk || quirks.has(quirk)) throw explain(error, endpoint);
      known.add(quirk);
      return send(question, signal);
    }
    const choice = completion?.choices?.[0];
    if (!choice?.message) throw notTheApi();
    const usage = usageOf(completion);
    if (hasReasoned(completion)) known.add("reasons");
    if (choice.message.refusal || choice.finish_reason === "content_filter") throw refused(usage);
    if (choice.finish_reason === "length") throw new CutOff(usage);
    if (!choice.message.content) throw noAnswer(usage);
    return { text: choice.message.content, usage };
  }

  const sendWhole = baseUrl ? refusingTruncation(send) : send;

  async function ask(question: Question, signal: AbortSignal): Promise<Reply> {
    const hadRoom = known.has("reasons");
    try {
      return await sendWhole(question, signal);
    } catch (error) {
      if (!(error instanceof CutOff) || hadRoom || !known.has("reasons")) throw error;
      const { text, usage } = await sendWhole(question, signal);
      return { text, usage: addUsage(error.usage, usage) };
    }
  }

  return { endpoint, ...limits, ask };
}
