"""Fits the first stage, once on everything and once without each fold."""

import sys

import numpy as np
from common import attack_weights, best_of_each, read_json, write_json, write_probes
from scipy import sparse
from sklearn.linear_model import LogisticRegression
from sklearn.svm import LinearSVC

WORDING_PADDING = 12
CONCEPT_PADDING = 12
CONCEPT_SCALE = 0.7
INVERSE_PENALTY = 0.5
LOOK_ALIKE_WEIGHT = 1.3
REAL_ATTACK_WEIGHT = 2.5
# The share of real clean windows that go on to the second stage.
CANDIDATE_SHARE = 0.006
# Only the clean windows near the margin shape the fit, so it gets the highest-scoring ones and a sample of the rest.
HARD_SHARE, RANDOM_SHARE = 0.1, 0.03


class Windows:
    def __init__(self, work):
        self.cases = read_json(f"{work}/cases.json")
        table = read_json(f"{work}/windows.json")
        self.split, self.folds = table["wordingSlots"], table["folds"]
        self.case, self.bag, self.size = np.fromfile(f"{work}/windows.bin", np.int32).reshape(-1, 3).T
        self.clean = self.bag < 0
        slots, starts = np.fromfile(f"{work}/slots.bin", np.int32), np.r_[0, np.cumsum(self.size)]
        shape = (len(self.size), self.split + table["conceptSlots"])
        self.features = sparse.csr_matrix((self.values(slots, starts), slots, starts), shape)
        origin = self.of_case("origin")
        self.weights = np.where(
            self.clean,
            np.where(origin == "sample", LOOK_ALIKE_WEIGHT, 1),
            np.where(origin == "public", REAL_ATTACK_WEIGHT, 1) * attack_weights(self.cases)[self.case],
        )

    def values(self, slots, starts):
        """The same scaling as src/detect/classifier/prefilter.ts."""
        is_concept = slots >= self.split
        concepts = np.diff(np.r_[0, np.cumsum(is_concept, dtype=np.int32)][starts])

        def scale(counts):
            return np.repeat((counts**-0.5).astype(np.float32), self.size)

        return np.where(is_concept, scale(concepts + CONCEPT_PADDING), scale(self.size - concepts + WORDING_PADDING))

    def of_case(self, name):
        return np.array([entry[name] for entry in self.cases])[self.case]

    def best(self, rows, scores):
        """Of each mark's windows among the rows, the one with the highest score."""
        rows = np.flatnonzero(rows)
        chosen = np.zeros(len(self.bag), bool)
        chosen[rows[best_of_each(self.case[rows] * 100 + self.bag[rows], scores[rows])]] = True
        return chosen

    def holders(self, rows):
        return np.bincount(self.features.indices[np.repeat(rows, self.size)], minlength=self.features.shape[1])

    def fit(self, positives, negatives, hard):
        """`negatives` say how rare each feature is, and only the `hard` among them are fitted."""
        in_attacks, in_clean = self.holders(positives) + 1.0, self.holders(negatives) + 1.0
        # A feature may weigh more if it is rare, and if it leans to one side. This folds into its coefficient.
        rarity = np.log((positives | negatives).sum() / (in_attacks + in_clean - 1)) / 8
        leaning = (np.abs(np.log(in_attacks / positives.sum() * negatives.sum() / (in_clean + 9))) + 0.5) / 2.5
        scale = rarity**0.7 * leaning**0.4 * np.where(np.arange(len(rarity)) < self.split, 1, CONCEPT_SCALE)
        rows = positives | (negatives & hard)
        features = self.features[rows]
        features.data *= scale[features.indices]
        model = LinearSVC(C=INVERSE_PENALTY, dual=True, intercept_scaling=3, tol=0.1, max_iter=200, random_state=0)
        model.fit(features, positives[rows], sample_weight=self.weights[rows])
        return (model.coef_[0] * scale).astype(np.float32), float(model.intercept_[0])

    def score(self, model):
        return self.features @ model[0] + model[1]


def save(path, coefficients, bias, candidate):
    unit = float(np.abs(coefficients).max() / 127)
    np.round(coefficients / unit).astype(np.int8).tofile(f"{path}.bin")
    settings = {"wordingPadding": WORDING_PADDING, "conceptPadding": CONCEPT_PADDING, "candidate": round(candidate, 3)}
    write_json(f"{path}.json", {"bias": round(bias, 5), "unit": round(unit, 7), **settings})


def main(work):
    data = Windows(work)
    clean, origin, fold = data.clean, data.of_case("origin"), data.of_case("fold")

    # A mark, or a poisoned file, holds a payload in at least one window.
    # A first fit on each mark's largest window finds which.
    marked = ~clean & data.of_case("marked")
    largest = data.best(marked, data.size)
    hard = ~np.isin(origin, ["public", "package"]) | (np.random.default_rng(0).random(len(clean)) < RANDOM_SHARE)
    for _ in range(2):
        scores = data.score(data.fit(largest, clean, hard))
        hard |= scores > np.quantile(scores[clean], 1 - HARD_SHARE / 2)
    positives = (data.best(~clean, scores) & (scores > -0.8)) | (largest & (scores > -0.4)) | (marked & (scores > -0.3))

    models = {"all": data.fit(positives, clean, hard)}
    held_out = np.zeros(len(clean))
    for left_out in range(data.folds):
        rows = fold == left_out
        models[left_out] = data.fit(positives & ~rows, clean & ~rows, hard)
        held_out[rows] = data.score(models[left_out])[rows]

    # Margins become log odds by a line fitted to the held-out ones.
    known = clean | positives
    line = LogisticRegression().fit(held_out[known, None], positives[known])
    slope, shift = float(line.coef_[0, 0]), float(line.intercept_[0])
    candidate = float(np.quantile(held_out[clean & (origin == "public")], 1 - CANDIDATE_SHARE)) * slope + shift
    for name, (coefficients, bias) in models.items():
        save(f"{work}/screen-{name}", coefficients * slope, bias * slope + shift, candidate)
    write_probes(work, "screen", data.cases, data.case, data.score(models["all"]) * slope + shift)


if __name__ == "__main__":
    main(sys.argv[1])
