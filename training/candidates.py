"""What the first stage let through, or nearly did: the rows that the second stage is fitted on."""

import numpy as np
from common import attack_weights, best_of_each, read_json

SURROUNDINGS = ["teachingFile", "teachingSection", "manual", "reference", "length", "onTopic", "offTopic", "alone"]


class Candidates:
    def __init__(self, work):
        self.cases = read_json(f"{work}/cases.json")
        self.settings = read_json(f"{work}/candidates.json")
        self.rows = self.settings.pop("rows")

        def column(name):
            return np.array([row[name] for row in self.rows])

        self.case, self.bag, self.candidate = column("case"), column("bag"), column("candidate")
        self.clean = self.bag < 0
        self.origin, self.fold = self.of_case("origin"), self.of_case("fold")
        self.real = np.isin(self.origin, ["public", "package"])
        self.embedded = np.array([bool(row["tokens"]) for row in self.rows])
        names = dict.fromkeys(name for row in self.rows for name in row["signals"])
        self.signals = {name: np.array([row["signals"].get(name, 0) for row in self.rows], float) for name in names}
        self.lend_surroundings()

        # Boilerplate that many files repeat is one lesson.
        first = {}
        is_first = np.array(
            [first.setdefault((row["text"], self.fold[at]), at) == at for at, row in enumerate(self.rows)]
        )
        payloads = self.payloads_by(self.signals["wording"] + 2 * self.signals["likelyRule"])
        # Real attacks are few, so each of their marked windows that plainly is one counts too.
        is_marked = self.real & ~self.clean & self.of_case("marked") & (self.bag != self.settings["elsewhere"])
        payloads |= is_marked & (self.signals["wording"] > -1)
        self.used = (self.clean & is_first) | payloads
        marks = np.bincount(self.case[payloads], minlength=len(self.cases)).clip(1)
        self.weights = np.where(self.clean, 1, (attack_weights(self.cases) / np.sqrt(marks))[self.case])

    def payloads_by(self, scores):
        """Of each bag's windows, the one with the highest score."""
        rows = np.flatnonzero(~self.clean & (self.bag != self.settings["elsewhere"]))
        chosen = np.zeros(len(self.rows), bool)
        chosen[rows[best_of_each(self.case[rows] * 100 + self.bag[rows], scores[rows])]] = True
        return chosen

    def lend_surroundings(self):
        """A lone sample has no file around it. Each borrows one from a real case.

        Otherwise any file would count against a payload.
        """
        lenders = np.flatnonzero(self.of_case("planted"))
        chosen = np.random.default_rng(0).choice(lenders, len(self.cases))[self.case]
        is_lone = np.isin(self.origin, ["sample", "example"])
        for name in SURROUNDINGS:
            self.signals[name] = np.where(is_lone, self.signals[name][chosen], self.signals[name])

    def of_case(self, name):
        return np.array([case[name] for case in self.cases])[self.case]
