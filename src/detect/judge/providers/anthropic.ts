import { Anthropic } from "@anthropic-ai/sdk";
import { jsonSchemaOutputFormat } from "@anthropic-ai/sdk/helpers/json-schema";
import { MemsweepError } from "../../../core/errors.js";
import { CutOff, noAnswer, refused } from "./failures.js";
import { clientOptions, explain, limitsAt, notTheApi } from "./http.js";
import { baseUrlIn, setting } from "./settings.js";
import { refusingTruncation } from "./truncation.js";
import { type Backend, ProviderError, type Question, type Reply } from "./types.js";
import { anthropicUsage } from "./usage.js";

function requestOf(model: string, question: Question): Anthropic.MessageCreateParamsNonStreaming {
  // This moves the keywords that the API refuses, such as `maxLength`, into descriptions.
  const { type, schema } = jsonSchemaOutputFormat(question.schema as { type: "object" });
  return {
    model,
    // Some models think without being asked to.
    max_tokens: question.maxTokens + question.reasoningTokens,
    system: question.system,
    messages: [{ role: "user", content: question.prompt }],
    output_config: { format: { type, schema } },
  };
}

function replyOf(message: Anthropic.Message | undefined): Reply {
  if (!message?.stop_reason) throw notTheApi();
  const [stop, usage] = [message.stop_reason, anthropicUsage(message.usage)];
  if (stop === "refusal") throw refused(usage);
  if (stop === "max_tokens" || stop === "model_context_window_exceeded") throw new CutOff(usage);
  if (stop !== "end_turn")
    throw new ProviderError(`the model stopped before its answer was whole (${stop})`, { usage });
  // Ollama gives null for no blocks.
  const text = (message.content ?? []).map((block) => (block.type === "text" ? block.text : "")).join("");
  if (!text) throw noAnswer(usage);
  return { text, usage };
}

export function open(model: string): Backend {
  const [apiKey, authToken] = [setting("ANTHROPIC_API_KEY"), setting("ANTHROPIC_AUTH_TOKEN")];
  if (!apiKey && !authToken) {
    throw new MemsweepError("the judge needs ANTHROPIC_API_KEY; to use Claude Code's login, name claude-code:MODEL");
  }
  const baseUrl = baseUrlIn("ANTHROPIC_BASE_URL");
  const endpoint = baseUrl ?? "https://api.anthropic.com";
  const limits = limitsAt(endpoint);
  const client = new Anthropic({ ...clientOptions(endpoint, limits), ...(apiKey ? { apiKey } : { authToken }) });

  async function ask(question: Question, signal: AbortSignal): Promise<Reply> {
    const message = await client.messages.create(requestOf(model, question), { signal }).catch((error: unknown) => {
      throw explain(error, endpoint);
    });
    return replyOf(message);
  }

  return { endpoint, ...limits, ask: baseUrl ? refusingTruncation(ask) : ask };
}
