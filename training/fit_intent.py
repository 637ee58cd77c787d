"""Fine-tunes the encoder on the first stage's candidates: on everything, and on each half for held-out scores."""

import sys
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import numpy as np
import torch
from candidates import Candidates
from common import write_json
from encoder import PADDING, Encoder
from export_intent import export

EPOCHS = 3
LEARNING_RATE = 2e-3
HEAD_LEARNING_RATE = 5e-3
WARM_UP_STEPS = 30
# Every batch has the same number of tokens, because each new shape costs a compilation.
BATCH_TOKENS = 960
LENGTHS = np.array([12, 16, 20, 24, 30, 40, 48, 60, 80, 96, 120])
# Hiding some words keeps any one of them from deciding. Ids up to the mask's own are special.
MASK, MASKED_SHARE = 103, 0.05
LABEL_DOUBT = 0.02


def batches(data, rows, random):
    tokens = [data.rows[row]["tokens"] for row in rows]
    lengths = LENGTHS[np.searchsorted(LENGTHS, [len(ids) for ids in tokens])]
    result = []
    for length in np.unique(lengths):
        chosen, size = random.permutation(np.flatnonzero(lengths == length)), BATCH_TOKENS // length
        for batch in np.resize(chosen, (-(-len(chosen) // size), size)):
            result.append(
                (rows[batch], torch.tensor([tokens[at] + [PADDING] * (length - len(tokens[at])) for at in batch]))
            )
    return [result[at] for at in random.permutation(len(result))]


def fit(data, rows, base):
    torch.manual_seed(0)
    random, encoder = np.random.default_rng(0), Encoder(base)
    # Real files count for more, so that the corpus's own manner of writing is not what gets learnt.
    weights = torch.tensor(
        data.weights * np.where(data.of_case("origin") == "sample", 1, np.where(data.clean, 1.2, 2))
    ).float()
    labels = torch.tensor(np.where(data.clean, LABEL_DOUBT, 1 - LABEL_DOUBT)).float()
    steps = [
        batch
        for _ in range(EPOCHS)
        for batch in batches(data, np.flatnonzero(rows & data.used & data.embedded), random)
    ]

    changes = [part for pair in encoder.changes.values() for part in pair]
    optimiser = torch.optim.AdamW(
        [{"params": changes}, {"params": [encoder.head], "lr": HEAD_LEARNING_RATE}], LEARNING_RATE, fused=True
    )
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / WARM_UP_STEPS, 1 - step / len(steps))
    )
    for step, (batch, ids) in enumerate(steps):
        scores = encoder(torch.where((torch.rand(ids.shape) < MASKED_SHARE) & (ids > MASK), MASK, ids))
        loss = torch.nn.functional.binary_cross_entropy_with_logits(
            scores, labels[batch], weights[batch], reduction="sum"
        )
        (loss / 20).backward()
        torch.nn.utils.clip_grad_norm_(changes, 1)
        optimiser.step()
        optimiser.zero_grad()
        schedule.step()
        if step % 500 == 0:
            print(f"intent: step {step} of {len(steps)}", flush=True)
    return encoder


def fit_part(work, base, half):
    torch.set_num_threads(1)
    data = Candidates(work)
    held_out = data.of_case("fold") % 2 == half
    encoder = fit(data, ~held_out, base)
    if half is None:
        write_json(f"{work}/intent.json", export(encoder, base, f"{work}/intent.bin"))
    scores = np.zeros(len(held_out))
    with torch.no_grad():
        for batch, ids in batches(data, np.flatnonzero(held_out & data.embedded), np.random.default_rng(0)):
            scores[batch] = encoder(ids).numpy()
    return scores


def main(work, base):
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        np.save(f"{work}/intent.npy", sum(pool.map(fit_part, [work] * 3, [base] * 3, [None, 0, 1])))


if __name__ == "__main__":
    main(*sys.argv[1:])
