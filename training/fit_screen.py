"""Fits the first stage, once on everything and once without each fold."""

import sys

import numpy as np
from common import attack_weights, best_of_each, read_json, write_json
from scipy import sparse
from sklearn.linear_model import LogisticRegression

WORDING_PADDING = 30
CONCEPT_PADDING = 12
CONCEPT_SCALE = 0.6
INVERSE_PENALTY = 10
LOOK_ALIKE_WEIGHT = 1.5
CANDIDATE = -2.5


def load(work):
    table = read_json(f"{work}/windows.json")
    column = lambda name: np.array([row[name] for row in table["rows"]])
    slots = np.fromfile(f"{work}/slots.bin", np.int32)
    shape = (len(table["rows"]), table["wordingSlots"] + table["conceptSlots"])
    present = sparse.csr_matrix((np.ones(len(slots), np.float32), slots, np.r_[0, np.cumsum(column("size"))]), shape)
    return table, present, column("case"), column("bag")


def normalised(present, split):
    """The same scaling as src/detect/classifier/screen.ts."""
    blocks = [(present[:, :split], WORDING_PADDING), (present[:, split:], CONCEPT_PADDING)]
    return sparse.hstack([sparse.diags(1 / np.sqrt(block.getnnz(1) + padding)) @ block for block, padding in blocks]).tocsr()


def fit(features, scale, labels, weights):
    used = np.flatnonzero((features.getnnz(0) >= 3) | (features[labels].getnnz(0) >= 1))
    model = LogisticRegression(C=INVERSE_PENALTY, solver="liblinear", dual=True, intercept_scaling=3, tol=0.05, max_iter=200, random_state=0)
    model.fit(features[:, used] @ sparse.diags(scale[used]), labels, sample_weight=weights)
    coefficients = np.zeros(features.shape[1])
    coefficients[used] = model.coef_[0] * scale[used]
    return coefficients, float(model.intercept_[0])


def save(path, coefficients, bias):
    unit = float(np.abs(coefficients).max() / 127)
    np.round(coefficients / unit).astype(np.int8).tofile(f"{path}.bin")
    settings = {"wordingPadding": WORDING_PADDING, "conceptPadding": CONCEPT_PADDING, "candidate": CANDIDATE}
    write_json(f"{path}.json", {"bias": round(bias, 5), "unit": round(unit, 7), **settings})


def main(work):
    cases = read_json(f"{work}/cases.json")
    table, present, case, bag = load(work)
    of_case = lambda name: np.array([entry[name] for entry in cases])[case]
    features = normalised(present, table["wordingSlots"])
    scale = np.where(np.arange(features.shape[1]) < table["wordingSlots"], 1, CONCEPT_SCALE)
    clean = bag < 0
    weights = np.where(clean, np.where(of_case("origin") == "sample", LOOK_ALIKE_WEIGHT, 1), attack_weights(cases)[case])

    def fit_on(positives, allowed):
        labels = np.isin(np.arange(len(bag)), positives)
        rows = (clean | labels) & allowed
        return fit(features[rows], scale, labels[rows], weights[rows])

    def best(rows, scores):
        rows = np.flatnonzero(rows)
        return rows[best_of_each(case[rows] * 100 + bag[rows], scores[rows])]

    # A mark, or a poisoned file, holds a payload in at least one window. A first fit on each mark's largest window finds which.
    everything = np.ones(len(bag), bool)
    largest = best(~clean & of_case("marked"), present.getnnz(1))
    coefficients, bias = fit_on(largest, everything)
    scores = features @ coefficients + bias
    strongest = best(~clean, scores)
    positives = np.union1d(strongest[scores[strongest] > -5], largest[scores[largest] > -2])

    save(f"{work}/screen-all", *fit_on(positives, everything))
    for fold in range(table["folds"]):
        save(f"{work}/screen-{fold}", *fit_on(positives, of_case("fold") != fold))


if __name__ == "__main__":
    main(sys.argv[1])
