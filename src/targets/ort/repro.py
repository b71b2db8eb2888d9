#!/usr/bin/env python3
"""Shows a fault in ONNX Runtime. Exits 1 while the fault is there, and 0 once it is gone.

Written by rwfuzz. It needs onnxruntime and numpy alone.
"""

from __future__ import annotations

import base64
import ctypes
import sys
from typing import Any

import numpy as np
import onnxruntime as ort
from checking import is_close, works

CASE: dict[str, Any] = {}

BFLOAT16 = 16  # ONNX's code for the one type that numpy lacks.


def numbers(text: str, dtype: str, shape: list[int]) -> Any:
    words = text.split(",") if text else []
    parse = float if "float" in dtype else int
    return np.array([parse(word) for word in words], dtype=dtype).reshape(shape)


def input_value(tensor: dict[str, Any]) -> Any:
    if tensor["dtype"] != "bfloat16":
        array = numbers(tensor["values"], tensor["dtype"], tensor["shape"])
        return ort.OrtValue.ortvalue_from_numpy(array)
    bits = numbers(tensor["values"], "float32", [-1]).view(np.uint32) >> 16
    array = bits.astype(np.uint16).reshape(tensor["shape"])
    return ort.OrtValue.ortvalue_from_numpy_with_onnx_type(array, BFLOAT16)


def output_array(value: Any) -> tuple[str, Any]:
    if value.data_type() != "tensor(bfloat16)":
        return str(value.numpy().dtype), value.numpy()
    size = 2 * int(np.prod(value.shape()))
    bits = np.frombuffer(ctypes.string_at(value.data_ptr(), size), np.uint16)
    return "bfloat16", (bits.astype(np.uint32) << 16).view(np.float32).reshape(value.shape())


def is_right(name: str, value: Any, wanted: dict[str, Any]) -> bool:
    dtype, actual = output_array(value)
    shape = wanted["shape"]
    if (dtype, list(actual.shape)) != (wanted["dtype"], shape):
        print(f"  {name} is {dtype}{list(actual.shape)}, expected {wanted['dtype']}{shape}")
        return False
    expected = numbers(wanted["values"], "float64" if "float" in dtype else dtype, shape)
    tolerance = numbers(wanted["tolerance"], "float64", shape)
    return is_close(name, actual, expected, tolerance)


def run(level: str) -> bool:
    options = ort.SessionOptions()
    options.graph_optimization_level = getattr(ort.GraphOptimizationLevel, level)
    options.intra_op_num_threads = 1
    options.log_severity_level = 4
    model = base64.b64decode("".join(CASE["model"]))
    session = ort.InferenceSession(model, options, providers=["CPUExecutionProvider"])
    if not CASE["outputs"]:
        return True
    inputs = {name: input_value(tensor) for name, tensor in CASE["inputs"].items()}
    values = session.run_with_ort_values(list(CASE["outputs"]), inputs)
    outputs = zip(CASE["outputs"].items(), values)
    verdicts = [is_right(name, value, wanted) for (name, wanted), value in outputs if wanted]
    return all(verdicts)


def main() -> int:
    if len(sys.argv) > 1:
        try:
            return 0 if all(run(sys.argv[1]) for _ in range(CASE["attempts"])) else 1
        except Exception as error:  # noqa: BLE001 - ONNX Runtime's errors share no other base.
            print(f"  {error}")
            return 1
    print(f"onnxruntime {ort.__version__}, found on {CASE['version']}: {CASE['fault']}")
    results = [works(level, level) for level in ("ORT_DISABLE_ALL", "ORT_ENABLE_ALL")]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
