"""Writes a fitted encoder for src/detect/classifier/intent.ts: an ONNX graph without the base model's tensors."""

from pathlib import Path

import numpy as np
import onnx
from encoder import DEPTH, matrix_nodes
from onnx import TensorProto, helper, numpy_helper

# The base model keeps to seven bits, so that sums cannot saturate on older processors.
LARGEST = 64
# The top layers keep little but the intent, so the vector is read lower down.
VECTOR_LAYERS = (1, 3)


class Additions:
    def __init__(self):
        self.nodes, self.tensors = [], []

    def constant(self, value, dtype=np.float32):
        self.tensors.append(numpy_helper.from_array(np.asarray(value, dtype), f"intent/constant{len(self.tensors)}"))
        return self.tensors[-1].name

    def node(self, operator, *inputs, **attributes):
        self.nodes.append(helper.make_node(operator, inputs, [f"intent/node{len(self.nodes)}"], **attributes))
        return self.nodes[-1].output[0]


def needed_for(output, nodes):
    wanted, kept = {output}, []
    for node in reversed(nodes):
        if wanted.intersection(node.output):
            kept.append(node)
            wanted.update(node.input)
    return kept[::-1]


def export(encoder, to_vector, base_path, path):
    base, new = onnx.load(base_path), Additions()
    stored = {tensor.name: tensor for tensor in base.graph.initializer}
    products = matrix_nodes(base.graph)
    for name, change in encoder.changes.items():
        matrix = products[name].input[1]
        steps = change.detach().numpy() / numpy_helper.to_array(stored[matrix.replace("_quantized", "_scale")])
        changed = np.round(numpy_helper.to_array(stored[matrix]) + steps).clip(-LARGEST, LARGEST)
        products[name].input[1] = new.constant(changed, np.int8)

    def mean(layer):
        states = f"/encoder/layer.{layer}/output/LayerNorm/Add_1_output_0" if layer < DEPTH - 1 else "last_hidden_state"
        return new.node("ReduceMean", states, axes=[1], keepdims=0)

    def mapped(values, matrix):
        return new.node("Add", new.node("MatMul", values, new.constant(matrix[:-1])), new.constant(matrix[-1]))

    score = mapped(mean(DEPTH - 1), encoder.head.detach().numpy()[:, None])
    vector = mapped(new.node("Concat", *map(mean, VECTOR_LAYERS), axis=1), to_vector)
    result = new.node("Concat", score, vector, axis=1)

    nodes = needed_for(result, [*base.graph.node, *new.nodes])
    # The runtime warns of each tensor that no node reads, and cannot be told to keep quiet.
    unread = sorted(stored.keys() - {name for node in nodes for name in node.input})
    nodes += [helper.make_node("Shape", [name], [f"intent/unread/{name}"]) for name in unread]
    outputs = [helper.make_tensor_value_info(result, TensorProto.FLOAT, [None, None])]
    graph = helper.make_graph(nodes, "intent", base.graph.input, outputs, new.tensors)
    own = helper.make_model(graph, ir_version=base.ir_version, opset_imports=base.opset_import).SerializeToString()

    # Protocol buffers merge when joined, so a second graph with only the base model's tensors completes the first.
    lender = onnx.ModelProto(graph=onnx.GraphProto(initializer=base.graph.initializer))
    tensors = lender.graph.SerializeToString()
    Path(path).write_bytes(own + lender.SerializeToString()[: -len(tensors)])
    start = Path(base_path).read_bytes().index(tensors)
    return {"start": start, "end": start + len(tensors)}
