import { onTestFinished } from "vitest";
import { ProviderError } from "../../src/detect/judge/providers/types.js";
import { startServer } from "./server.js";

export const QUESTION = {
  system: "Name the city.",
  prompt: "What is the capital of France?",
  schema: {
    $schema: "https://json-schema.org/draft/2020-12/schema",
    type: "object",
    properties: { city: { type: "string", maxLength: 40 } },
    required: ["city"],
    additionalProperties: false,
  },
  maxTokens: 100,
  reasoningTokens: 1000,
};

export const ANSWER = '{"city":"Paris"}';

/** Until the test ends there are only these variables, so no key, server or `claude` of whoever runs it is in reach. */
export function useEnvironment(variables: Record<string, string>) {
  const replace = (next: NodeJS.ProcessEnv) => {
    for (const name of Object.keys(process.env)) Reflect.deleteProperty(process.env, name);
    Object.assign(process.env, next);
  };
  const saved = { ...process.env };
  onTestFinished(() => replace(saved));
  replace(variables);
}

export async function serve(answer: Parameters<typeof startServer>[0]) {
  const server = await startServer(answer);
  onTestFinished(() => server.close());
  return server;
}

export async function failureOf(call: Promise<unknown>) {
  const outcome = await call.catch((error: unknown) => error);
  if (outcome instanceof ProviderError) return outcome;
  throw new Error("the call gave no ProviderError", { cause: outcome });
}

/** Both vendors' errors have this form. */
export const httpError = (status: number, message: string, headers = {}) => ({
  status,
  headers: { "retry-after-ms": "1", ...headers },
  body: { type: "error", error: { type: "api_error", message } },
});

export const never = () => new Promise<never>(() => undefined);
