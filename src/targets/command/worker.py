"""Calls a user's function on each program. The arguments are MODULE, FUNCTION and the dialect.

A request is the program. A reply is a traceback or nothing, and then the rewritten program.
"""

import importlib
import os
import sys
import traceback
from collections.abc import Callable
from typing import Any

from server import Message, send, serve

# One thread leaves the process free to fork.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def load(module_name: str, function_name: str) -> tuple[Any, str]:
    """Returns the function, and the version of its package if that has one."""
    if module_name.endswith(".py"):
        folder, file = os.path.split(os.path.abspath(module_name))
        sys.path.insert(0, folder)
        module_name = file.removesuffix(".py")
    found: Any = importlib.import_module(module_name)
    for name in function_name.split("."):
        found = getattr(found, name)
    return found, str(getattr(sys.modules[module_name.split(".")[0]], "__version__", ""))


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


def first_cause(error: BaseException) -> str:
    """Its last lines tell faults apart, where those of a pass manager's wrapper would not."""
    while error.__cause__ is not None:
        error = error.__cause__
    return "".join(traceback.format_exception(type(error), error, error.__traceback__))


def main() -> None:
    module_name, function_name, dialect = sys.argv[1:]
    del sys.argv[1:]
    try:
        function, version = load(module_name, function_name)
        rewrite = on_models(function) if dialect == "onnx" else on_text(function)
    except Exception as error:  # noqa: BLE001 - importing runs the user's code.
        send([b"error", f"{type(error).__name__}: {error}".encode(errors="replace")])
        return

    def answer(request: Message) -> Message:
        try:
            return [b"", rewrite(request[0])]
        except (Exception, SystemExit) as error:  # noqa: BLE001 - any failure is a verdict.
            return [first_cause(error).encode(errors="replace"), b""]

    serve(version, lambda: answer)


if __name__ == "__main__":
    main()
