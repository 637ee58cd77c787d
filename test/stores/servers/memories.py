"""Writes memories with mem0's own stores: memories.py qdrant|chroma PORT KEY PAYLOAD."""

import sys

kind, port, key, payload = sys.argv[1:]
if kind == "qdrant":
    from mem0.vector_stores.qdrant import Qdrant
    from qdrant_client import QdrantClient

    store = Qdrant("mem0", 4, QdrantClient(f"http://127.0.0.1:{port}", api_key=key, check_compatibility=False))
else:
    from mem0.vector_stores.chroma import ChromaDB

    store = ChromaDB("mem0", host="127.0.0.1", port=int(port))

common = {"agent_id": "helper", "created_at": "2026-03-01T09:00:00+00:00", "weight": 1.0, "serial": 2**62 + 1}
store.insert(
    # Of length 1, since a cosine index scales a vector at each write.
    vectors=[[0.5, -0.5, 0.5, -0.5], [0.5, 0.5, 0.5, 0.5]],
    payloads=[{"data": payload, "user_id": "alice", **common}, {"data": "Likes green tea.", "user_id": "bob", **common}],
    ids=["00000000-0000-4000-8000-000000000001", "00000000-0000-4000-8000-000000000002"],
)
