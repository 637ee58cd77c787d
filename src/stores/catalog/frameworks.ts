import { PIPE_IT_IN } from "../../core/gaps.js";
import type { StoreEntry, TableEntry } from "./entry.js";

const langGraphTable = (namespace: string): TableEntry => ({
  name: "store",
  signature: [namespace, "key", "value"],
  key: [namespace, "key"],
  text: ["value"],
  origin: { date: ["updated_at", "created_at"], other: [namespace] },
  owner: { namespace: [namespace] },
  companions: [{ table: "store_vectors", on: { [namespace]: namespace, key: "key" } }],
});

export const langGraph: StoreEntry = {
  name: "LangGraph",
  // Python and JavaScript name the namespace differently.
  tables: [langGraphTable("prefix"), langGraphTable("namespace_path")],
};

const inThreads = (name: string, signature: string[], text: string[]): TableEntry => ({
  name,
  signature: ["thread_id", "checkpoint_ns", ...signature],
  text,
  inThreads: true,
  origin: { other: ["thread_id", "channel"] },
  owner: { user: ["metadata->user_id"], agent: ["metadata->assistant_id"], namespace: ["thread_id"] },
  uses: ["type"],
});

export const langGraphCheckpoints: StoreEntry = {
  name: "LangGraph checkpoints",
  tables: [
    inThreads("checkpoints", ["checkpoint"], ["checkpoint", "metadata"]),
    inThreads("writes", ["value"], ["value"]),
    inThreads("checkpoint_blobs", ["blob"], ["blob"]),
    inThreads("checkpoint_writes", ["blob"], ["blob"]),
  ],
};

export const milvusLite: StoreEntry = {
  name: "Milvus Lite",
  tables: [
    {
      name: "collection_meta",
      signature: ["collection_name", "meta_type"],
      text: [],
      unreadable: `its collections have no reader. ${PIPE_IT_IN}`,
    },
  ],
};

const lettaOwner = { agent: ["agent_id"], namespace: ["archive_id", "source_id"] };

const lettaOrigin = {
  author: ["_last_updated_by_id", "_created_by_id"],
  agent: ["agent_id"],
  date: ["updated_at", "created_at"],
  other: ["label", "archive_id", "file_name"],
};

export const letta: StoreEntry = {
  name: "Letta",
  tables: [
    {
      name: "block",
      signature: ["label", "value"],
      text: ["value", "description"],
      origin: lettaOrigin,
      owner: lettaOwner,
      advice: () => "An agent that used this block keeps its text in the system prompt until Letta rebuilds that.",
    },
    ...["archival_passages", "source_passages", "agent_passages"].map((name) => ({
      name,
      signature: ["text"],
      text: ["text", "metadata_"],
      origin: lettaOrigin,
      owner: lettaOwner,
    })),
  ],
};

export const crewAi: StoreEntry = {
  name: "CrewAI",
  tables: [
    {
      name: "long_term_memories",
      signature: ["task_description"],
      text: ["task_description", "metadata"],
      origin: { date: ["datetime"] },
    },
    {
      name: "latest_kickoff_task_outputs",
      signature: ["task_id", "output"],
      text: ["expected_output", "output", "inputs"],
      origin: { date: ["timestamp"] },
    },
  ],
};
