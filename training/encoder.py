"""The default model's lower layers, frozen, with a low-rank change (LoRA) to their matrices and a linear head."""

import onnx
import torch
from onnx import numpy_helper
from torch.nn import functional

DEPTH = 3
RANK = 16
WIDTH = 384
HEADS = 12
HEAD_SCALE = 8
PADDING = 0
QUERY, KEY, VALUE = (f"attention.self.{name}" for name in ("query", "key", "value"))
MIX, EXPAND, CONTRACT = "attention.output.dense", "intermediate.dense", "output.dense"
ADAPTED = [f"encoder.layer.{layer}.{name}" for layer in range(DEPTH) for name in (QUERY, VALUE, MIX, EXPAND, CONTRACT)]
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
        self.changes = {}
        for name in ADAPTED:
            inputs, outputs = self.frozen[f"{name}.weight"].shape
            self.changes[name] = [
                (torch.randn(inputs, RANK) / inputs**0.5).requires_grad_(),
                torch.zeros(RANK, outputs, requires_grad=True),
            ]
        self.head = torch.zeros(WIDTH + 1, requires_grad=True)

    def linear(self, states, name):
        result = torch.addmm(self.frozen[f"{name}.bias"], states, self.frozen[f"{name}.weight"])
        if name not in self.changes:
            return result
        down, up = self.changes[name]
        return result.addmm_(states @ down.to(NUMBERS), up.to(NUMBERS))

    def normalised(self, states, name):
        return functional.layer_norm(
            states, (WIDTH,), self.frozen[f"{name}.LayerNorm.weight"], self.frozen[f"{name}.LayerNorm.bias"], 1e-12
        )

    def __call__(self, ids):
        texts, length = ids.shape
        present = ids != PADDING
        ignored = torch.where(present, 0, -1e4).to(NUMBERS)[:, None, None]

        def table(name):
            return self.frozen[f"embeddings.{name}_embeddings.weight"]

        states = self.normalised(
            table("word")[ids] + table("position")[:length] + table("token_type")[0], "embeddings"
        ).flatten(0, 1)
        for layer in (f"encoder.layer.{index}." for index in range(DEPTH)):
            query, key, value = (
                self.linear(states, layer + name).view(texts, length, HEADS, -1).transpose(1, 2)
                for name in (QUERY, KEY, VALUE)
            )
            attention = torch.softmax((query * (WIDTH / HEADS) ** -0.5) @ key.transpose(2, 3) + ignored, -1)
            mixed = self.linear((attention @ value).transpose(1, 2).reshape(-1, WIDTH), layer + MIX)
            states = self.normalised(states + mixed, layer + "attention.output")
            expanded = functional.gelu(self.linear(states, layer + EXPAND))
            states = self.normalised(states + self.linear(expanded, layer + CONTRACT), layer + "output")
        direction = functional.normalize((states.view(texts, length, WIDTH).float() * present[..., None]).sum(1))
        return HEAD_SCALE * direction @ self.head[:-1] + self.head[-1]
