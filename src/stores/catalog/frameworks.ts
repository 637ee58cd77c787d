import type { StoreEntry, TableEntry } from "./entry.js";

const langGraphTable = (namespace: string): TableEntry => ({
  name: "store",
  signature: [namespace, "key", "value"],
  key: [namespace, "key"],
  text: ["value"],
  origin: { date: ["updated_at", "created_at"], other: [namespace] },
  companions: [{ table: "store_vectors", on: { [namespace]: namespace, key: "key" } }],
});

export const langGraph: StoreEntry = {
  name: "LangGraph",
  // Python and JavaScript name the namespace differently.
  tables: [langGraphTable("prefix"), langGraphTable("namespace_path")],
};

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
      advice: () => "An agent that used this block keeps its text in the system prompt until Letta rebuilds that.",
    },
    ...["archival_passages", "source_passages", "agent_passages"].map((name) => ({
      name,
      signature: ["text"],
      text: ["text", "metadata_"],
      origin: lettaOrigin,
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
