"""A second opinion on the first stage's candidates, from their characters.

It leaves its held-out scores in `data.signals`.
"""

import numpy as np
from common import write_probes
from scipy import sparse
from sklearn.svm import LinearSVC


def held_out_and_final(data, name, rows, fit, score):
    folds = data.fold
    data.signals[name] = np.zeros(len(folds))
    for fold in np.unique(folds):
        data.signals[name][folds == fold] = score(fit(rows & (folds != fold)), folds == fold)
    return fit(rows)


def svm(data, features, rows, inverse_penalty):
    # Real files count for more, so that the corpus's own manner of writing is not what gets learnt.
    weights = data.weights * np.where(data.origin == "sample", 1, np.where(data.clean, 1.5, 3))
    model = LinearSVC(C=inverse_penalty, dual=True, tol=0.01, random_state=0).fit(
        features, ~data.clean[rows], weights[rows]
    )
    return model.coef_[0], float(model.intercept_[0])


def fit_spelling(data, work):
    sizes = np.array([row["spelling"] for row in data.rows])
    slots = np.fromfile(f"{work}/spelling-slots.bin", np.int32)
    features = sparse.csr_matrix(
        (np.repeat(sizes**-0.5, sizes), slots, np.r_[0, np.cumsum(sizes)]), (len(sizes), data.settings["spellingSlots"])
    )

    def fit(rows):
        holders = features[rows].getnnz(0)
        rarity = (holders >= 2) * (np.log(rows.sum() / (holders + 1)) + 1) / 5
        coefficients, bias = svm(data, features[rows] @ sparse.diags(rarity), rows, 0.5)
        return coefficients * rarity, bias

    coefficients, bias = held_out_and_final(
        data, "spelling", data.used, fit, lambda model, rows: features[rows] @ model[0] + model[1]
    )
    write_probes(work, "spelling", data.cases, data.case, features @ coefficients + bias)
    unit = float(np.abs(coefficients).max() / 127)
    np.round(coefficients / unit).astype(np.int8).tofile(f"{work}/spelling.bin")
    return {"bias": round(bias, 5), "unit": round(unit, 7)}
