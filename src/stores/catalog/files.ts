import type { OriginFields } from "./entry.js";

/** A store that is one JSON or JSONL file. Patterns match key paths such as `agents.0.system`. */
export interface FileStoreEntry {
  name: string;
  fileName: RegExp;
  /** How its content begins, whatever the file is called. */
  start?: RegExp;
  /** The part of a key path that names one record. Without it, each line is a record. */
  record?: RegExp;
  /** Never read. */
  credentials?: RegExp;
  /** Judged and taken out whole, since half a program is broken. */
  code?: RegExp;
  origin?: OriginFields;
}

const mcpMemory: FileStoreEntry = {
  name: "MCP memory",
  fileName: /^memory\.jsonl$/i,
  start: /^\s*\{(?:[^\n]{0,400},)?\s?"type":\s?"(?:entity|relation)"/,
};

const lettaAgentFile: FileStoreEntry = {
  name: "Letta agent file",
  fileName: /\.af$/i,
  record: /^(?:agents\.\d+\.(?=messages|memory_blocks))?\w+\.\d+/,
  credentials:
    /^(?:agents\.\d+\.)?(?:secrets|tool_exec_environment_variables)(?:\.|$)|^mcp_servers\.\d+\.(?:token|custom_headers|(?:stdio_config\.)?env)/,
  code: /^tools\.\d+\.source_code$/,
  origin: {
    author: ["last_updated_by_id", "created_by_id", "sender_id"],
    agent: ["agent_id"],
    date: ["updated_at", "created_at"],
    other: ["role", "label", "name", "source_url"],
  },
};

export const FILE_STORES = [lettaAgentFile, mcpMemory];

export const UNREADABLE_FILES: [fileName: RegExp, reason: string][] = [
  [/\.(?:pkl|pickle)$/i, "a Python pickle, which is never loaded"],
  [/\.lance$/i, "a LanceDB memory store, which has no reader"],
];
