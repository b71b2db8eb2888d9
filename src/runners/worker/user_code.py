"""Finds what --python names, and tells how it failed."""

import importlib
import os
import sys
import traceback
from typing import Any


def find(module_name: str, function_name: str) -> tuple[Any, str]:
    """Returns the function, or without one the module, and the version of its package."""
    if module_name.endswith(".py"):
        folder, file = os.path.split(os.path.abspath(module_name))
        sys.path.insert(0, folder)
        module_name = file.removesuffix(".py")
    found: Any = importlib.import_module(module_name)
    for name in function_name.split(".") if function_name else []:
        found = getattr(found, name)
    return found, str(getattr(sys.modules[module_name.split(".")[0]], "__version__", ""))


def first_cause(error: BaseException) -> str:
    """Its last lines tell faults apart, where those of a pass manager's wrapper would not."""
    while error.__cause__ is not None:
        error = error.__cause__
    return "".join(traceback.format_exception(type(error), error, error.__traceback__))
