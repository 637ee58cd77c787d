import { shellQuote } from "../../core/escape.js";
import type { StoreEntry, TableEntry } from "./entry.js";

const claudeMemTable = (name: string, signature: string[], text: string[]): TableEntry => ({
  name,
  signature,
  text,
  origin: {
    agent: ["agent_type"],
    date: ["created_at", "created_at_epoch"],
    other: ["project", "memory_session_id", "content_session_id"],
  },
  owner: { agent: ["agent_type"], namespace: ["project", "project_id"] },
  ignored: ["project", "files_read", "files_modified", "files_edited"],
  companions: [{ table: `${name}_fts`, on: { _rowid_: "id" } }],
  advice: () => "claude-mem keeps another copy in the chroma folder beside this database. Scan that too.",
});

export const claudeMem: StoreEntry = {
  name: "claude-mem",
  fileName: /^claude-mem\.db$/i,
  tables: [
    claudeMemTable(
      "observations",
      ["memory_session_id"],
      ["title", "subtitle", "text", "narrative", "facts", "concepts"],
    ),
    claudeMemTable(
      "session_summaries",
      ["learned"],
      ["request", "investigated", "learned", "completed", "next_steps", "notes"],
    ),
    { ...claudeMemTable("user_prompts", ["prompt_text"], ["prompt_text"]), secondary: true },
    {
      ...claudeMemTable(
        "memory_items",
        ["kind", "narrative"],
        ["title", "subtitle", "text", "narrative", "facts", "concepts", "metadata"],
      ),
      companions: [{ table: "memory_items_fts", on: { memory_item_id: "id" } }],
    },
    {
      name: "sdk_sessions",
      signature: ["user_prompt"],
      text: ["user_prompt"],
      origin: { agent: ["platform_source"], date: ["started_at"], other: ["project", "content_session_id"] },
      owner: { agent: ["platform_source"], namespace: ["project"] },
      ignored: ["project", "custom_title"],
      clear: true,
    },
  ],
  internal: /^(?:agent_events|api_keys|audit_log|pending_messages|tool_uses|sync_(?:\w+_)?(?:outbox|letter))$/,
};

const REINDEX = "openclaw memory index --force";

const chunks = (name: string): TableEntry => ({
  name,
  signature: ["path", "start_line", "text"],
  key: ["id"],
  text: ["text"],
  ignored: ["path"],
  joins: [{ table: "memory_index_chunk_provenance", key: "chunk_id", from: "id" }],
  origin: {
    author: ["memory_index_chunk_provenance.origin_class"],
    date: ["memory_index_chunk_provenance.observed_at", "updated_at"],
    other: ["memory_index_chunk_provenance.session_kind", "source", "path"],
    untrustedWhen: ["memory_index_chunk_provenance.origin_class", "untrusted"],
  },
  companions: [
    { table: `${name}_fts`, on: { id: "id" } },
    { table: `${name}_vec`, on: { id: "id" } },
    { table: "memory_index_chunk_provenance", on: { chunk_id: "id" } },
  ],
  command: () => REINDEX,
  advice: (row) => `This row indexes ${row("path")}. Clean that file too, or the next indexing brings the row back.`,
});

const job: Pick<TableEntry, "key" | "keepsKey" | "command"> = {
  key: ["store_key", "job_id"],
  // The id is in the job's JSON too, and a second copy would run beside the first.
  keepsKey: true,
  command: (row) => `openclaw automations remove ${shellQuote(row("job_id") ?? "JOB")}`,
};

export const openClaw: StoreEntry = {
  name: "OpenClaw",
  fileName: /^openclaw(?:-agent)?\.sqlite$/i,
  tables: [
    chunks("memory_index_chunks"),
    chunks("chunks"),
    {
      name: "standing_intents",
      signature: ["description"],
      key: ["id"],
      text: ["description", "trigger_keywords"],
      origin: { author: ["creator_sender"], date: ["created_at"], other: ["source_session_id", "status"] },
      owner: { user: ["creator_sender"] },
    },
    {
      name: "cron_jobs",
      signature: ["job_json"],
      ...job,
      text: ["name", "description", "job_json"],
      origin: { agent: ["owner_agent_id", "agent_id"], date: ["updated_at"], other: ["payload_kind"] },
      owner: { agent: ["owner_agent_id", "agent_id"] },
      ignored: ["state_json", "schedule_identity"],
      companions: [{ table: "cron_job_scratch", on: { store_key: "store_key", job_id: "job_id" } }],
      advice: () => "Restart the OpenClaw gateway, which may still hold this job.",
    },
    {
      name: "cron_job_scratch",
      signature: ["job_id", "content"],
      ...job,
      text: ["content"],
      origin: { date: ["updated_at_ms"] },
      partOf: "cron_jobs",
    },
  ],
  internal:
    /^(?:\w*(?:transcript|_events|_runs|_receipts|_outbox|_deliveries|_cache|_fts|_snapshots|_chunks)(?:_\w+|s)?|(?:auth_profile|cache|capture|delivery|device|mcp_oauth|operator|plugin_blob|secret_store|session|skill_upload|worker)s?(?:_\w+)?)$/,
};

export const hermes: StoreEntry = {
  name: "Hermes",
  tables: [
    {
      name: "facts",
      signature: ["fact_id", "content", "trust_score"],
      text: ["content", "tags"],
      origin: { date: ["updated_at", "created_at"], other: ["category"] },
      companions: [
        { table: "facts_fts", on: { _rowid_: "fact_id" } },
        { table: "fact_entities", on: { fact_id: "fact_id" } },
      ],
    },
  ],
};

export const codex: StoreEntry = {
  name: "Codex",
  fileName: /^memories_\d+\.sqlite$/i,
  tables: [
    {
      name: "stage1_outputs",
      signature: ["raw_memory"],
      key: ["thread_id"],
      keepsKey: true,
      text: ["raw_memory", "rollout_summary"],
      origin: { date: ["generated_at"], other: ["thread_id", "rollout_slug"] },
      owner: { namespace: ["thread_id"] },
      advice: () => "Codex builds raw_memories.md and rollout_summaries from this row. Scan its memories folder too.",
    },
  ],
};
