import type { Fields, StoreEntry, TableEntry } from "./entry.js";

const inPayload = (...keys: string[]): string[] => keys.map((key) => `payload->${key}`);

const deleteLiveMemory = (row: Fields): string =>
  `This is mem0's log. Delete the live memory too: memory.delete(${JSON.stringify(row("memory_id") ?? "")})`;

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
    },
    {
      // The table is named after the collection.
      name: "*",
      signature: ["id", "vector", "payload"],
      key: ["id"],
      text: ["payload"],
      origin: {
        author: inPayload("actor_id", "user_id", "userId"),
        agent: inPayload("agent_id", "agentId"),
        date: inPayload("updated_at", "updatedAt", "created_at", "createdAt"),
        other: inPayload("role", "run_id", "runId"),
      },
    },
  ],
};

export const qdrant: StoreEntry = {
  name: "Qdrant",
  tables: [
    {
      name: "points",
      signature: ["id", "point"],
      text: [],
      unreadable: "it holds Python pickles, which are never loaded",
    },
  ],
};
