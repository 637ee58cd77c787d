// Ollama drops the start of a prompt that is past its context, and answers as if it had read it all.
// The one trace is the count of input tokens, which then equals the size of the context.
import { tooLong } from "./failures.js";
import { type Ask, ProviderError, type Question, type Reply, type Usage } from "./types.js";
import { addUsage } from "./usage.js";

/** Prose has four or five. */
const MOST_CHARACTERS_PER_TOKEN = 6;
/** A smaller context could not pass the audit, so a lower count comes from a server that does not really count. */
const SMALLEST_CONTEXT = 1023;
const PADDING_WORDS = 64;

function mayBeTruncated({ system, prompt }: Question, tokens: number): boolean {
  const isRound = [tokens, tokens + 1].some((size) => size % 512 === 0 || size % 1000 === 0);
  return tokens >= SMALLEST_CONTEXT && (isRound || tokens * MOST_CHARACTERS_PER_TOKEN < system.length + prompt.length);
}

/** Where the count is doubtful, sends a longer prompt. If the count does not grow, the server has cut both. */
export function refusingTruncation(ask: Ask): Ask {
  let context: number | undefined;

  async function usageIfPadded(question: Question, signal: AbortSignal): Promise<Usage | undefined> {
    const padded = {
      ...question,
      prompt: question.prompt + " and".repeat(PADDING_WORDS),
      maxTokens: 1,
      reasoningTokens: 0,
    };
    try {
      return (await ask(padded, signal)).usage;
    } catch (error) {
      if (error instanceof ProviderError && error.usage) return error.usage;
      throw error;
    }
  }

  return async (question, signal): Promise<Reply> => {
    const reply = await ask(question, signal);
    const tokens = reply.usage?.inputTokens;
    if (tokens === undefined || !mayBeTruncated(question, tokens)) return reply;
    const padded = tokens === context ? undefined : await usageIfPadded(question, signal);
    const usage = addUsage(reply.usage, padded);
    if (padded && padded.inputTokens > tokens + PADDING_WORDS / 2) return { ...reply, usage };
    context = tokens;
    throw tooLong(`the server read only ${tokens} tokens of it: for Ollama, raise OLLAMA_CONTEXT_LENGTH`, usage);
  };
}
