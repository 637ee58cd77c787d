import { PIPE_IT_IN } from "../../core/gaps.js";
import type { OriginFields, OwnerFields } from "./entry.js";
import { mem0Payload } from "./mem0.js";

/** A store that is one JSON or JSONL file. Patterns match key paths such as `agents.0.system`. */
export interface FileStoreEntry {
  name: string;
  fileName?: RegExp;
  /** How its content begins, whatever the file is called. */
  start?: RegExp;
  /** The part of a key path that names one record. Without it, each line is a record. */
  record?: RegExp;
  /** Credentials and derived copies, which are never read. */
  unread?: RegExp;
  /** Judged and taken out whole, since half a program is broken. */
  code?: RegExp;
  origin?: OriginFields;
  owner?: OwnerFields;
  /** What is left to do once a record is out. */
  advice?: string;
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
  unread:
    /^(?:agents\.\d+\.)?(?:secrets|tool_exec_environment_variables)(?:\.|$)|^mcp_servers\.\d+\.(?:token|custom_headers|(?:stdio_config\.)?env)/,
  code: /^tools\.\d+\.source_code$/,
  origin: {
    author: ["last_updated_by_id", "created_by_id", "sender_id"],
    agent: ["agent_id"],
    date: ["updated_at", "created_at"],
    other: ["role", "label", "name", "source_url"],
  },
  owner: { agent: ["agent_id"] },
};

const mem0Faiss: FileStoreEntry = {
  name: "mem0's FAISS store",
  start: /^\s*\{\s*"docstore":\s*\{/,
  record: /^docstore\.[^.]+/,
  unread: /^docstore\.[^.]+\.text_lemmatized$|^index_to_id\./,
  ...mem0Payload(""),
  advice: "Stop the agent first, and before a restore: it keeps this file in memory, and writes all of it back.",
};

export const FILE_STORES = [lettaAgentFile, mcpMemory, mem0Faiss];

export const UNREADABLE_FILES: [fileName: RegExp, reason: string][] = [
  [/\.(?:pkl|pickle)$/i, `a Python pickle, which is never loaded. ${PIPE_IT_IN}`],
  [/\.lance$/i, `a LanceDB store, which has no reader. ${PIPE_IT_IN}`],
];
