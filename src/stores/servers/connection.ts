import { codeOf, MemsweepError, messageOf } from "../../core/errors.js";
import { withLogin } from "./login.js";
import type { Server, ServerEntry, ServerUrl } from "./types.js";
import { parseServerUrl } from "./url.js";

interface Adapter {
  connect(url: ServerUrl): Promise<Server> | Server;
}

const ADAPTERS: Record<ServerEntry["name"], () => Promise<Adapter>> = {
  Qdrant: () => import("./qdrant.js"),
  Chroma: () => import("./chroma.js"),
  Redis: () => import("./redis.js"),
  MongoDB: () => import("./mongodb.js"),
};

const NOT_LET_IN = /NOAUTH|WRONGPASS|requires authentication|Authentication failed|HTTP 40[13]/;

export interface Connection {
  server: Server;
  /** An error's message, without any secret. The error itself is not passed on, since it can carry the URL. */
  explain: (error: unknown) => string;
}

/** Connects to the server that a URL names. Only its own client is loaded. */
export async function openServer(target: string): Promise<Connection> {
  const url = withLogin(parseServerUrl(target));
  const { user, password } = url.entry.variables;
  function explain(error: unknown): string {
    const said = messageOf(error).trim() || (codeOf(error) ?? "the connection failed");
    const message = url.secrets.reduce((text, secret) => text.replaceAll(secret, "[masked]"), said).slice(0, 500);
    // The client's advice to install it would not help.
    const extra = /Optional module `(.+?)` not found/.exec(said)?.[1];
    if (extra) return `the URL's options need ${extra}, which memsweep does not include`;
    return NOT_LET_IN.test(said) ? `${message} (check ${[...user.slice(0, 1), password[0]].join(" and ")})` : message;
  }
  try {
    return { server: await (await ADAPTERS[url.entry.name]()).connect(url), explain };
  } catch (error) {
    throw new MemsweepError(explain(error));
  }
}
