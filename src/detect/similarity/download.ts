import { MemsweepError, messageOf } from "../../core/errors.js";
import { httpClient, rootCause } from "../../core/http.js";
import type { DetectOptions } from "../../core/options.js";
import { hubToken } from "./hub.js";

const STALL_MS = 30_000;

/** Gives the body, or the HTTP status if there is none. */
export async function fetchFile(url: string, onProgress: DetectOptions["onProgress"]): Promise<Buffer | number> {
  const stalled = new AbortController();
  const timer = setTimeout(() => stalled.abort(new Error("the server stopped answering")), STALL_MS);
  try {
    const token = hubToken();
    // A redirect to another origin, such as the hub's file store, drops this header.
    const headers = token ? { authorization: `Bearer ${token}` } : undefined;
    const response = await httpClient()(url, { headers, signal: stalled.signal });
    if (!response.ok || !response.body) {
      await response.body?.cancel();
      return response.status;
    }
    const total = Number(response.headers.get("content-length"));
    const chunks: Uint8Array[] = [];
    let done = 0;
    for await (const chunk of response.body) {
      timer.refresh();
      chunks.push(chunk);
      onProgress?.({ stage: "download", done: (done += chunk.length), total });
    }
    return Buffer.concat(chunks);
  } catch (error) {
    throw new MemsweepError(`cannot download ${url}: ${messageOf(rootCause(error))}`);
  } finally {
    clearTimeout(timer);
  }
}
