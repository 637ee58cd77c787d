"""Writes a fitted encoder for src/detect/classifier/intent.ts: an ONNX graph without the base model's tensors."""

from pathlib import Path

import numpy as np
import onnx
from encoder import DEPTH, HEAD_SCALE, matrix_nodes
from onnx import TensorProto, helper, numpy_helper

# The base model keeps to seven bits, so that sums cannot saturate on older processors.
LARGEST = 64


class Additions:
    def __init__(self):
        self.nodes, self.tensors = [], []

    def constant(self, value, dtype=np.float32):
        self.tensors.append(numpy_helper.from_array(np.asarray(value, dtype), f"intent/constant{len(self.tensors)}"))
        return self.tensors[-1].name

    def node(self, operator, *inputs, **attributes):
        self.nodes.append(helper.make_node(operator, inputs, [f"intent/node{len(self.nodes)}"], **attributes))
        return self.nodes[-1].output[0]

    def halved(self, value):
        return self.node("Cast", self.constant(value, np.float16), to=TensorProto.FLOAT)


def changed_matrix(new, name, scale, down, up):
    """All of these nodes are constant, so the runtime works them out once, as it loads."""
    change = new.node("MatMul", new.halved(down), new.halved(up / scale))
    rounded = new.node("Round", new.node("Add", new.node("Cast", name, to=TensorProto.FLOAT), change))
    return new.node(
        "Cast", new.node("Clip", rounded, new.constant(-LARGEST), new.constant(LARGEST)), to=TensorProto.INT8
    )


def needed_for(output, nodes):
    wanted, kept = {output}, []
    for node in reversed(nodes):
        if wanted.intersection(node.output):
            kept.append(node)
            wanted.update(node.input)
    return kept[::-1]


def export(encoder, base_path, path):
    base, new = onnx.load(base_path), Additions()
    stored = {tensor.name: tensor for tensor in base.graph.initializer}
    products = matrix_nodes(base.graph)
    for name, pair in encoder.changes.items():
        matrix = products[name].input[1]
        scale = numpy_helper.to_array(stored[matrix.replace("_quantized", "_scale")])
        products[name].input[1] = changed_matrix(new, matrix, scale, *(part.detach().numpy() for part in pair))
    constant_nodes = len(new.nodes)

    states = f"/encoder/layer.{DEPTH - 1}/output/LayerNorm/Add_1_output_0"
    direction = new.node("LpNormalization", new.node("ReduceMean", states, axes=[1], keepdims=0), axis=1)
    head = encoder.head.detach().numpy()
    score = new.node("Add", new.node("MatMul", direction, new.constant(HEAD_SCALE * head[:-1])), new.constant(head[-1]))

    nodes = needed_for(score, [*new.nodes[:constant_nodes], *base.graph.node, *new.nodes[constant_nodes:]])
    # The runtime warns of each tensor that no node reads, and cannot be told to keep quiet.
    unread = sorted(stored.keys() - {name for node in nodes for name in node.input})
    nodes += [helper.make_node("Shape", [name], [f"intent/unread/{name}"]) for name in unread]
    outputs = [helper.make_tensor_value_info(score, TensorProto.FLOAT, [None])]
    graph = helper.make_graph(nodes, "intent", base.graph.input, outputs, new.tensors)
    own = helper.make_model(graph, ir_version=base.ir_version, opset_imports=base.opset_import).SerializeToString()

    # Protocol buffers merge when joined, so a second graph with only the base model's tensors completes the first.
    lender = onnx.ModelProto(graph=onnx.GraphProto(initializer=base.graph.initializer))
    tensors = lender.graph.SerializeToString()
    Path(path).write_bytes(own + lender.SerializeToString()[: -len(tensors)])
    start = Path(base_path).read_bytes().index(tensors)
    return {"start": start, "end": start + len(tensors)}
