// Node's own fetch ignores the proxy variables.
import { unescape } from "node:querystring";
import type { Dispatcher } from "undici";
import { codeOf, MemsweepError, messageOf } from "./errors.js";
import { proxyFor } from "./proxy.js";

/** A URL's user and password as a header's value, if it has any. */
export const basicLogin = ({ username, password }: URL): string | undefined =>
  username || password ? `Basic ${Buffer.from(unescape(`${username}:${password}`)).toString("base64")}` : undefined;

export const rootCause = (error: unknown): unknown =>
  error instanceof Error && error.cause ? rootCause(error.cause) : error;

/** Why a request through a proxy failed, in words that hold nothing of its URL or the proxy's. */
function proxyFault(name: string, error: unknown): MemsweepError {
  const cause = rootCause(error);
  const status = /^Proxy .*?\((\d+)\)/.exec(messageOf(cause))?.[1];
  const fault = status ? `answered with status ${status}` : `gave no connection (${codeOf(cause) ?? "no answer"})`;
  return new MemsweepError(
    `the proxy in ${name} ${fault}${status === "401" || status === "407" ? ": check its user and password" : ""}`,
  );
}

// Each caller has its own deadline, and a slow model needs more than undici's five minutes.
const NO_DEADLINE = { headersTimeout: 0, bodyTimeout: 0 };
/** A tunnel that never opens keeps the process alive for this long, whatever the request's own deadline. */
const TUNNEL_MS = 10_000;

function agentFor(proxy: URL, { Pool, ProxyAgent }: Pick<typeof import("undici"), "Pool" | "ProxyAgent">): Dispatcher {
  return new ProxyAgent({
    ...NO_DEADLINE,
    uri: proxy.origin,
    token: basicLogin(proxy),
    // Plain HTTP is not tunnelled, since proxies such as Squid tunnel only to port 443.
    proxyTunnel: false,
    clientFactory(origin, options) {
      const pool = new Pool(origin, { ...options, headersTimeout: TUNNEL_MS });
      const open = pool.connect.bind(pool);
      // Given its own error for a proxy that hangs up, undici would connect again at once and without end.
      const connect = (request: Dispatcher.ConnectOptions): Promise<Dispatcher.ConnectData> =>
        open(request).catch((cause: unknown) => Promise.reject(new Error("no tunnel", { cause })));
      return Object.assign(pool, { connect });
    },
  });
}

/** Gives a `fetch` that goes through the proxy that the environment names. A proxy's fault is a `MemsweepError`. */
export function httpClient(): (url: string | URL, init: RequestInit) => Promise<Response> {
  let dispatcher: Dispatcher | undefined;
  let proxy: ReturnType<typeof proxyFor>;
  return async (url, init) => {
    const undici = await import("undici");
    dispatcher ??= new undici.Agent({
      // This is asked for each host, since a redirect may lead to one that NO_PROXY treats otherwise.
      factory(origin) {
        proxy = proxyFor(new URL(origin));
        return proxy ? agentFor(proxy.url, undici) : new undici.Pool(origin, NO_DEADLINE);
      },
    });
    try {
      return (await undici.fetch(url, { ...(init as object), dispatcher })) as unknown as Response;
    } catch (error) {
      if (rootCause(error) instanceof MemsweepError) throw rootCause(error);
      throw proxy && !init.signal?.aborted ? proxyFault(proxy.name, error) : error;
    }
  };
}
