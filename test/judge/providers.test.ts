import { describe, expect, it, onTestFinished, vi } from "vitest";
import { openProvider, parseJudge, variablesOf } from "../../src/detect/judge/providers/index.js";
import { ANSWER, failureOf, httpError, never, QUESTION, serve, useEnvironment } from "./providers-support.js";
import { type Answer, type Request, startServer } from "./server.js";

const KEY = "quince-meadow-lantern";

async function openAt(provider: string, answer: (request: Request) => Answer | Promise<Answer>, variables = {}) {
  const server = await serve(answer);
  useEnvironment({ ...server.env, OPENAI_API_KEY: KEY, ANTHROPIC_API_KEY: KEY, ...variables });
  return { ...server, judge: await openProvider(`${provider}:some-model`) };
}

describe("a judge's name", () => {
  it("may hold colons in its model", () => {
    expect(parseJudge("openai:qwen3:8b")).toEqual({ provider: "openai", model: "qwen3:8b" });
  });

  it.each(["", "openai", "openai:", "gpt:4", "constructor:x"])("is refused with the providers: %j", (name) => {
    expect(() => parseJudge(name)).toThrow("PROVIDER:MODEL, with one of openai, anthropic, claude-code");
  });

  it("tells a scheduled job's settings from its secrets", () => {
    useEnvironment({});
    expect(variablesOf("openai:m").secrets).toEqual(["OPENAI_API_KEY"]);
    expect(variablesOf("openai:m").settings).toEqual(
      expect.arrayContaining(["OPENAI_BASE_URL", "MEMSWEEP_JUDGE_TIMEOUT"]),
    );
  });
});

