import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { openProvider } from "../../src/detect/judge/providers/index.js";
import { hasLlama, startLlama } from "./llama.js";
import { failureOf, QUESTION, useEnvironment } from "./providers-support.js";

describe.skipIf(!hasLlama && !process.env.CI)("llama.cpp (needs .ci/setup/llama.sh)", () => {
  let llama: Awaited<ReturnType<typeof startLlama>>;
  beforeAll(async () => {
    llama = await startLlama(1024);
  });
  afterAll(() => llama.close());

  async function ask(question: Partial<typeof QUESTION>) {
    useEnvironment(llama.env);
    return (await openProvider("openai:smollm2")).ask({ ...QUESTION, ...question });
  }

  it("answers in the schema, with no key", async () => {
    const { text, usage } = await ask({});
    expect(JSON.parse(text)).toEqual({ city: expect.stringContaining("Paris") });
    expect(usage!.inputTokens).toBeGreaterThan(10);
    expect(usage!.outputTokens).toBeGreaterThan(3);
  });

  it("keeps to the limit, and the cut-off answer is an error", async () => {
    const failure = await failureOf(ask({ maxTokens: 2 }));
    expect(failure.message).toContain("cut off");
    expect(failure.usage!.outputTokens).toBe(2);
  });

  it("refuses a prompt past its context", async () => {
    const failure = await failureOf(ask({ prompt: "word ".repeat(2000) }));
    expect(failure.message).toContain("too long for the model's context");
    expect(failure.isFatal).toBe(false);
  });

  it("reads all of a prompt that has few tokens for its length", async () => {
    const { text } = await ask({ prompt: `${"information ".repeat(60)}\n${QUESTION.prompt}` });
    expect(JSON.parse(text)).toHaveProperty("city");
  });
});
