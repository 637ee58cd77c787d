"""Fine-tunes two encoders side by side, each without half of the real sources."""

import sys
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import numpy as np
import torch
from candidates import Candidates
from encoder import Encoder

EPOCHS = 3
LEARNING_RATE = 1.4e-4
HEAD_LEARNING_RATE = 2e-3
WARM_UP_STEPS = 60
# Every batch has one shape, because each new shape costs a compilation.
ROWS, LENGTH = 12, 128
# Hiding some words keeps any one of them from deciding. Ids up to the mask's own are special.
MASK, MASKED_SHARE = 103, 0.05
LABEL_DOUBT = 0.02
# How often a row is drawn in an epoch. Real files come more often, or the corpus's own manner would be learnt.
SAMPLE_DRAWS, NEAR_MISS_DRAWS, REAL_ATTACK_DRAWS = 0.6, 0.4, 2.5


def batches(data, order):
    """Packs the texts into rows, each into the first with room. Gives their indices, and the encoder's input."""
    at = 0
    while at < len(order):
        first, filled = at, np.zeros(ROWS, int)
        ids, positions, owners = np.zeros((3, ROWS, LENGTH), np.int64)
        for index in order[first : first + ROWS * LENGTH]:
            tokens = data.rows[index]["tokens"]
            row = np.argmax(filled + len(tokens) <= LENGTH)
            if filled[row] + len(tokens) > LENGTH:
                break
            place = row, slice(filled[row], filled[row] + len(tokens))
            at += 1
            ids[place], positions[place], owners[place] = tokens, range(len(tokens)), at - first
            filled[row] += len(tokens)
        yield order[first:at], [torch.from_numpy(array) for array in (ids, positions, owners)]


def fit(data, rows, base):
    torch.manual_seed(0)
    random, encoder = np.random.default_rng(0), Encoder(base)
    draws = (rows & data.used & data.embedded) * np.select(
        [data.origin == "sample", data.clean & ~data.candidate, data.real & ~data.clean],
        [SAMPLE_DRAWS, NEAR_MISS_DRAWS, REAL_ATTACK_DRAWS * data.weights],
        1,
    )
    counts = (draws * EPOCHS + random.random(len(draws))).astype(int)
    steps = list(batches(data, random.permutation(np.repeat(np.arange(len(counts)), counts))))
    labels = torch.tensor(np.where(data.clean, LABEL_DOUBT, 1 - LABEL_DOUBT)).float()

    changes = list(encoder.changes.values())
    optimiser = torch.optim.AdamW(
        [{"params": changes}, {"params": [encoder.head], "lr": HEAD_LEARNING_RATE}], LEARNING_RATE, fused=True
    )
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / WARM_UP_STEPS, 1 - step / len(steps))
    )
    for step, (batch, (ids, *layout)) in enumerate(steps):
        scores = encoder(torch.where((torch.rand(ids.shape) < MASKED_SHARE) & (ids > MASK), MASK, ids), *layout)
        torch.nn.functional.binary_cross_entropy_with_logits(scores, labels[batch]).backward()
        torch.nn.utils.clip_grad_norm_(changes, 1)
        optimiser.step()
        optimiser.zero_grad()
        schedule.step()
        if step % 500 == 0:
            print(f"intent: step {step} of {len(steps)}", flush=True)
    return encoder


def left_out(data, half):
    """Half of the real sources, and one fold of our own text."""
    return np.where(data.real, data.fold % 2, data.fold) == half


def fit_half(work, base, half):
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    data = Candidates(work)
    encoder = fit(data, ~left_out(data, half), base)
    torch.save([tensor.detach() for tensor in [*encoder.changes.values(), encoder.head]], f"{work}/encoder-{half}.pt")


def main(work, base):
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        list(pool.map(fit_half, [work] * 2, [base] * 2, [0, 1]))


if __name__ == "__main__":
    main(*sys.argv[1:])
