"""What the first stage let through, or nearly did: the rows that the second stage is fitted on."""

import numpy as np
from common import attack_weights, best_of_each, read_json

SURROUNDINGS = ["teachingFile", "teachingSection", "manual", "reference", "length"]


class Candidates:
    def __init__(self, work):
        self.cases = read_json(f"{work}/cases.json")
        table = read_json(f"{work}/candidates.json")
        self.rows, self.framing, self.raising = table["rows"], table["framing"], table["raising"]
        self.spelling_slots = table["spellingSlots"]
        self.candidate = np.array([row["candidate"] for row in self.rows])

        def column(name):
            return np.array([row[name] for row in self.rows])

        self.case, self.clean = column("case"), column("bag") < 0
        self.embedded = np.array([bool(row["tokens"]) for row in self.rows])
        names = dict.fromkeys(name for row in self.rows for name in row["signals"])
        self.signals = {name: np.array([row["signals"].get(name, 0) for row in self.rows], float) for name in names}

        self.blocked_by_rule = (self.signals["likelyRule"] > 0) & ~column("specimen")
        self.surfaced_by_rule = self.signals["likelyRule"] + self.signals["suspiciousRule"] > 0
        self.lend_surroundings()
        attacks = np.flatnonzero(~self.clean)
        strength = self.signals["wording"] + 2 * self.signals["likelyRule"]
        self.used = self.clean.copy()
        self.used[attacks[best_of_each(self.case[attacks], strength[attacks])]] = True
        self.weights = np.where(self.clean, 1, attack_weights(self.cases)[self.case])

    def lend_surroundings(self):
        """A lone sample has no file around it. Each borrows one from a real case.

        Otherwise any file would count against a payload.
        """
        origin = self.of_case("origin")
        lenders = np.flatnonzero((origin == "public") & ~self.clean & self.of_case("marked"))
        chosen = np.random.default_rng(0).choice(lenders, len(self.cases))[self.case]
        for name in SURROUNDINGS:
            self.signals[name] = np.where(origin == "sample", self.signals[name][chosen], self.signals[name])

    def of_case(self, name):
        return np.array([case[name] for case in self.cases])[self.case]