describe.each([
  ["openai", "OPENAI"],
  ["anthropic", "ANTHROPIC"],
])("%s", (provider, prefix) => {
  it("asks, and returns the answer with its cost", async () => {
    const { judge, requests, url } = await openAt(provider, () => ({ text: ANSWER, usage: { input: 30, output: 7 } }));
    expect(await judge.ask(QUESTION)).toEqual({ text: ANSWER, usage: { inputTokens: 30, outputTokens: 7 } });
    expect(requests).toMatchObject([
      { system: QUESTION.system, prompt: QUESTION.prompt, body: { model: "some-model" } },
    ]);
    expect(requests[0]!.body).not.toHaveProperty("tools");
    expect(JSON.stringify(requests[0]!.headers)).toContain(KEY);
    expect(judge.endpoint).toContain(url);
  });

  it("gives no usage if the server gives none", async () => {
    const { judge } = await openAt(provider, () => ({ text: ANSWER, usage: null }));
    expect(await judge.ask(QUESTION)).toEqual({ text: ANSWER });
  });

  it("tries again after a rate limit", async () => {
    const answers = [httpError(429, "Slow down"), ANSWER];
    const { judge } = await openAt(provider, () => answers.shift()!);
    expect((await judge.ask(QUESTION)).text).toBe(ANSWER);
  });

  it.each<[string, Answer, boolean, number]>([
    ["the server failed", httpError(500, "Oops"), false, 4],
    ["rate limit", httpError(429, "Slow down"), false, 4],
    ["rate limit", httpError(429, "Tomorrow", { "retry-after-ms": "", "retry-after": "86400" }), false, 1],
    ["did not accept the key", httpError(401, "Bad key"), true, 1],
    ["denied access", httpError(403, "Not in your region"), true, 1],
    ["denied access", { status: 403, body: "<html>Blocked by a firewall</html>" }, false, 1],
    ["no such model", httpError(404, "model 'some-model' not found"), true, 1],
    ["no credit", httpError(429, "You exceeded your current quota"), true, 4],
    ["no credit", httpError(400, "Your credit balance is too low"), true, 1],
    ["too long", httpError(400, "This model's maximum context length is 8192 tokens"), false, 1],
    ["rejected the request", httpError(400, "Odd"), false, 1],
    ["redirects", { status: 307, headers: { location: "/v1/messages" } }, true, 1],
    ["not the JSON of this API", { status: 200, body: "{ broken" }, false, 1],
    ["not the JSON of this API", { status: 200, headers: { "content-type": "text/html" }, body: "<p>Hi" }, false, 1],
    ["not the JSON of this API", { status: 200, body: "null" }, false, 1],
    ["gave no answer", "", false, 1],
  ])("says %j for %j", async (cause, answer, isFatal, calls) => {
    const { judge, requests } = await openAt(provider, () => answer);
    const failure = await failureOf(judge.ask(QUESTION));
    expect(failure.message).toContain(cause);
    expect([failure.isFatal, requests.length]).toEqual([isFatal, calls]);
  });

  it.each([
    ["refusal", "refused"],
    ["cut-off", "cut off"],
  ] as const)("fails on a %s, and counts its cost", async (stop, cause) => {
    const { judge } = await openAt(provider, () => ({ text: ANSWER, stop, usage: { input: 30, output: 7 } }));
    const failure = await failureOf(judge.ask(QUESTION));
    expect(failure.message).toContain(cause);
    expect(failure).toMatchObject({ isFatal: false, usage: { inputTokens: 30, outputTokens: 7 } });
  });

  it("times out", async () => {
    const { judge } = await openAt(provider, never, { MEMSWEEP_JUDGE_TIMEOUT: "0.2" });
    const failure = await failureOf(judge.ask(QUESTION));
    expect(failure).toMatchObject({
      message: "no answer came in 0.2 s: MEMSWEEP_JUDGE_TIMEOUT sets the limit",
      isFatal: false,
    });
  });

  it("can be cancelled during a call, and before one", async () => {
    const controller = new AbortController();
    const { judge, requests } = await openAt(provider, () => {
      controller.abort();
      return never();
    });
    expect((await failureOf(judge.ask(QUESTION, controller.signal))).message).toContain("cancelled");
    expect((await failureOf(judge.ask(QUESTION, controller.signal))).message).toContain("cancelled");
    expect(requests).toHaveLength(1);
  });

  it("gives up for good if nothing listens", async () => {
    const server = await startServer(() => ANSWER);
    await server.close();
    useEnvironment({ ...server.env, ANTHROPIC_API_KEY: KEY });
    const failure = await failureOf((await openProvider(`${provider}:m`)).ask(QUESTION));
    expect(failure.message).toContain(`cannot connect to ${server.url}`);
    expect(failure.isFatal).toBe(true);
  });

  it.each([KEY, "e"])("keeps the key %j and control characters out of a message", async (key) => {
    const answer = { status: 401, body: `Wrong\n\u001b[2J ${key} ${"and so on ".repeat(999)}` };
    const { judge } = await openAt(provider, () => answer, { [`${prefix}_API_KEY`]: key });
    const { message, cause } = await failureOf(judge.ask(QUESTION));
    expect(message).toMatch(/^the server did not accept the key \(.*\[masked\] and so on[ -~]{0,400}$/);
    expect(message).not.toContain("\u001b");
    expect(cause).toBeUndefined();
  });

  it("logs nothing when the SDK is told to", async () => {
    const spies = (["log", "info", "debug", "warn", "error"] as const).map((level) => vi.spyOn(console, level));
    onTestFinished(() => spies.forEach((spy) => spy.mockRestore()));
    const { judge } = await openAt(provider, () => ANSWER, { [`${prefix}_LOG`]: "debug" });
    await judge.ask(QUESTION);
    for (const spy of spies) expect(spy).not.toHaveBeenCalled();
  });

  it.each([1024, 4096, 1777])("fails if a server with a context of %i cuts the prompt", async (context) => {
    const { judge, requests } = await openAt(provider, ({ prompt }) => ({
      text: ANSWER,
      usage: { input: Math.min(context, prompt.split(" ").length), output: 1 },
    }));
    const long = { ...QUESTION, prompt: "word ".repeat(4200) };
    expect((await failureOf(judge.ask(long))).message).toContain(`the server read only ${context} tokens`);
    expect((await failureOf(judge.ask(long))).usage).toEqual({ inputTokens: context, outputTokens: 1 });
    expect(requests).toHaveLength(3);
  });

  it("accepts a whole prompt whose count only looks cut", async () => {
    const { judge } = await openAt(provider, ({ prompt, body }) => ({
      text: ANSWER,
      stop: body.max_tokens === 1 ? "cut-off" : undefined,
      usage: { input: prompt.split(" ").length, output: 1 },
    }));
    const reply = await judge.ask({ ...QUESTION, prompt: "word ".repeat(1023) });
    expect(reply).toEqual({ text: ANSWER, usage: { inputTokens: 1024 + 1088, outputTokens: 2 } });
  });

  it("names the key that it lacks", async () => {
    useEnvironment({ [`${prefix}_API_KEY`]: " " });
    await expect(openProvider(`${provider}:m`)).rejects.toThrow(`needs ${prefix}_API_KEY`);
  });

  it.each([`http://me:${KEY}@127.0.0.1/v1`, `http://127.0.0.1/v1?key=${KEY}`, `localhost:1/${KEY}`])(
    "refuses the base URL %s, and does not repeat it",
    async (url) => {
      useEnvironment({ [`${prefix}_BASE_URL`]: url, [`${prefix}_API_KEY`]: "x" });
      const message = new RegExp(`^${prefix}_BASE_URL (?!.*${KEY})`);
      await expect(openProvider(`${provider}:m`)).rejects.toThrow(message);
      expect(() => variablesOf(`${provider}:m`)).toThrow(message);
    },
  );

  it("runs one call at a time on this machine, unless told otherwise", async () => {
    expect((await openAt(provider, never)).judge.concurrency).toBe(1);
    expect((await openAt(provider, never, { MEMSWEEP_JUDGE_CONCURRENCY: "9" })).judge.concurrency).toBe(9);
  });

  it.each([
    ["MEMSWEEP_JUDGE_CONCURRENCY", "1.5"],
    ["MEMSWEEP_JUDGE_TIMEOUT", "0"],
    ["MEMSWEEP_JUDGE_TIMEOUT", "5m"],
  ])("refuses %s=%s", async (name, value) => {
    await expect(openAt(provider, never, { [name]: value })).rejects.toThrow(`${name} must be`);
  });
});

describe("a server that speaks OpenAI's protocol", () => {
  it("gets a strict schema, and no key if there is none", async () => {
    const { judge, requests } = await openAt("openai", () => ANSWER, { OPENAI_API_KEY: "", OPENAI_ADMIN_KEY: KEY });
    await judge.ask(QUESTION);
    expect(requests[0]!.headers).not.toHaveProperty("authorization");
    expect(requests[0]!.body).toMatchObject({
      max_tokens: 100,
      temperature: 0,
      response_format: { type: "json_schema", json_schema: { strict: true, schema: QUESTION.schema } },
    });
  });

  it("is not sent again what a reasoning model refused", async () => {
    const { judge, requests } = await openAt("openai", ({ body }) => {
      if ("max_tokens" in body) return httpError(400, "Unsupported parameter: 'max_tokens' is not supported");
      return "temperature" in body ? httpError(400, "Unsupported value: 'temperature' does not support 0") : ANSWER;
    });
    await Promise.all([judge.ask(QUESTION), judge.ask(QUESTION)]);
    requests.length = 0;
    await judge.ask(QUESTION);
    expect(requests).toMatchObject([{ body: { max_completion_tokens: 1100 } }]);
  });

  it.each([[["json_schema"]], [["json_schema", "json_object"]]])(
    "gets the schema as text if it rejects %j",
    async (types) => {
      const { judge, requests } = await openAt("openai", ({ body }) =>
        types.includes((body.response_format as { type: string } | undefined)?.type ?? "")
          ? httpError(400, "This response_format type is unavailable")
          : ANSWER,
      );
      expect((await judge.ask(QUESTION)).text).toBe(ANSWER);
      expect(requests[types.length]!.system).toContain(JSON.stringify(QUESTION.schema));
    },
  );

  it("is given up on if it rejects every form", async () => {
    const { judge, requests } = await openAt("openai", () => httpError(400, "Bad response_format"));
    expect((await failureOf(judge.ask(QUESTION))).message).toContain("rejected the request");
    expect(requests).toHaveLength(3);
  });

  it("is asked again with more room if reasoning used up the limit", async () => {
    const choices = [{ finish_reason: "length", message: { content: "", reasoning: "Let me see" } }];
    const { judge } = await openAt("openai", ({ body }) =>
      body.max_tokens === 100
        ? { status: 200, body: { choices, usage: { prompt_tokens: 30, completion_tokens: 100 } } }
        : { text: ANSWER, usage: { input: 30, output: 500 } },
    );
    expect(await judge.ask(QUESTION)).toEqual({ text: ANSWER, usage: { inputTokens: 60, outputTokens: 600 } });
  });
});

describe("Anthropic's API", () => {
  it("gets a schema with only the keywords that it takes, and a token if there is no key", async () => {
    const { judge, requests } = await openAt("anthropic", () => ANSWER, {
      ANTHROPIC_API_KEY: "",
      ANTHROPIC_AUTH_TOKEN: KEY,
    });
    await judge.ask(QUESTION);
    const properties = { city: { type: "string", description: "{maxLength: 40}" } };
    expect(requests[0]!.headers.authorization).toBe(`Bearer ${KEY}`);
    expect(requests[0]!.body.output_config).toEqual({
      format: { type: "json_schema", schema: { ...QUESTION.schema, $schema: undefined, properties } },
    });
  });

  it("has its cached tokens counted, and its thinking left out", async () => {
    const body = {
      content: [
        { type: "thinking", thinking: "Let me see" },
        { type: "text", text: ANSWER },
      ],
      stop_reason: "end_turn",
      usage: { input_tokens: 1, cache_read_input_tokens: 20, cache_creation_input_tokens: 300, output_tokens: 7 },
    };
    const { judge } = await openAt("anthropic", () => ({ status: 200, body }));
    expect(await judge.ask(QUESTION)).toEqual({ text: ANSWER, usage: { inputTokens: 321, outputTokens: 7 } });
  });

  it("gives no answer by calling a tool", async () => {
    const { judge } = await openAt("anthropic", () => ({ text: ANSWER, tools: [{ name: "Bash", input: {} }] }));
    expect((await failureOf(judge.ask(QUESTION))).message).toContain("stopped before its answer was whole (tool_use)");
  });
});
