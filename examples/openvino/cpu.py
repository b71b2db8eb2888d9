"""OpenVINO's CPU plug-in as a runtime for rwfuzz, through its C library.

ci/install-compilers.sh openvino
rwfuzz run runtime --python examples/openvino/cpu.py:run --tool ~/.cache/rwfuzz/openvino
"""

import contextlib
import ctypes
import functools
import pathlib
import sys
from typing import Any

import numpy as np
import onnx

# By OpenVINO's code. The gaps are types that numpy lacks.
TYPES = {1: "bool", 2: "bfloat16", 3: "float16", 4: "float32", 5: "float64"}
TYPES |= {7: "int8", 8: "int16", 9: "int32", 10: "int64"}
TYPES |= {16: "uint8", 17: "uint16", 18: "uint32", 19: "uint64"}
CODES = {name: code for code, name in TYPES.items()}
# By default it trades digits for speed where the processor has 16-bit arithmetic.
PROPERTIES = [b"INFERENCE_PRECISION_HINT", b"f32", b"INFERENCE_NUM_THREADS", b"1"]

library_file = max(pathlib.Path(sys.prefix, "lib").glob("libopenvino_c.so.*.*"))
library = ctypes.CDLL(str(library_file))
library.ov_get_last_err_msg.restype = ctypes.c_char_p
__version__ = library_file.name.partition(".so.")[2]


class Shape(ctypes.Structure):
    _fields_ = (("rank", ctypes.c_int64), ("sizes", ctypes.POINTER(ctypes.c_int64)))


def call(function: str, *arguments: Any) -> None:
    if getattr(library, function)(*arguments) != 0:
        message = library.ov_get_last_err_msg() or f"{function} fails".encode()
        raise RuntimeError(message.decode(errors="replace").strip())


def fetch(result: Any, function: str, *arguments: Any, after: Any = ()) -> Any:
    """Calls a function that writes `result` through the pointer after its `arguments`."""
    call(function, *arguments, ctypes.byref(result), *after)
    return result


@functools.cache
def core() -> ctypes.c_void_p:
    """It has threads, so it is made in the process that uses it."""
    handle: ctypes.c_void_p = fetch(ctypes.c_void_p(), "ov_core_create")
    return handle


def read_array(tensor: ctypes.c_void_p) -> Any:
    dtype = np.dtype(TYPES[fetch(ctypes.c_int(), "ov_tensor_get_element_type", tensor).value])
    shape = Shape()
    # It fails for a scalar, and leaves the shape empty, which is right.
    library.ov_tensor_get_shape(tensor, ctypes.byref(shape))
    array = np.empty(shape.sizes[: shape.rank], dtype)
    library.ov_shape_free(ctypes.byref(shape))
    if array.size > 0:
        data = fetch(ctypes.c_void_p(), "ov_tensor_data", tensor)
        ctypes.memmove(array.ctypes.data, data, array.nbytes)
    return array


def names_read(graph: onnx.GraphProto) -> set[str]:
    names = {output.name for output in graph.output}
    for node in graph.node:
        names.update(node.input, *(names_read(attribute.g) for attribute in node.attribute))
    return names


def run(model: onnx.ModelProto, inputs: dict[str, Any]) -> list[Any]:
    # OpenVINO takes every initializer for a constant, so one that is overridden has to go.
    kept = [tensor for tensor in model.graph.initializer if tensor.name not in inputs]
    model.graph.ClearField("initializer")
    model.graph.initializer.extend(kept)
    program = model.SerializeToString()
    with contextlib.ExitStack() as handles:

        def make(kind: str, function: str, *arguments: Any, after: Any = ()) -> Any:
            handle = fetch(ctypes.c_void_p(), function, *arguments, after=after)
            handles.callback(getattr(library, f"ov_{kind}_free"), handle)
            return handle

        size = ctypes.c_size_t
        reading = (core(), program, size(len(program)), None)
        graph = make("model", "ov_core_read_model_from_memory_buffer", *reading)
        compiling = (core(), graph, b"CPU", size(len(PROPERTIES)))
        compiled = make("compiled_model", "ov_core_compile_model", *compiling, after=PROPERTIES)
        request = make("infer_request", "ov_compiled_model_create_infer_request", compiled)
        for name, array in inputs.items():
            # It drops an input that nothing reads.
            if name not in names_read(model.graph):
                continue
            shape = Shape(array.ndim, (ctypes.c_int64 * array.ndim)(*array.shape))
            tensor = make("tensor", "ov_tensor_create", CODES[array.dtype.name], shape)
            if array.size > 0:
                data = fetch(ctypes.c_void_p(), "ov_tensor_data", tensor)
                ctypes.memmove(data, array.tobytes(), array.nbytes)
            call("ov_infer_request_set_tensor", request, name.encode(), tensor)
        call("ov_infer_request_infer", request)
        return [
            read_array(
                make("tensor", "ov_infer_request_get_output_tensor_by_index", request, size(i))
            )
            for i in range(len(model.graph.output))
        ]
