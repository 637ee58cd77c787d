// A model's API on loopback that keeps what it is sent. It makes the tool calls it is given, then ends with one word.
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";

export interface ToolCall {
  name: string;
  /** A string is the input of one of OpenAI's custom tools, such as `apply_patch`. */
  input: object | string;
}

const WORD = "done";
const typed = (type: string, data: object = {}) => `event: ${type}\ndata: ${JSON.stringify({ type, ...data })}\n\n`;
const plain = (data: object) => `data: ${JSON.stringify(data)}\n\n`;
const tokens = { input_tokens: 1, output_tokens: 1, total_tokens: 2 };

function anthropic(id: string, call?: ToolCall) {
  const block = call ? { type: "tool_use", id, name: call.name, input: {} } : { type: "text", text: "" };
  const delta = call
    ? { type: "input_json_delta", partial_json: JSON.stringify(call.input) }
    : { type: "text_delta", text: WORD };
  const message = { id: `m_${id}`, type: "message", role: "assistant", model: "mock", content: [], usage: tokens };
  return [
    typed("message_start", { message }),
    typed("content_block_start", { index: 0, content_block: block }),
    typed("content_block_delta", { index: 0, delta }),
    typed("content_block_stop", { index: 0 }),
    typed("message_delta", { delta: { stop_reason: call ? "tool_use" : "end_turn" }, usage: tokens }),
    typed("message_stop"),
  ].join("");
}

function responses(id: string, call?: ToolCall) {
  const item = !call
    ? { id, type: "message", role: "assistant", content: [{ type: "output_text", text: WORD }] }
    : typeof call.input === "string"
      ? { id, type: "custom_tool_call", call_id: id, ...call }
      : { id, type: "function_call", call_id: id, name: call.name, arguments: JSON.stringify(call.input) };
  return [
    typed("response.created", { response: { id: `r_${id}` } }),
    typed("response.output_item.done", { item, output_index: 0 }),
    typed("response.completed", { response: { id: `r_${id}`, status: "completed", output: [item], usage: tokens } }),
  ].join("");
}

function chat(id: string, isStream: boolean, call?: ToolCall) {
  const use =
    typeof call?.input === "string"
      ? { type: "custom", custom: call }
      : { type: "function", function: { name: call?.name, arguments: JSON.stringify(call?.input) } };
  const said = { role: "assistant", ...(call ? { tool_calls: [{ index: 0, id, ...use }] } : { content: WORD }) };
  const choice = { index: 0, finish_reason: call ? "tool_calls" : "stop", [isStream ? "delta" : "message"]: said };
  const answer = { id: `c_${id}`, model: "mock", choices: [choice] };
  return isStream ? `${plain(answer)}data: [DONE]\n\n` : answer;
}

const gemini = (part: object) => ({
  candidates: [{ content: { role: "model", parts: [part] }, finishReason: "STOP" }],
});

/** A string is a stream of events. */
function answerTo(path: string, body: string, id: string, calls: ToolCall[]): string | object {
  // A side question, as for a title, offers no tools.
  const next = () => (/"tools": ?\[\s*\{/.test(body) ? calls.shift() : undefined);
  if (path.endsWith("/messages")) return anthropic(id, next());
  if (path.endsWith("/responses")) return responses(id, next());
  if (path.endsWith("/chat/completions")) return chat(id, /"stream": ?true/.test(body), next());
  if (path.endsWith(":streamGenerateContent")) {
    const call = next();
    return plain(gemini(call ? { functionCall: { name: call.name, args: call.input } } : { text: WORD }));
  }
  // Gemini CLI asks its side questions so, and wants JSON.
  if (path.endsWith(":generateContent")) return gemini({ text: "{}" });
  return { data: [], models: [], input_tokens: 1, totalTokens: 1 };
}

/** Each of `calls` is the answer to one request, in their order. */
export async function startMock() {
  const requests: string[] = [];
  const calls: ToolCall[] = [];
  let count = 0;
  const server = createServer((request, response) => {
    void text(request).then(
      (body) => {
        requests.push(body);
        const answer = answerTo(request.url!.split("?")[0]!, body, `call_${++count}`, calls);
        const isStream = typeof answer === "string";
        response.writeHead(200, { "content-type": isStream ? "text/event-stream" : "application/json" });
        response.end(isStream ? answer : JSON.stringify(answer));
      },
      () => response.destroy(),
    );
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  server.unref();
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, requests, calls };
}
