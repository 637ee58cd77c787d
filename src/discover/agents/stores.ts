import type { Agent } from "./types.js";

/** Memory stores that belong to no one agent. Discovery lists a store by its name and never opens it. */
export const STORES: Agent[] = [
  {
    id: "mcp-memory",
    name: "MCP memory server",
    project: { store: ["memory.{jsonl,json}"] },
    // Its default file lies beside its code, wherever npx or a global install put that.
    user: {
      store: [
        "{.npm/_npx/*,AppData/Local/npm-cache/_npx/*,AppData/Roaming/npm,{.npm-global,.local,.nvm/versions/node/*}/lib}/node_modules/@modelcontextprotocol/server-memory/dist/memory.{jsonl,json}",
      ],
    },
    elsewhere: { "memory.jsonl": ["$MEMORY_FILE_PATH"] },
  },
  {
    id: "mem0",
    name: "mem0",
    project: { store: ["{memory,vector_store,vector_store_entities}.db"] },
    user: { store: [".mem0/*.db"] },
    elsewhere: { ".mem0": ["$MEM0_DIR"] },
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
