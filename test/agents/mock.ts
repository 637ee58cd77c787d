// A model's API on loopback that keeps what it is sent, and ends every turn with one word.
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";

const WORD = "done";
const typed = (type: string, data: object = {}) => `event: ${type}\ndata: ${JSON.stringify({ type, ...data })}\n\n`;
const plain = (data: object) => `data: ${JSON.stringify(data)}\n\n`;

const tokens = { input_tokens: 1, output_tokens: 1, total_tokens: 2 };
const anthropic = { id: "m", type: "message", role: "assistant", model: "mock", content: [], usage: tokens };
const output = { id: "m", type: "message", role: "assistant", content: [{ type: "output_text", text: WORD }] };
const said = { role: "assistant", content: WORD };
const chat = (choice: object) => ({
  id: "c",
  model: "mock",
  choices: [{ index: 0, finish_reason: "stop", ...choice }],
});
const gemini = (text: string) => ({
  candidates: [{ content: { role: "model", parts: [{ text }] }, finishReason: "STOP" }],
});

/** A string is a stream of events. */
function answerTo(path: string, isStream: boolean): string | object {
  if (path.endsWith("/messages")) {
    return [
      typed("message_start", { message: anthropic }),
      typed("content_block_start", { index: 0, content_block: { type: "text", text: "" } }),
      typed("content_block_delta", { index: 0, delta: { type: "text_delta", text: WORD } }),
      typed("content_block_stop", { index: 0 }),
      typed("message_delta", { delta: { stop_reason: "end_turn" }, usage: tokens }),
      typed("message_stop"),
    ].join("");
  }
  if (path.endsWith("/responses")) {
    return [
      typed("response.created", { response: { id: "r" } }),
      typed("response.output_item.done", { item: output }),
      typed("response.completed", { response: { id: "r", usage: tokens } }),
    ].join("");
  }
  if (path.endsWith("/chat/completions"))
    return isStream ? `${plain(chat({ delta: said }))}data: [DONE]\n\n` : chat({ message: said });
  if (path.endsWith(":streamGenerateContent")) return plain(gemini(WORD));
  // Gemini CLI asks its side questions so, and wants JSON.
  if (path.endsWith(":generateContent")) return gemini("{}");
  return { data: [], models: [], input_tokens: 1, totalTokens: 1 };
}

export async function startMock() {
  const requests: string[] = [];
  const server = createServer((request, response) => {
    void text(request).then(
      (body) => {
        requests.push(body);
        const answer = answerTo(request.url!.split("?")[0]!, /"stream": ?true/.test(body));
        const isStream = typeof answer === "string";
        response.writeHead(200, { "content-type": isStream ? "text/event-stream" : "application/json" });
        response.end(isStream ? answer : JSON.stringify(answer));
      },
      () => response.destroy(),
    );
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  server.unref();
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, requests };
}
