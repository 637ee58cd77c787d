import { MemsweepError } from "../../../core/errors.js";

export interface Question {
  system: string;
  prompt: string;
  /** A JSON Schema that is valid for OpenAI's strict mode. */
  schema: Record<string, unknown>;
  maxTokens: number;
  /** More for a model that reasons first. Others do not get it, since vLLM refuses a limit that its context cannot hold. */
  reasoningTokens: number;
}

/** Cached and reasoning tokens are included. */
export interface Usage {
  inputTokens: number;
  outputTokens: number;
}

export interface Reply {
  /** The answer's JSON, unparsed. */
  text: string;
  /** Absent if the server gives none. */
  usage?: Usage;
}

export interface Provider {
  /** Where requests go, with no credentials: for cache keys and `doctor`. */
  endpoint: string;
  /** How many calls to run side by side. */
  concurrency: number;
  /** Fails only with a `ProviderError`. */
  ask(question: Question, signal?: AbortSignal): Promise<Reply>;
}

export interface Limits {
  /** For one question, with all its retries. */
  seconds: number;
  concurrency: number;
}

export type Ask = (question: Question, signal: AbortSignal) => Promise<Reply>;

/** What each provider's module opens. `openProvider` adds the deadline, and takes keys out of its errors. */
export interface Backend extends Limits {
  endpoint: string;
  ask: Ask;
}

export class ProviderError extends MemsweepError {
  override name = "ProviderError";
  /** No later call can do better: a bad key, an unknown model, no credit, nothing listening, or no login. */
  readonly isFatal: boolean;
  /** What the failed call cost. */
  readonly usage?: Usage;

  constructor(message: string, { isFatal = false, usage }: { isFatal?: boolean; usage?: Usage } = {}) {
    super(message);
    this.isFatal = isFatal;
    this.usage = usage;
  }
}
