import type { Usage } from "./types.js";

export function addUsage(a?: Usage, b?: Usage): Usage | undefined {
  return a && b
    ? { inputTokens: a.inputTokens + b.inputTokens, outputTokens: a.outputTokens + b.outputTokens }
    : (a ?? b);
}

export interface AnthropicUsage {
  input_tokens: number;
  output_tokens: number;
  cache_creation_input_tokens?: number | null;
  cache_read_input_tokens?: number | null;
}

/** Anthropic's `input_tokens` leaves out what was cached. */
export function anthropicUsage(usage?: AnthropicUsage): Usage | undefined {
  if (!usage) return undefined;
  const inputTokens =
    usage.input_tokens + (usage.cache_creation_input_tokens ?? 0) + (usage.cache_read_input_tokens ?? 0);
  return inputTokens ? { inputTokens, outputTokens: usage.output_tokens } : undefined;
}
