// Qdrant's and Chroma's JavaScript clients cannot give a record back exactly: they round 64-bit ids, and write 1.0 as 1.
// Chroma's also imports whichever package a collection names. So both APIs are called directly, and copies stay JSON text.
import { setTimeout as sleep } from "node:timers/promises";
import { findNodeAtLocation, type JSONPath, parseTree } from "jsonc-parser";
import { Agent } from "undici";
import { SECONDS } from "./catalog.js";
import { tlsFilesOf } from "./login.js";
import type { Server, ServerUrl } from "./types.js";

const LARGEST_REPLY = 256 * 2 ** 20;
const RETRIES = 5;

class HttpError extends Error {
  constructor(
    readonly status: number,
    reply: string,
  ) {
    super(`HTTP ${status} ${reply}`);
  }
}

export interface Reply<T> {
  data: T;
  /** The value at a path as the server wrote it, or `null`. */
  source: (...path: JSONPath) => string;
}

interface RestClient extends Pick<Server, "isRefusal" | "close"> {
  /** A body that is a string is JSON already. */
  call: <T>(method: "GET" | "POST" | "PUT", path: string, body?: object | string) => Promise<Reply<T>>;
}

/** An object of values that are JSON already. */
export const jsonOf = (members: Record<string, string>): string =>
  `{${Object.entries(members)
    .map(([name, value]) => `"${name}":${value}`)
    .join()}}`;

function replyOf<T>(text: string): Reply<T> {
  let tree: ReturnType<typeof parseTree>;
  const source = (...path: JSONPath): string => {
    const node = findNodeAtLocation((tree ??= parseTree(text)!), path);
    return node ? text.slice(node.offset, node.offset + node.length) : "null";
  };
  try {
    return { data: JSON.parse(text) as T, source };
  } catch {
    throw new Error("the reply is not JSON; check the URL's port");
  }
}

/** It follows no redirect, which would take the key to a host that the user did not name. */
export function restClient(url: ServerUrl, login: Record<string, string>): RestClient {
  const origin = `${url.isTls ? "https" : "http"}://${url.hosts}`;
  const headers = { "content-type": "application/json", "user-agent": "memsweep", ...login };
  const agent = new Agent({
    connect: { timeout: SECONDS.connect * 1000, ...tlsFilesOf(url) },
    maxResponseSize: LARGEST_REPLY,
  });
  return {
    async call(method, path, data) {
      const body = typeof data === "object" ? JSON.stringify(data) : data;
      for (let attempt = 0; ; attempt++) {
        const signal = AbortSignal.timeout(SECONDS.reply * 1000);
        const response = await agent.request({ origin, path, method, headers, body, signal });
        const text = await response.body.text();
        if (response.statusCode < 300) return replyOf(text);
        const seconds = Number(response.headers["retry-after"] ?? 2 ** attempt);
        if (response.statusCode !== 429 || attempt === RETRIES || !(seconds <= SECONDS.reply))
          throw new HttpError(response.statusCode, text);
        await sleep(seconds * 1000);
      }
    },
    isRefusal: (error) => error instanceof HttpError && error.status < 500 && error.status !== 408,
    close: () => agent.destroy(),
  };
}
