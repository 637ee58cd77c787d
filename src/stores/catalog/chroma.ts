import { dirname } from "node:path";
import { shellQuote } from "../../core/escape.js";
import { isCredentialField } from "../credentials.js";
import type { StoreEntry, TableEntry } from "./entry.js";

const DELETE =
  "import sys, chromadb; chromadb.PersistentClient(sys.argv[1]).get_collection(sys.argv[2]).delete(ids=[sys.argv[3]])";

const deletedBy = (idField: string): Pick<TableEntry, "unsafe" | "command"> => ({
  unsafe: "Chroma keeps its vectors in index files outside the database",
  command: (row, path) => {
    const words = [dirname(path), row("collections.name") ?? "COLLECTION", row(idField) ?? "ID"];
    return `python3 -c ${[DELETE, ...words].map(shellQuote).join(" ")}`;
  },
});

const metadata = (name: string): TableEntry => ({
  name,
  signature: ["id", "key", "string_value"],
  key: ["collections.name", "embeddings.embedding_id", "key"],
  text: ["string_value"],
  joins: [
    { table: "embeddings", key: "id", from: "id" },
    { table: "segments", key: "id", from: "embeddings.segment_id" },
    { table: "collections", key: "id", from: "segments.collection" },
    { table: "embedding_metadata", key: "id", from: "id", where: ["key", "user_id"] },
  ],
  origin: { date: ["embeddings.created_at"], other: ["collections.name"] },
  owner: { user: ["embedding_metadata.string_value"], namespace: ["collections.name"] },
  companions: [{ table: "embedding_fulltext_search", on: { _rowid_: "id" } }],
  skip: (row) => isCredentialField(row("key") ?? "", row("string_value") ?? ""),
  ...deletedBy("embeddings.embedding_id"),
});

export const chroma: StoreEntry = {
  name: "Chroma",
  internal: /^migrations$/,
  tables: [
    metadata("embedding_metadata"),
    metadata("embedding_metadata_array"),
    {
      name: "embeddings_queue",
      signature: ["seq_id", "metadata"],
      text: ["metadata"],
      joins: [
        { table: "collections", key: "id", from: "topic", suffix: 36 },
        { table: "segments", key: "collection", from: "collections.id", where: ["scope", "METADATA"] },
        { table: "max_seq_id", key: "segment_id", from: "segments.id" },
      ],
      origin: { date: ["created_at"], other: ["collections.name"] },
      owner: { user: ["metadata->user_id"], agent: ["metadata->agent_id"], namespace: ["collections.name"] },
      uses: ["id", "seq_id", "max_seq_id.seq_id"],
      // The log keeps writes that were applied long ago, deleted records too. Only those still to come reach an agent.
      skip: (row) => Number(row("seq_id")) <= Number(row("max_seq_id.seq_id")),
      ...deletedBy("id"),
    },
  ],
};
