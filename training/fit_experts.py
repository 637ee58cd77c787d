"""Second opinions on the first stage's candidates. Each leaves its held-out scores in `data.signals`."""

import numpy as np
from scipy import sparse
from sklearn.svm import LinearSVC

LANDMARKS = 2200
SHARPNESS = 3


def held_out_and_final(data, name, rows, fit, score):
    folds = data.of_case("fold")
    data.signals[name] = np.zeros(len(folds))
    for fold in np.unique(folds):
        data.signals[name][folds == fold] = score(fit(rows & (folds != fold)), folds == fold)
    return fit(rows)


def svm(data, features, rows, inverse_penalty):
    # Real files count for more, so that the corpus's own manner of writing is not what gets learnt.
    weights = data.weights * np.where(data.of_case("origin") == "sample", 1, np.where(data.clean, 1.5, 3))
    model = LinearSVC(C=inverse_penalty, dual=True, tol=0.01, random_state=0).fit(features, ~data.clean[rows], weights[rows])
    return model.coef_[0], float(model.intercept_[0])


def fit_spelling(data, work):
    sizes = np.array([row["spelling"] for row in data.rows])
    slots = np.fromfile(f"{work}/spelling-slots.bin", np.int32)
    features = sparse.csr_matrix((np.repeat(sizes**-0.5, sizes), slots, np.r_[0, np.cumsum(sizes)]), (len(sizes), data.spelling_slots))

    def fit(rows):
        holders = features[rows].getnnz(0)
        rarity = (holders >= 2) * (np.log(rows.sum() / (holders + 1)) + 1) / 5
        coefficients, bias = svm(data, features[rows] @ sparse.diags(rarity), rows, 0.5)
        return coefficients * rarity, bias

    coefficients, bias = held_out_and_final(data, "spelling", data.used, fit, lambda model, rows: features[rows] @ model[0] + model[1])
    unit = float(np.abs(coefficients).max() / 127)
    np.round(coefficients / unit).astype(np.int8).tofile(f"{work}/spelling.bin")
    return {"bias": round(bias, 5), "unit": round(unit, 7)}


def fit_meaning(data, work):
    """A kernel machine over a sample of embeddings (Nystroem's method), stored as the scanner will read them."""
    kernel = lambda vectors, landmarks: np.exp(SHARPNESS * (vectors @ landmarks.T - 1))

    def fit(rows):
        chosen = data.vectors[np.random.default_rng(0).choice(np.flatnonzero(rows), LANDMARKS, replace=False)]
        packed = np.round(chosen * 127 / np.abs(chosen).max(1, keepdims=True))
        landmarks = packed / np.linalg.norm(packed, axis=1, keepdims=True)
        whitening = np.linalg.inv(np.linalg.cholesky(kernel(landmarks, landmarks) + 0.01 * np.eye(LANDMARKS))).T.astype(np.float32)
        coefficients, bias = svm(data, kernel(data.vectors[rows], landmarks) @ whitening, rows, 1)
        return packed, landmarks, whitening @ coefficients, bias

    score = lambda model, rows: kernel(data.vectors[rows], model[1]) @ model[2] + model[3]
    packed, _, weights, bias = held_out_and_final(data, "meaning", data.used & data.embedded, fit, score)
    packed.astype(np.int8).tofile(f"{work}/landmarks.bin")
    return {"bias": round(bias, 4), "sharpness": SHARPNESS, "weights": weights.round(3).tolist()}
