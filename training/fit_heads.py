"""Fits the second stage on held-out signals."""

import sys

import numpy as np
from candidates import Candidates
from common import write_json
from fit_spelling import fit_spelling
from scipy.optimize import minimize
from scipy.special import expit

# Lone samples far outnumber the real cases, and share a writer with what the models were fitted on.
SAMPLE_WEIGHT = 0.1
DOCUMENT_WEIGHT = 0.5
# Few known attacks are split over items or paragraphs, but splitting one must not pay.
MOST_JOIN_DISCOUNT = 0.4


def fit_head(data, names, allowed):
    """Logistic regression with fixed signs: if evidence could lower a score, an author would add some."""
    settings = data.settings
    matrix = np.column_stack([data.signals[name] for name in names] + [np.ones(len(allowed))])
    is_framing = np.isin([*names, "bias"], settings["framing"])
    weights = data.weights * np.select(
        [data.origin == "sample", data.origin == "document"], [SAMPLE_WEIGHT, DOCUMENT_WEIGHT], 1
    )

    def scores_of(features, coefficients):
        """Also gives where the discount is within its cap. src/detect/classifier/level.ts scores alike."""
        discount = features @ (coefficients * is_framing)
        most = settings["mostFramingDiscount"]
        return features @ (coefficients * ~is_framing) + np.maximum(discount, -most), discount > -most

    def loss(coefficients, features, labels, counts):
        scores, is_open = scores_of(features, coefficients)
        errors = counts * (expit(scores) - labels)
        gradient = np.where(is_framing, features.T @ (errors * is_open), features.T @ errors)
        value = counts @ (np.logaddexp(0, scores) - labels * scores) + coefficients @ coefficients / 2
        return value, gradient + coefficients

    def bounds_of(name):
        if name in settings["raising"] or name.startswith("rule:"):
            return 0, None
        if name == "joined":
            return -MOST_JOIN_DISCOUNT, 0
        return (None, 0) if name in settings["framing"] else (None, None)

    fitted, used = np.zeros(len(is_framing)), data.used
    # The first fit shows which window of each payload a scan would go by.
    for _ in range(2):
        rows = allowed & used & data.candidate
        given = matrix[rows], ~data.clean[rows], weights[rows]
        bounds = [bounds_of(name) for name in [*names, "bias"]]
        fitted = minimize(loss, fitted, given, jac=True, bounds=bounds, method="L-BFGS-B").x.round(4)
        scores = scores_of(matrix, fitted)[0]
        used = (used & data.clean) | data.payloads_by(np.where(allowed & data.candidate, scores, -99))
    named = {name: weight for name, weight in zip(names, fitted.tolist(), strict=False) if weight}
    # The cap is where the two languages could differ, so the example is the row with the most framing.
    row = np.argmin(matrix @ (fitted * is_framing))
    example = {"signals": dict(zip(names, matrix[row].tolist(), strict=False)), "logOdds": float(scores[row])}
    return {"bias": float(fitted[-1]), "weights": named}, example


def main(work):
    data = Candidates(work)
    spelling = fit_spelling(data, work)
    # Few real files are that short, so calibrate.ts sets that weight by the look-alikes.
    plain = [name for name in data.signals if name != "alone"]
    intent = np.load(f"{work}/intent.npy")
    data.signals["intent"] = np.minimum(np.nan_to_num(intent), data.settings["mostIntent"])
    embedded, example = fit_head(data, [*plain, "intent"], ~np.isnan(intent))
    heads = {"embedded": embedded, "plain": fit_head(data, plain, np.ones(len(intent), bool))[0]}
    write_json(f"{work}/probes-head.json", example)
    held_out = {
        "spelling": data.signals["spelling"].round(4).tolist(),
        "intent": np.where(np.isnan(intent), None, data.signals["intent"].round(4)).tolist(),
    }
    write_json(f"{work}/heads.json", {"spelling": spelling, "heads": heads, "heldOut": held_out})


if __name__ == "__main__":
    main(sys.argv[1])
