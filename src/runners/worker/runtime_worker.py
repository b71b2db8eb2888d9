"""Serves the jobs of jobs.h with a runtime's backend.py, which gets this script's arguments."""

import functools
import sys
import time
from typing import Any

import numpy as np

from arrays import numpy_type
from backend import Backend
from server import Fields, Reply, fail_to_serve, parse, serve


def decode(inputs: bytes) -> dict[str, Any]:
    arrays = {}
    for tensor in map(parse, parse(inputs).get("tensor", [])):
        flat = np.frombuffer(tensor["bytes"][0], numpy_type(tensor["type"][0].decode()))
        name = tensor["name"][0].decode(errors="replace")
        arrays[name] = flat.reshape([int(size) for size in tensor.get("size", [])]).copy()
    return arrays


def encode(output: Any) -> Reply:
    if not isinstance(output, (np.ndarray, np.generic)):
        return [("type", type(output).__name__)]
    sizes = [("size", size) for size in output.shape]
    return [("type", output.dtype.name), *sizes, ("bytes", output.tobytes())]


def answer(backend: Backend, request: Fields) -> Reply:
    def texts(key: str) -> list[str]:
        return [value.decode(errors="replace") for value in request.get(key, [])]

    start = time.perf_counter()
    try:
        run = backend.load(request["program"][0], texts("option"), texts("disabled"))
    except (Exception, SystemExit) as error:  # noqa: BLE001 - any failure is a verdict.
        return [("error", backend.describe(error))]
    reply: Reply = []
    for inputs in request.get("inputs", []):
        try:
            outputs = run(decode(inputs), texts("output"))
            reply.append(("outputs", [("tensor", encode(output)) for output in outputs]))
        except (Exception, SystemExit) as error:  # noqa: BLE001 - any failure is a verdict.
            reply.append(("outputs", [("error", backend.describe(error))]))
    reply.append(("seconds", time.perf_counter() - start))
    if "wants_program" in request:
        reply.append(("rewritten", backend.optimized_program()))
    return reply


def main() -> None:
    arguments = sys.argv[1:]
    del sys.argv[1:]
    try:
        backend = Backend(arguments)
    except Exception as error:  # noqa: BLE001 - importing runs other people's code.
        fail_to_serve(error)
    serve(backend.version, functools.partial(answer, backend))


if __name__ == "__main__":
    main()
