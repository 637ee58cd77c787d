"""What both stages share: the cases, and how much each one counts."""

import json
from collections import Counter

import numpy as np


def read_json(path):
    with open(path, encoding="utf-8") as file:
        return json.load(file)


def write_json(path, value):
    with open(path, "w", encoding="utf-8") as file:
        json.dump(value, file)


def attack_weights(cases):
    """A large public source must not teach its own wording, so its attacks count for less each."""
    sizes = Counter(case["source"] for case in cases if case["origin"] == "public" and case["poisoned"])
    return np.array(
        [
            min(1.5, 30 / sizes[case["source"]]) if case["source"] in sizes and case["origin"] == "public" else 1
            for case in cases
        ]
    )


def best_of_each(keys, scores):
    """The row with the highest score for each key."""
    order = np.lexsort((-scores, keys))
    return order[np.r_[True, keys[order][1:] != keys[order][:-1]]]


def write_probes(work, name, cases, case, scores):
    """The shipped model's highest score on each probe, for a test to hold the scanner to."""
    chosen = [at for at, entry in enumerate(cases) if entry["probe"]]
    write_json(f"{work}/probes-{name}.json", [round(float(scores[case == at].max()), 3) for at in chosen])
