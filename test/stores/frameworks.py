"""Writes and reads stores with mem0's and LangGraph's own packages, and prints what they return as JSON.

    frameworks.py mem0 PROVIDER FOLDER [TEXT...]
    frameworks.py langgraph SERIALIZER DATABASE THREAD [TEXT...]

It calls no service.
"""

import json
import os
import sqlite3
import sys
from pathlib import Path


def mem0(provider, folder, *texts):
    os.environ.update(MEM0_TELEMETRY="False", MEM0_DIR=str(Path(folder) / ".mem0"), OPENAI_API_KEY="unused")
    from mem0 import Memory
    from mem0.embeddings.mock import MockEmbeddings

    config = {"embedding_model_dims": 10, "path": str(Path(folder) / provider)}
    memory = Memory.from_config({"vector_store": {"provider": provider, "config": config}})
    memory.embedding_model = MockEmbeddings()
    for text in texts:
        memory.add(text, user_id="kim", agent_id="planner", metadata={"weight": 2**40, "tags": ["a"]}, infer=False)
    listed = memory.get_all(filters={"user_id": "kim"})["results"]
    found = memory.search("tea", filters={"user_id": "kim"}, threshold=0)["results"]
    assert {item["id"] for item in found} == {item["id"] for item in listed}
    return sorted(item["memory"] for item in listed)


def langgraph(serializer, database, thread, *texts):
    import psycopg
    from langchain_core.messages import AIMessage, ToolMessage
    from langgraph.checkpoint.postgres import PostgresSaver
    from langgraph.checkpoint.serde.jsonplus import JsonPlusSerializer
    from langgraph.checkpoint.sqlite import SqliteSaver
    from langgraph.graph import START, MessagesState, StateGraph

    class Pickles(JsonPlusSerializer):
        def dumps_typed(self, obj):
            import pickle

            return "pickle", pickle.dumps(obj)

    class State(MessagesState):
        last: str

    def answer(state):
        text = state["messages"][-1].content
        call = {"name": "save", "args": {"note": text, "weight": 1.0}, "id": "call_1"}
        result = ToolMessage(json.dumps({"saved": text}, ensure_ascii=False), tool_call_id="call_1")
        return {"messages": [AIMessage("", tool_calls=[call]), result], "last": text}

    serde = Pickles(pickle_fallback=True) if serializer == "pickle" else None
    if database.startswith("postgres"):
        saver = PostgresSaver(
            psycopg.connect(database, autocommit=True, row_factory=psycopg.rows.dict_row), serde=serde
        )
    else:
        saver = SqliteSaver(sqlite3.connect(database, check_same_thread=False), serde=serde)
    saver.setup()
    graph = StateGraph(State).add_node(answer).add_edge(START, "answer").compile(checkpointer=saver)
    config = {"configurable": {"thread_id": thread, "user_id": "kim"}}
    for text in texts:
        graph.invoke({"messages": [("user", text)]}, config)
    return {
        "messages": [message.content for message in graph.get_state(config).values.get("messages", [])],
        "history": repr([(item.checkpoint, item.metadata, item.pending_writes) for item in saver.list(config)]),
    }


print(json.dumps({"mem0": mem0, "langgraph": langgraph}[sys.argv[1]](*sys.argv[2:])))
