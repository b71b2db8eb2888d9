"""ONNX Runtime through its Python package, for repro.py."""

import ctypes
from collections.abc import Callable
from typing import Any

import numpy as np
import onnxruntime

from arrays import numpy_type

BFLOAT16 = 16  # ONNX's code for the one type that numpy lacks.


def upload(array: Any) -> Any:
    if array.dtype.name != "bfloat16":
        return onnxruntime.OrtValue.ortvalue_from_numpy(array)
    return onnxruntime.OrtValue.ortvalue_from_numpy_with_onnx_type(array.view(np.uint16), BFLOAT16)


def download(value: Any) -> Any:
    if not value.is_tensor():
        return None
    if value.data_type() != "tensor(bfloat16)":
        return value.numpy().copy()
    data = ctypes.string_at(value.data_ptr(), 2 * int(np.prod(value.shape())))
    return np.frombuffer(data, numpy_type("bfloat16")).reshape(value.shape())


class Backend:
    plain_title = "ORT_DISABLE_ALL"
    optimized_title = "ORT_ENABLE_ALL"

    def __init__(self, _arguments: list[str]) -> None:
        self.version: str = onnxruntime.__version__

    def load(
        self, program: bytes, options: list[str], disabled: list[str]
    ) -> Callable[[dict[str, Any], list[str]], list[Any]]:
        settings = onnxruntime.SessionOptions()
        level = self.plain_title if "plain" in options else self.optimized_title
        settings.graph_optimization_level = getattr(onnxruntime.GraphOptimizationLevel, level)
        settings.intra_op_num_threads = 1
        settings.log_severity_level = 4
        # As in rwfuzz's own runs, so that a stray read or write meets the same heap.
        settings.enable_cpu_mem_arena = settings.enable_mem_pattern = False
        if disabled:
            key = "optimization.disable_specified_optimizers"
            settings.add_session_config_entry(key, ";".join(disabled))
        session = onnxruntime.InferenceSession(program, settings, ["CPUExecutionProvider"])

        def run(inputs: dict[str, Any], names: list[str]) -> list[Any]:
            values = {name: upload(array) for name, array in inputs.items()}
            return [download(value) for value in session.run_with_ort_values(names, values)]

        return run
