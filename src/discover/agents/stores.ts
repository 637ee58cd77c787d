import type { Agent } from "./types.js";

/** The server's default file lies beside its code, and a relative `MEMORY_FILE_PATH` starts there too. */
const MCP_MEMORY = "node_modules/@modelcontextprotocol/server-memory/{*.jsonl,dist/**/*.{jsonl,json,ndjson,txt}}";
const QDRANT = "collection/*/storage.sqlite";

/** Memory stores that belong to no one agent. Discovery lists these by name, and finds others by their header. */
export const STORES: Agent[] = [
  {
    id: "mcp-memory",
    name: "MCP memory server",
    project: { store: ["memory.{jsonl,json}", MCP_MEMORY] },
    // Wherever npx or a global install put it.
    user: {
      store: [
        `{.npm/_npx/*,AppData/Local/npm-cache/_npx/*,AppData/Roaming/npm,{.npm-global,.local,.nvm/versions/node/*}/lib}/${MCP_MEMORY}`,
      ],
    },
    elsewhere: { "memory.jsonl": ["$MEMORY_FILE_PATH"] },
  },
  {
    id: "mem0",
    name: "mem0",
    project: { store: ["{memory,vector_store,vector_store_entities}.db", QDRANT] },
    user: { store: [".mem0/*.db", `.mem0/qdrant/${QDRANT}`, ".mem0/faiss/*.json"] },
    elsewhere: { ".mem0": ["$MEM0_DIR"], ".mem0/qdrant": ["/tmp/qdrant"], ".mem0/faiss": ["/tmp/faiss"] },
  },
  { id: "chroma", name: "Chroma", project: { store: ["chroma.sqlite3", "chroma/chroma.sqlite3"] } },
  {
    id: "claude-mem",
    name: "claude-mem",
    project: { store: ["claude-mem.db"] },
    user: { store: [".claude-mem/{claude-mem.db,chroma/chroma.sqlite3}"] },
    elsewhere: { ".claude-mem": ["$CLAUDE_MEM_DATA_DIR"] },
  },
  {
    id: "crewai",
    name: "CrewAI",
    project: {
      store: [
        "{long_term_memory_storage,latest_kickoff_task_outputs}.db",
        "{.crewai/memory/,}memories.lance",
        "trained_agents_data.pkl",
      ],
    },
    user: {
      store: [
        "{.local/share,Library/Application Support,AppData/Local/CrewAI}/*/{long_term_memory_storage.db,memory/memories.lance}",
      ],
    },
    elsewhere: { ".crewai": ["$CREWAI_STORAGE_DIR"] },
  },
];
