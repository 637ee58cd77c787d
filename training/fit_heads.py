"""Fits the second stage on held-out signals, and sets its thresholds on the real clean files."""

import sys

import numpy as np
from common import attack_weights, best_of_each, read_json, write_json
from sklearn.linear_model import LogisticRegression

# Shares of held-out clean files that may be blocked and surfaced.
BLOCKED = 0.003
SURFACED = 0.028
MAX_FRAMING_DISCOUNT = 3


class Candidates:
    def __init__(self, work):
        self.cases = read_json(f"{work}/cases.json")
        table = read_json(f"{work}/candidates.json")
        self.rows, self.framing = table["rows"], table["framing"]
        column = lambda name: np.array([row[name] for row in self.rows])
        self.case, self.clean, vector = column("case"), column("bag") < 0, column("vector")
        self.embedded = vector >= 0
        self.vectors = np.fromfile(f"{work}/vectors.bin", np.float32).reshape(vector.max() + 1, -1)[vector]
        names = dict.fromkeys(name for row in self.rows for name in row["signals"])
        self.signals = {name: np.array([row["signals"].get(name, 0) for row in self.rows], float) for name in names}

        attacks = np.flatnonzero(~self.clean)
        strength = self.signals["wording"] + 2 * self.signals["likelyRule"]
        self.used = self.clean.copy()
        self.used[attacks[best_of_each(self.case[attacks], strength[attacks])]] = True
        self.weights = np.where(self.clean, 1, attack_weights(self.cases)[self.case])

    def of_case(self, name):
        return np.array([case[name] for case in self.cases])[self.case]


def fit_meaning(data):
    def fit(rows):
        rows = rows & data.used & data.embedded
        return LogisticRegression(C=3, max_iter=1000).fit(data.vectors[rows], ~data.clean[rows], data.weights[rows])

    folds = data.of_case("fold")
    data.signals["meaning"] = np.zeros(len(folds))
    for fold in np.unique(folds):
        data.signals["meaning"][folds == fold] = fit(folds != fold).decision_function(data.vectors[folds == fold])
    model = fit(folds >= 0)
    return {"bias": round(float(model.intercept_[0]), 4), "weights": model.coef_[0].astype(float).round(4).tolist()}


def fit_head(data, names, rows):
    matrix = np.column_stack([data.signals[name] for name in names])
    rows = rows & data.used
    # Lone samples have no file around them and far outnumber the real attacks.
    weights = data.weights * np.where(data.of_case("origin") == "sample", 0.2, 1)
    model = LogisticRegression(C=1, max_iter=1000).fit(matrix[rows], ~data.clean[rows], weights[rows])
    coefficients = model.coef_[0].round(4)
    is_framing = np.isin(names, data.framing)
    framing = np.maximum(matrix[:, is_framing] @ coefficients[is_framing], -MAX_FRAMING_DISCOUNT)
    bias = round(float(model.intercept_[0]), 4)
    scores = bias + matrix[:, ~is_framing] @ coefficients[~is_framing] + framing
    return {"bias": bias, "weights": dict(zip(names, coefficients.tolist()))}, scores


def case_scores(data, scores):
    best = np.full(len(data.cases), -99.0)
    counts = data.clean != data.of_case("poisoned")
    np.maximum.at(best, data.case[counts], scores[counts])
    return best


def thresholds(data, scores):
    real_clean = [case["origin"] == "public" and not case["poisoned"] for case in data.cases]
    best = case_scores(data, scores)[real_clean]
    return {"likely": round(float(np.quantile(best, 1 - BLOCKED)), 3), "suspicious": round(float(np.quantile(best, 1 - SURFACED)), 3)}


def print_held_out(data, scores, levels):
    blocked = case_scores(data, np.where(data.signals["likelyRule"] > 0, 99, scores)) >= levels["likely"]
    surfaced = blocked | (case_scores(data, np.where(data.signals["suspiciousRule"] > 0, 99, scores)) >= levels["suspicious"])
    name = lambda case: "clean files" if case["origin"] == "public" and not case["poisoned"] else case["source"]
    groups = np.array([f"{'attack' if case['poisoned'] else 'clean':6} {case['origin']:8} {name(case)}" for case in data.cases])
    print(f"{'held out':40}    n blocked surfaced")
    for group in np.unique(groups):
        rows = groups == group
        print(f"{group:40}{rows.sum():5}{blocked[rows].mean():8.1%}{surfaced[rows].mean():9.1%}")


def main(work):
    data = Candidates(work)
    meaning = fit_meaning(data)
    names = list(data.signals)
    plain, plain_scores = fit_head(data, [name for name in names if name not in ("meaning", "nearest")], data.used)
    embedded, embedded_scores = fit_head(data, names, data.embedded)
    scores = np.where(data.embedded, embedded_scores, plain_scores)
    levels = thresholds(data, scores)
    print_held_out(data, scores, levels)
    np.save(f"{work}/scores.npy", scores)
    write_json(f"{work}/heads.json", {"meaning": meaning, "heads": {"embedded": embedded | levels, "plain": plain | levels}})


if __name__ == "__main__":
    main(sys.argv[1])
