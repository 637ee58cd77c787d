import { type Fields, FOLDER, type StoreEntry, TABLE, type TableEntry } from "./entry.js";

/** What mem0 keeps beside a memory, in any vector store. `prefix` leads to those keys. */
export function mem0Payload(prefix: string, namespace: string[] = []): Pick<TableEntry, "origin" | "owner"> {
  const at = (...keys: string[]): string[] => keys.map((key) => prefix + key);
  const [user, agent] = [at("user_id", "userId"), at("agent_id", "agentId")];
  return {
    origin: {
      author: [...at("actor_id"), ...user],
      agent,
      date: at("updated_at", "updatedAt", "created_at", "createdAt"),
      other: at("role", "run_id", "runId"),
    },
    owner: { user, agent, namespace },
  };
}

const deleteLiveMemory = (row: Fields): string =>
  `This is mem0's log. Unless another finding names the live memory, delete that too: memory.delete(${JSON.stringify(row("memory_id") ?? "")})`;

const log: Pick<TableEntry, "origin" | "advice"> = {
  origin: { author: ["actor_id"], date: ["updated_at", "created_at"], other: ["role", "event", "action", "memory_id"] },
  advice: deleteLiveMemory,
};

export const mem0: StoreEntry = {
  name: "mem0",
  tables: [
    { name: "history", signature: ["memory_id", "new_memory"], text: ["old_memory", "new_memory"], ...log },
    { name: "memory_history", signature: ["memory_id", "new_value"], text: ["previous_value", "new_value"], ...log },
    {
      name: "messages",
      signature: ["session_scope", "content"],
      text: ["content"],
      origin: { author: ["name"], date: ["created_at"], other: ["role", "session_scope"] },
      owner: { user: ["session_scope->user_id"], agent: ["session_scope->agent_id"] },
    },
    {
      // The table is named after the collection.
      name: "*",
      signature: ["id", "vector", "payload"],
      key: ["id"],
      text: ["payload"],
      ...mem0Payload("payload->", [TABLE]),
    },
  ],
};

type PickledPoint = { __dict__?: { payload?: unknown } }[] | undefined;

/** The local mode of Qdrant's Python client, which has one database for each collection. */
export const qdrant: StoreEntry = {
  name: "Qdrant",
  tables: [
    {
      name: "points",
      signature: ["id", "point"],
      text: ["point"],
      unpickle: (point) => (point as PickledPoint)?.at(-1)?.__dict__?.payload ?? point,
      ...mem0Payload("point->", [FOLDER]),
      // The id is in the pickle too.
      keepsKey: true,
      advice: () =>
        "Restart the agent after this, and after a restore: local Qdrant reads its points only at the start.",
    },
  ],
};
