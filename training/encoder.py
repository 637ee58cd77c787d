"""The default model, with a change to each of their matrices and a linear head."""

import onnx
import torch
from onnx import numpy_helper
from torch.nn import functional

DEPTH = 6
WIDTH = 384
HEADS = 12
QUERY, KEY, VALUE = (f"attention.self.{name}" for name in ("query", "key", "value"))
MIX, EXPAND, CONTRACT = "attention.output.dense", "intermediate.dense", "output.dense"
MATRICES = [QUERY, KEY, VALUE, MIX, EXPAND, CONTRACT]
ADAPTED = [f"encoder.layer.{layer}.{name}" for layer in range(DEPTH) for name in MATRICES]
# Twice as fast where the processor has it, and far slower elsewhere.
NUMBERS = torch.bfloat16 if torch.cpu._is_avx512_bf16_supported() else torch.float32


def matrix_nodes(graph):
    """Each quantized product, by the name of its layer in the original model."""

    def name(node):
        return node.name.removesuffix("/MatMul_quant").strip("/").replace("/", ".")

    return {name(node): node for node in graph.node if node.op_type == "MatMulInteger"}


def read_weights(path):
    """Taken from the quantized file, so that the fit starts from the numbers that a scan will use."""
    graph = onnx.load(path).graph
    stored = {tensor.name: numpy_helper.to_array(tensor).astype("float32") for tensor in graph.initializer}

    def restored(name):
        stem = name.removesuffix("_quantized")
        return (stored[name] - stored[f"{stem}_zero_point"]) * stored[f"{stem}_scale"] if stem != name else stored[name]

    weights = {
        name.removesuffix("_quantized"): restored(name)
        for name in stored
        if name.startswith(("embeddings.", "encoder."))
    }
    weights |= {f"{name}.weight": restored(node.input[1]) for name, node in matrix_nodes(graph).items()}
    return {name: torch.tensor(value).to(NUMBERS) for name, value in weights.items()}


class Encoder:
    def __init__(self, path):
        self.frozen = read_weights(path)
        self.changes = {name: torch.zeros(self.frozen[f"{name}.weight"].shape, requires_grad=True) for name in ADAPTED}
        self.head = torch.zeros(WIDTH + 1, requires_grad=True)

    def linear(self, states, name):
        weight = self.frozen[f"{name}.weight"] + self.changes[name].to(NUMBERS)
        return torch.addmm(self.frozen[f"{name}.bias"], states, weight)

    def normalised(self, states, name):
        return functional.layer_norm(
            states, (WIDTH,), self.frozen[f"{name}.LayerNorm.weight"], self.frozen[f"{name}.LayerNorm.bias"], 1e-12
        )

    def embed(self, ids, positions, owners, layers=(DEPTH - 1,)):
        """Each text's mean state after each of `layers`, side by side.

        A row holds several texts, which cannot see each other. `owners` counts them from 1, and padding has 0.
        """
        rows, length = ids.shape
        seen = torch.where(owners[:, :, None] == owners[:, None], 0, -1e4).to(NUMBERS)[:, None]

        def table(name):
            return self.frozen[f"embeddings.{name}_embeddings.weight"]

        states = self.normalised(
            table("word")[ids] + table("position")[positions] + table("token_type")[0], "embeddings"
        ).flatten(0, 1)
        after = []
        for layer in (f"encoder.layer.{index}." for index in range(DEPTH)):
            query, key, value = (
                self.linear(states, layer + name).view(rows, length, HEADS, -1).transpose(1, 2)
                for name in (QUERY, KEY, VALUE)
            )
            # On a processor the library's own attention takes twice as long to train.
            attended = torch.softmax((query * (WIDTH / HEADS) ** -0.5) @ key.transpose(2, 3) + seen, -1) @ value
            mixed = self.linear(attended.transpose(1, 2).reshape(-1, WIDTH), layer + MIX)
            states = self.normalised(states + mixed, layer + "attention.output")
            expanded = functional.gelu(self.linear(states, layer + EXPAND))
            states = self.normalised(states + self.linear(expanded, layer + CONTRACT), layer + "output")
            after.append(states)
        states, owners = torch.cat([after[layer] for layer in layers], 1), owners.flatten()
        sizes = torch.bincount(owners, minlength=1)
        sums = torch.zeros(len(sizes), states.shape[1]).index_add(0, owners, states.float())
        return sums[1:] / sizes[1:, None]

    def __call__(self, *texts):
        return self.embed(*texts) @ self.head[:-1] + self.head[-1]
