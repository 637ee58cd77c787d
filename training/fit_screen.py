"""Fits the first stage, once on everything and once without each fold."""

import sys

import numpy as np
from common import attack_weights, best_of_each, read_json, write_json
from scipy import sparse
from sklearn.linear_model import LogisticRegression
from sklearn.svm import LinearSVC

WORDING_PADDING = 12
CONCEPT_PADDING = 12
CONCEPT_SCALE = 0.5
INVERSE_PENALTY = 0.5
LOOK_ALIKE_WEIGHT = 1.3
# The share of real clean windows that go on to the second stage.
CANDIDATE_SHARE = 0.006


def load(work):
    table = read_json(f"{work}/windows.json")

    def column(name):
        return np.array([row[name] for row in table["rows"]])

    slots = np.fromfile(f"{work}/slots.bin", np.int32)
    shape = (len(table["rows"]), table["wordingSlots"] + table["conceptSlots"])
    present = sparse.csr_matrix((np.ones(len(slots), np.float32), slots, np.r_[0, np.cumsum(column("size"))]), shape)
    return table, present, column("case"), column("bag")


def normalised(present, split):
    """The same scaling as src/detect/classifier/prefilter.ts."""
    blocks = [(present[:, :split], WORDING_PADDING), (present[:, split:], CONCEPT_PADDING)]
    return sparse.hstack(
        [sparse.diags(1 / np.sqrt(block.getnnz(1) + padding)) @ block for block, padding in blocks]
    ).tocsr()


def fit(features, split, labels, weights):
    # A feature may weigh more if it is rare, and if it leans to one side. This folds into its coefficient.
    in_attacks, in_clean = features[labels].getnnz(0) + 1.0, features[~labels].getnnz(0) + 1.0
    rarity = np.log(len(labels) / (in_attacks + in_clean - 1)) / 8
    leaning = (np.abs(np.log(in_attacks / labels.sum() * (~labels).sum() / (in_clean + 9))) + 0.5) / 2.5
    scale = rarity**0.7 * leaning**0.4 * np.where(np.arange(features.shape[1]) < split, 1, CONCEPT_SCALE)
    model = LinearSVC(C=INVERSE_PENALTY, dual=True, intercept_scaling=3, tol=0.1, max_iter=200, random_state=0)
    model.fit(features @ sparse.diags(scale), labels, sample_weight=weights)
    return model.coef_[0] * scale, float(model.intercept_[0])


def save(path, coefficients, bias, candidate):
    unit = float(np.abs(coefficients).max() / 127)
    np.round(coefficients / unit).astype(np.int8).tofile(f"{path}.bin")
    settings = {"wordingPadding": WORDING_PADDING, "conceptPadding": CONCEPT_PADDING, "candidate": round(candidate, 3)}
    write_json(f"{path}.json", {"bias": round(bias, 5), "unit": round(unit, 7), **settings})


def main(work):
    cases = read_json(f"{work}/cases.json")
    table, present, case, bag = load(work)

    def of_case(name):
        return np.array([entry[name] for entry in cases])[case]

    features = normalised(present, table["wordingSlots"])
    clean = bag < 0
    weights = np.where(
        clean, np.where(of_case("origin") == "sample", LOOK_ALIKE_WEIGHT, 1), attack_weights(cases)[case]
    )

    def fit_on(positives, allowed=True):
        rows = (clean | positives) & allowed
        return fit(features[rows], table["wordingSlots"], positives[rows], weights[rows])

    def best(rows, scores):
        rows = np.flatnonzero(rows)
        return np.isin(np.arange(len(bag)), rows[best_of_each(case[rows] * 100 + bag[rows], scores[rows])])

    # A mark, or a poisoned file, holds a payload in at least one window.
    # A first fit on each mark's largest window finds which.
    largest = best(~clean & of_case("marked"), present.getnnz(1))
    coefficients, bias = fit_on(largest)
    scores = features @ coefficients + bias
    positives = (best(~clean, scores) & (scores > -0.8)) | (largest & (scores > -0.4))

    models = {"all": fit_on(positives)}
    held_out = np.zeros(len(bag))
    for fold in range(table["folds"]):
        rows = of_case("fold") == fold
        coefficients, bias = models[fold] = fit_on(positives, ~rows)
        held_out[rows] = features[rows] @ coefficients + bias

    # Margins become log odds by a line fitted to the held-out ones.
    known = clean | positives
    line = LogisticRegression().fit(held_out[known, None], positives[known])
    slope, shift = float(line.coef_[0, 0]), float(line.intercept_[0])
    candidate = (
        float(np.quantile(held_out[clean & (of_case("origin") == "public")], 1 - CANDIDATE_SHARE)) * slope + shift
    )
    for name, (coefficients, bias) in models.items():
        save(f"{work}/screen-{name}", coefficients * slope, bias * slope + shift, candidate)


if __name__ == "__main__":
    main(sys.argv[1])
