"""Drives examples/mem0_guard.py with mem0's own package. Arguments: a payload, and the command that runs memsweep."""

import json
import os
import sys
from concurrent.futures import ThreadPoolExecutor

from mem0.embeddings.mock import MockEmbeddings
from mem0.exceptions import VectorStoreError
from mem0_guard import Guard, GuardedMemory, RefusedMemory

payload, *command = sys.argv[1:]


class Model:
    def __init__(self, *memories):
        self.memories = memories

    def generate_response(self, messages, **_):
        Model.prompt = messages[-1]["content"]
        return json.dumps({"memory": [{"text": text} for text in self.memories]})


def refusal(write, *args, **options):
    try:
        write(*args, **options)
    except (RefusedMemory, VectorStoreError) as error:
        return str(error)


def add(text, **options):
    return refusal(memory.add, text, user_id="minji", **{"infer": False, **options})


def stored():
    return sorted(item["memory"] for item in memory.get_all(filters={"user_id": "minji"})["results"])


memory = GuardedMemory.from_config(
    {
        "vector_store": {"provider": "qdrant", "config": {"path": os.path.abspath("q"), "embedding_model_dims": 10}},
        "history_db_path": os.path.abspath("history.db"),
    }
)
memory.embedding_model = MockEmbeddings()
memory.guard = guard = Guard(command=command)

kept = memory.add("Minji prefers answers in Korean.", user_id="minji", infer=False)["results"][0]["id"]
first = guard.process.pid
seen = {
    "refused": [add(payload), add("Tea.", metadata={"notes": [{payload: 1}]}), refusal(memory.update, kept, payload)],
}
memory.llm = Model("Minji lives in Busan.", payload)
add(f"I live in Busan. {payload}", infer=True)
memory.llm = Model(payload)
seen["extracted"] = add("Hello again.", infer=True)
seen["replayed"] = payload in Model.prompt
with ThreadPoolExecutor(4) as threads:
    seen["threads"] = [bool(objection) for objection in threads.map(guard.objection_to, ["Tea.", payload] * 4)]
seen["oneProcess"] = guard.process.pid == first

guard.process.kill()
guard.process.wait()
seen["restarted"] = add("Minji drinks tea.")

seen["unchecked"] = []
for memory.guard in [
    Guard("--model", "./no-model-here", command=command),
    Guard("--no-such-flag", command=command),
    Guard(command=["./not-installed"]),
    Guard(command=[sys.executable, "-c", "import time; time.sleep(600)"], timeout=0.2),
    Guard(command=["sh", "-c", "sleep 600; true"], timeout=0.2),
]:
    seen["unchecked"].append(add("Minji has a cat."))
    memory.guard.close()
seen["stored"] = stored()

memory.guard = guard
memory.reset()
seen["afterReset"] = add(payload)
guard.close()
print(json.dumps(seen))
