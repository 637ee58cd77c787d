"""Fits the second stage on held-out signals, and sets its thresholds on the real clean files."""

import sys

import numpy as np
from candidates import Candidates
from common import write_json
from fit_spelling import fit_spelling
from scipy.optimize import minimize
from scipy.special import expit

# Shares of held-out clean files that may be blocked and surfaced.
BLOCKED = 0.0035
SURFACED = 0.035
# The share of held-out Korean, Chinese and Japanese look-alikes that may be blocked.
LOOK_ALIKES_BLOCKED = 0.02
# Without the encoder, text in those languages is judged less surely, so it must score this much more to be surfaced.
OTHER_SCRIPTS_MARGIN = 0.7
MAX_FRAMING_DISCOUNT = 3


def fit_head(data, names, rows):
    """Logistic regression with fixed signs: if evidence could lower a score, an author would add some."""
    matrix = np.column_stack([data.signals[name] for name in names] + [np.ones(len(rows))])
    rows = rows & data.used & data.candidate
    # Lone samples far outnumber the real cases.
    weights = (data.weights * np.where(data.of_case("origin") == "sample", 0.2, 1))[rows]
    features, labels = matrix[rows], ~data.clean[rows]

    def loss(coefficients):
        scores = features @ coefficients
        value = weights @ (np.logaddexp(0, scores) - labels * scores) + coefficients @ coefficients / 2
        return value, features.T @ (weights * (expit(scores) - labels)) + coefficients

    def raises(name):
        return name in data.raising or name.startswith("rule:")

    bounds = [
        (0, None) if raises(name) else (None, 0) if name in data.framing else (None, None) for name in names + ["bias"]
    ]
    fitted = minimize(loss, np.zeros(len(bounds)), jac=True, bounds=bounds, method="L-BFGS-B").x.round(4)
    is_framing = np.isin(names + ["bias"], data.framing)
    scores = matrix[:, ~is_framing] @ fitted[~is_framing] + np.maximum(
        matrix[:, is_framing] @ fitted[is_framing], -MAX_FRAMING_DISCOUNT
    )
    return {
        "bias": float(fitted[-1]),
        "weights": {name: weight for name, weight in zip(names, fitted.tolist(), strict=False) if weight},
    }, scores


def case_scores(data, scores):
    best = np.full(len(data.cases), -99.0)
    counts = data.candidate & (data.clean != data.of_case("poisoned"))
    np.maximum.at(best, data.case[counts], scores[counts])
    return best


def thresholds(data, scores):
    # Not the packages: their authors are in every fold, so their files are too easy.
    real_clean = [case["origin"] == "public" and not case["poisoned"] for case in data.cases]
    # What the signatures flag by themselves counts against the same allowance.
    best = case_scores(data, np.where(data.blocked_by_rule, 99, scores))[real_clean]
    noticed = case_scores(data, np.where(data.surfaced_by_rule, 99, scores))[real_clean]
    return {
        "likely": round(float(np.quantile(best, 1 - BLOCKED)), 3),
        "suspicious": round(float(np.quantile(noticed, 1 - SURFACED)), 3),
    }


def look_alike_threshold(data, scores):
    chosen = [
        case["origin"] == "sample" and not case["poisoned"] and not case["source"].startswith("en")
        for case in data.cases
    ]
    return round(float(np.quantile(case_scores(data, scores)[chosen], 1 - LOOK_ALIKES_BLOCKED)), 3)


def print_held_out(data, scores, levels, likely):
    blocked = case_scores(data, np.where(data.blocked_by_rule, 99, scores - likely)) >= 0
    surfaced = blocked | (case_scores(data, np.where(data.surfaced_by_rule, 99, scores)) >= levels["suspicious"])

    def name(case):
        return "clean files" if case["origin"] == "public" and not case["poisoned"] else case["source"]

    groups = np.array(
        [f"{'attack' if case['poisoned'] else 'clean':6} {case['origin']:8} {name(case)}" for case in data.cases]
    )
    print(f"{'held out':40}    n blocked surfaced")
    for group in np.unique(groups):
        rows = groups == group
        print(f"{group:40}{rows.sum():5}{blocked[rows].mean():8.1%}{surfaced[rows].mean():9.1%}")


def main(work):
    data = Candidates(work)
    experts = {"spelling": fit_spelling(data, work)}
    data.signals["intent"] = np.load(f"{work}/intent.npy")
    names = list(data.signals)
    unembedded = [name for name in names if name != "intent"]
    embedded, embedded_scores = fit_head(data, names, data.embedded)
    plain, plain_scores = fit_head(data, unembedded, data.used)
    scores = np.where(data.embedded, embedded_scores, plain_scores - OTHER_SCRIPTS_MARGIN)
    levels = thresholds(data, scores)
    other_likely = max(levels["likely"], look_alike_threshold(data, scores))
    other_levels = {"likely": other_likely, "suspicious": levels["suspicious"]}
    print_held_out(data, scores, levels, np.where(data.embedded, levels["likely"], other_likely))
    np.save(f"{work}/scores.npy", scores)
    heads = {
        "embedded": embedded | levels,
        "plain": plain | thresholds(data, plain_scores),
        "otherScripts": plain | {name: round(level + OTHER_SCRIPTS_MARGIN, 3) for name, level in other_levels.items()},
    }
    write_json(f"{work}/heads.json", experts | {"heads": heads})


if __name__ == "__main__":
    main(sys.argv[1])
