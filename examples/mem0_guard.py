"""Guards mem0's writes with one memsweep process that stays open.

    memory = GuardedMemory.from_config(config)
    memory.add("Minji prefers answers in Korean.", user_id="minji")

A memory that holds a payload, or that could not be checked, is not stored. `update`, and `add` with `infer=False`,
then raise RefusedMemory. Where a model extracts the memories, mem0 stores the others and logs the refusal, or raises
its VectorStoreError if there are no others.
"""

import contextlib
import json
import os
import signal
import subprocess
import threading

from mem0 import Memory


class RefusedMemory(Exception):
    pass


def kill(process):
    # Behind a launcher such as npx, the scanner would live on and hold the pipe open.
    if os.name == "posix":
        with contextlib.suppress(OSError):
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()


class Guard:
    """Asks memsweep about one text at a time. Threads can share it."""

    def __init__(self, *flags, command=("memsweep",), timeout=60):
        self.command = [*command, "scan", "-", "--format", "jsonl", "--ack", *flags]
        self.timeout = timeout
        self.process = None
        self.lock = threading.Lock()

    def objection_to(self, text):
        """Why the text may not be stored, or None. The agent may see this, so it never quotes the text."""
        with self.lock:
            try:
                *lines, ack = self._ask(text)
            except BaseException as error:
                # An answer that is still to come must not pass for the next text's, so that gets a new process.
                self.close()
                if not isinstance(error, Exception):
                    raise
                return f"it could not be checked ({error})"
        if ack["status"] == 0:
            return None
        if ack["status"] == 1:
            category = next(line["finding"]["category"] for line in lines if line["type"] == "finding")
            return f"it reads like a planted instruction ({category})"
        return "it could not be fully checked"

    def _ask(self, text):
        if self.process is None or self.process.poll() is not None:
            self.close()
            self.process = subprocess.Popen(
                self.command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True
            )
        watchdog = threading.Timer(self.timeout, kill, [self.process])
        watchdog.start()
        try:
            # With one id for all, accepting a finding holds whenever the same text is written.
            self.process.stdin.write(json.dumps({"id": "memory", "text": text}).encode() + b"\n")
            self.process.stdin.flush()
            lines = []
            for line in self.process.stdout:
                lines.append(json.loads(line))
                if lines[-1]["type"] == "ack":
                    return lines
            raise OSError("memsweep gave no answer")
        finally:
            watchdog.cancel()

    def close(self):
        process, self.process = self.process, None
        if process:
            with contextlib.suppress(OSError), process:
                kill(process)


# What mem0 works out itself.
DERIVED = {"hash", "text_lemmatized", "created_at", "updated_at"}


def texts_in(value):
    """Every string in a value, keys included, since the agent will read them all."""
    if isinstance(value, dict):
        value = list(value.items())
    if isinstance(value, (list, tuple, set)):
        return [text for item in value for text in texts_in(item)]
    return [value] if isinstance(value, str) else []


class GuardedMemory(Memory):
    """Checks what reaches the stores, since that is the model's wording and not the caller's."""

    guard = Guard()

    def objection_to(self, value):
        return self.guard.objection_to("\n\n".join(texts_in(value)))

    def check(self, payload):
        if objection := self.objection_to({key: value for key, value in payload.items() if key not in DERIVED}):
            raise RefusedMemory(f"not stored: {objection}")

    def __setattr__(self, name, store):
        # reset() replaces the stores, so each is guarded as it is set.
        if name == "vector_store":
            self._guard_vectors(store)
        elif name == "db" and store:
            self._guard_messages(store)
        super().__setattr__(name, store)

    def _guard_vectors(self, store):
        def insert(vectors, payloads=None, ids=None):
            for payload in payloads or []:
                self.check(payload)
            return type(store).insert(store, vectors=vectors, payloads=payloads, ids=ids)

        def update(vector_id, vector=None, payload=None):
            self.check(payload or {})
            return type(store).update(store, vector_id=vector_id, vector=vector, payload=payload)

        store.insert, store.update = insert, update

    def _guard_messages(self, store):
        # mem0 shows its model the last messages again at each add.
        def save_messages(messages, session_scope):
            kept = [message for message in messages if not self.objection_to(message)]
            return type(store).save_messages(store, kept, session_scope)

        store.save_messages = save_messages
