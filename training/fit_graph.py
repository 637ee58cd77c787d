"""Scores what each encoder left out, and writes their average as one graph.

Its output is the score, and then a vector like the base model's embedding.
"""

import sys

import numpy as np
import torch
from candidates import Candidates
from common import write_json, write_probes
from encoder import Encoder
from export_intent import VECTOR_LAYERS, export
from fit_intent import batches, left_out
from sklearn.linear_model import Ridge
from sklearn.preprocessing import normalize

TEXTS = 6000


def averaged(work, base, *halves):
    """The halves start from one model and stay near it, so their weights can be averaged."""
    encoder, saved = Encoder(base), [torch.load(f"{work}/encoder-{half}.pt") for half in halves]
    for tensor, *fitted in zip([*encoder.changes.values(), encoder.head], *saved, strict=True):
        tensor.copy_(torch.stack(fitted).mean(0))
    return encoder


def scores_of(encoder, data, rows):
    scores = np.full(len(rows), np.nan)
    for batch, texts in batches(data, np.flatnonzero(rows & data.embedded)):
        scores[batch] = encoder(*texts).numpy()
    return scores


@torch.no_grad()
def main(work, base):
    data = Candidates(work)
    held_out = [scores_of(averaged(work, base, half), data, left_out(data, half) & data.candidate) for half in (0, 1)]
    np.save(f"{work}/intent.npy", np.fmax(*held_out))

    original, encoder = Encoder(base), averaged(work, base, 0, 1)
    rows = np.random.default_rng(0).permutation(np.flatnonzero(data.used & data.embedded & data.candidate))
    texts = [batch for _, batch in batches(data, rows[:TEXTS])]
    states = torch.cat([encoder.embed(*batch, VECTOR_LAYERS) for batch in texts]).numpy()
    wanted = normalize(torch.cat([original.embed(*batch) for batch in texts]).numpy())
    fitted = Ridge().fit(states, wanted)
    print(f"graph: mean cosine to the base embedding {(normalize(fitted.predict(states)) * wanted).sum(1).mean():.2f}")

    to_vector = np.vstack([fitted.coef_.T, fitted.intercept_])
    write_json(f"{work}/intent.json", export(encoder, to_vector, base, f"{work}/intent.bin"))
    write_probes(work, "intent", data.cases, data.case, scores_of(encoder, data, data.of_case("probe")))


if __name__ == "__main__":
    main(*sys.argv[1:])
