"""Right and wrong rewriters, and a check of rwfuzz's verdicts on them against ONNX Runtime.

Run as a script with rwfuzz's path and a step, it takes every STEP-th of ONNX's test models. It
fails if a wrong rewriter passes where ONNX Runtime shows a difference, or a right one is flagged.
"""

import collections
import json
import pathlib
import subprocess
import sys

import numpy as np
import onnx
import onnx.inliner


def graphs_in(nodes):
    for node in nodes:
        for attribute in node.attribute:
            if attribute.HasField("g"):
                yield attribute.g
                yield from graphs_in(attribute.g.node)


def negate_last_output_of(graph):
    name = graph.output[-1].name
    producer = next((node for node in graph.node if name in node.output), None)
    if producer is None or graph.output[-1].type.tensor_type.elem_type not in (1, 6, 7, 10, 11):
        return
    for node in graph.node:
        for names in (node.input, node.output):
            names[:] = [f"{name}.before" if other == name else other for other in names]
    graph.node.append(onnx.helper.make_node("Neg", [f"{name}.before"], [name]))


def swap_in(nodes):
    node = next((node for node in nodes if len(set(node.input[:2])) == 2), None)
    if node is not None:
        node.input[0], node.input[1] = node.input[1], node.input[0]


def negate_an_output(model):
    negate_last_output_of(model.graph)


def change_an_attribute(model):
    for attribute in (attribute for node in model.graph.node for attribute in node.attribute):
        if attribute.type == onnx.AttributeProto.FLOAT:
            attribute.f = attribute.f * 2 + 0.25
        elif attribute.type == onnx.AttributeProto.INT:
            attribute.i = 0 if attribute.i else 1
        elif attribute.type == onnx.AttributeProto.INTS and attribute.ints:
            attribute.ints[0] += 1
        else:
            continue
        return


def drop_an_attribute(model):
    node = next((node for node in model.graph.node if node.attribute), None)
    if node is not None:
        del node.attribute[-1]


def swap_operands(model):
    swap_in(model.graph.node)


def edit_a_subgraph(model):
    for graph in list(graphs_in(model.graph.node))[:1]:
        negate_last_output_of(graph)


def edit_a_function(model):
    for function in model.functions:
        swap_in(function.node)


def lower_the_opset(model):
    for opset in model.opset_import:
        if opset.domain in ("", "ai.onnx") and opset.version > 7:
            opset.version = min(opset.version - 1, 12)


def copy(model):
    return model


def inline(model):
    return onnx.inliner.inline_local_functions(model)


def infer_shapes(model):
    return onnx.shape_inference.infer_shapes(model)


WRONG = [negate_an_output, change_an_attribute, drop_an_attribute, swap_operands, edit_a_subgraph]
WRONG += [edit_a_function, lower_the_opset]
RIGHT = [copy, inline, infer_shapes]


def as_a_call(model):
    """None of the test models has a function, so this moves a model's nodes into one."""
    graph = model.graph
    inputs, outputs = [x.name for x in graph.input], [y.name for y in graph.output]
    if graph.initializer or set(inputs) & set(outputs) or model.ir_version < 8:
        return None
    model.functions.append(
        onnx.helper.make_function("own", "body", inputs, outputs, graph.node, model.opset_import)
    )
    del graph.node[:]
    graph.node.append(onnx.helper.make_node("body", inputs, outputs, domain="own"))
    model.opset_import.append(onnx.helper.make_opsetid("own", 1))
    return model


def results(model, folder):
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.intra_op_num_threads = 1
    options.log_severity_level = 4
    session = onnxruntime.InferenceSession(model.SerializeToString(), options)
    inputs = {
        x.name: onnx.numpy_helper.to_array(onnx.load_tensor(folder / f"input_{i}.pb"))
        for i, x in enumerate(session.get_inputs())
    }
    return [np.asarray(output) for output in session.run(None, inputs)]


def differs(rewriter, file):
    """Whether ONNX Runtime runs the model and its rewritten form, and gets other results."""
    before, after = onnx.load(file), onnx.load(file)
    rewriter(after)
    if before == after:
        return False
    try:
        pairs = zip(*(results(model, file.parent / "test_data_set_0") for model in (before, after)))
    except Exception:  # noqa: BLE001 - a model that does not run shows no difference.
        return False
    return not all(
        a.shape == b.shape
        and (np.allclose(a, b, 1e-3, 1e-5, True) if a.dtype.kind == "f" else np.array_equal(a, b))
        for a, b in pairs
    )


def test_models(step):
    data = pathlib.Path(onnx.__path__[0], "backend/test/data")
    files = sorted(data.glob("*/*/model.onnx"))
    chosen = sorted(
        {*files[::step], *(f for f in files if any(graphs_in(onnx.load(f).graph.node)))}
    )
    for index, file in enumerate(files[::step]):
        if (model := as_a_call(onnx.load(file))) is not None:
            folder = pathlib.Path(f"call-{index}-{file.parent.name}").absolute()
            folder.mkdir()
            (folder / "test_data_set_0").symlink_to(file.parent / "test_data_set_0")
            onnx.save(model, folder / "model.onnx")
            chosen.append(folder / "model.onnx")
    return chosen


def main(rwfuzz, step):
    files = test_models(int(step))
    mistakes = 0
    for rewriter in WRONG + RIGHT:
        command = [rwfuzz, "check", "command", "--python", f"{__file__}:{rewriter.__name__}"]
        command += ["--tool", sys.executable, "--json", *map(str, files)]
        lines = subprocess.run(command, capture_output=True, text=True, check=False).stdout
        verdicts = [json.loads(line) for line in lines.splitlines()]
        assert len(verdicts) == len(files), rewriter.__name__
        counts = collections.Counter(verdict["verdict"] for verdict in verdicts)
        assert counts["pass" if rewriter in RIGHT else "inconclusive"] > 0, rewriter.__name__
        print(rewriter.__name__, dict(counts))
        for file, verdict in zip(files, verdicts):
            if rewriter in RIGHT:
                wrong = verdict["verdict"] in ("finding", "invalid")
            else:
                wrong = verdict["verdict"] == "pass" and differs(rewriter, file)
            if wrong:
                print("  MISTAKE", file.parent.name, verdict["verdict"], verdict["detail"])
                mistakes += 1
    return 1 if mistakes else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
