import { claudeMem, codex, hermes, openClaw } from "./agents.js";
import { chroma } from "./chroma.js";
import type { StoreEntry } from "./entry.js";
import { crewAi, langGraph, langGraphCheckpoints, letta, milvusLite } from "./frameworks.js";
import { mem0, qdrant } from "./mem0.js";

export const SQL_STORES: StoreEntry[] = [
  mem0,
  langGraph,
  langGraphCheckpoints,
  chroma,
  letta,
  claudeMem,
  openClaw,
  hermes,
  codex,
  crewAi,
  qdrant,
  milvusLite,
];
