"""Calls a user's function on each program. The arguments are MODULE, FUNCTION and the dialect."""

import sys
import time
from collections.abc import Callable
from typing import Any

from server import Fields, Reply, fail_to_serve, serve
from user_code import find, first_cause


def on_models(function: Any) -> Callable[[bytes], bytes]:
    import onnx

    def rewrite(program: bytes) -> bytes:
        model = onnx.ModelProto.FromString(program)
        result = function(model)
        if result is not None and not isinstance(result, onnx.ModelProto):
            raise TypeError(f"the function returned {type(result).__name__}, not a ModelProto")
        return bytes((model if result is None else result).SerializeToString())

    return rewrite


def on_text(function: Any) -> Callable[[bytes], bytes]:
    return lambda program: str.encode(function(program.decode(errors="replace")))


def main() -> None:
    module_name, function_name, dialect = sys.argv[1:]
    del sys.argv[1:]
    try:
        function, version = find(module_name, function_name)
        rewrite = on_models(function) if dialect == "onnx" else on_text(function)
    except Exception as error:  # noqa: BLE001 - importing runs the user's code.
        fail_to_serve(error)

    def answer(request: Fields) -> Reply:
        start = time.perf_counter()
        try:
            rewritten = rewrite(request["program"][0])
        except (Exception, SystemExit) as error:  # noqa: BLE001 - any failure is a verdict.
            return [("error", first_cause(error))]
        return [("rewritten", rewritten), ("seconds", time.perf_counter() - start)]

    serve(version, answer)


if __name__ == "__main__":
    main()
