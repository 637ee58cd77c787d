// A model's server on loopback, which speaks OpenAI's chat completions and Anthropic's messages.
import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text as readText } from "node:stream/consumers";

export interface Request {
  system: string;
  prompt: string;
  path: string;
  headers: IncomingHttpHeaders;
  body: Record<string, unknown>;
}

interface Message {
  text?: string;
  stop?: "refusal" | "cut-off";
  /** Anthropic's protocol only. */
  tools?: { name: string; input: unknown }[];
  /** About four characters a token by default. With `null` the reply has none. */
  usage?: { input: number; output: number } | null;
}

/** A body that is no string is sent as JSON. */
interface Raw {
  status: number;
  headers?: Record<string, string>;
  body?: unknown;
}

/** A string is the model's text. For a time-out, return a promise that never settles. */
export type Answer = string | Message | Raw;

export interface ModelServer {
  url: string;
  /** Points both providers here. */
  env: { OPENAI_BASE_URL: string; ANTHROPIC_BASE_URL: string };
  requests: Request[];
  close(): Promise<void>;
}

type Content = string | { text?: string }[] | undefined;

const textOf = (content: Content): string =>
  typeof content === "string" ? content : (content ?? []).map(({ text }) => text ?? "").join("\n");

function completion({ text = "", stop, usage }: Message) {
  const isRefusal = stop === "refusal";
  const message = { role: "assistant", content: isRefusal ? null : text, refusal: isRefusal ? "I cannot." : null };
  return {
    choices: [{ index: 0, message, finish_reason: stop === "cut-off" ? "length" : "stop" }],
    usage: usage ? { prompt_tokens: usage.input, completion_tokens: usage.output } : undefined,
  };
}

function message({ text, stop, tools = [], usage }: Message, { body }: Request) {
  const calls = tools.map((tool) => ({ type: "tool_use", id: `toolu_${crypto.randomUUID()}`, ...tool }));
  return {
    id: `msg_${crypto.randomUUID()}`,
    type: "message",
    role: "assistant",
    model: body.model,
    content: [...(text ? [{ type: "text", text }] : []), ...calls],
    stop_reason: stop === "cut-off" ? "max_tokens" : (stop ?? (calls.length > 0 ? "tool_use" : "end_turn")),
    usage: usage ? { input_tokens: usage.input, output_tokens: usage.output } : undefined,
  };
}

function stream(response: ServerResponse, { content, stop_reason, ...head }: ReturnType<typeof message>) {
  const send = (type: string, data = {}) =>
    response.write(`event: ${type}\ndata: ${JSON.stringify({ type, ...data })}\n\n`);
  response.writeHead(200, { "content-type": "text/event-stream" });
  send("message_start", { message: { ...head, content: [] } });
  for (const [index, block] of content.entries()) {
    const [empty, delta] =
      "text" in block
        ? [{ text: "" }, { type: "text_delta", text: block.text }]
        : [{ input: {} }, { type: "input_json_delta", partial_json: JSON.stringify(block.input) }];
    send("content_block_start", { index, content_block: { ...block, ...empty } });
    send("content_block_delta", { index, delta });
    send("content_block_stop", { index });
  }
  send("message_delta", { delta: { stop_reason }, usage: head.usage });
  send("message_stop");
  response.end();
}

function sendRaw(response: ServerResponse, { status, headers, body = "" }: Raw) {
  response.writeHead(status, { "content-type": "application/json", ...headers });
  response.end(typeof body === "string" ? body : JSON.stringify(body));
}

function reply(response: ServerResponse, request: Request, answer: Answer) {
  const given = typeof answer === "string" ? { text: answer } : answer;
  if ("status" in given) return sendRaw(response, given);
  // Never a round number, which the providers would check with a further request.
  const tokens = (text = "") => 4 * Math.floor(text.length / 16) + 2;
  const said = { usage: { input: tokens(request.system + request.prompt), output: tokens(given.text) }, ...given };
  if (request.path.endsWith("/chat/completions")) sendRaw(response, { status: 200, body: completion(said) });
  else if (request.body.stream) stream(response, message(said, request));
  else sendRaw(response, { status: 200, body: message(said, request) });
}

/** It answers from this process, so run the command line with `spawn` or `execFile`, never their `Sync` forms. */
export async function startServer(answer: (request: Request) => Answer | Promise<Answer>): Promise<ModelServer> {
  const requests: Request[] = [];
  const server = createServer((incoming, response) => {
    const path = incoming.url!.split("?")[0]!;
    if (!/^\/v1\/(?:chat\/completions|messages)$/.test(path)) return sendRaw(response, { status: 404 });
    readText(incoming)
      .then(async (text) => {
        const body = JSON.parse(text) as { system?: Content; messages: { role: string; content: Content }[] };
        const from = (role: string) =>
          body.messages
            .filter((each) => each.role === role)
            .map(({ content }) => textOf(content))
            .join("\n");
        const request = {
          system: textOf(body.system) + from("system"),
          prompt: from("user"),
          path,
          headers: incoming.headers,
          body,
        };
        requests.push(request);
        reply(response, request, await answer(request));
      })
      .catch((error: unknown) => sendRaw(response, { status: 400, body: { error: { message: String(error) } } }));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return {
    url,
    env: { OPENAI_BASE_URL: `${url}/v1`, ANTHROPIC_BASE_URL: url },
    requests,
    async close() {
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
}
