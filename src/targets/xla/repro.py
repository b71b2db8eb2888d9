#!/usr/bin/env python3
"""Shows a fault in XLA. Exits 1 while the fault is there, and 0 once it is gone.

Written by rwfuzz. It needs jaxlib alone.
"""

import sys
from typing import Any

from checking import is_close, works
from runner import Runner, np, numpy_type

CASE: dict[str, Any] = {}


def numbers(text: str, dtype: str, shape: list[int]) -> Any:
    parse = float if "float" in dtype else int
    words = text.split(",") if text else []
    return np.array([parse(word) for word in words], numpy_type(dtype)).reshape(shape)


def is_right(name: str, actual: Any, wanted: dict[str, Any]) -> bool:
    dtype, shape = wanted["dtype"], wanted["shape"]
    if (actual.dtype.name, list(actual.shape)) != (dtype, shape):
        print(f"  {name} is {actual.dtype.name}{list(actual.shape)}, expected {dtype}{shape}")
        return False
    if "float" in dtype:
        dtype, actual = "float64", actual.astype(np.float64)
    expected = numbers(wanted["values"], dtype, shape)
    tolerance = numbers(wanted["tolerance"], "float64", shape)
    return is_close(name, actual, expected, tolerance)


def run(disabled: str) -> bool:
    runner = Runner()
    executable = runner.compile("\n".join(CASE["module"]), disabled)
    inputs = [numbers(x["values"], x["dtype"], x["shape"]) for x in CASE["inputs"].values()]
    outputs = zip(CASE["outputs"].items(), runner.run(executable, inputs))
    verdicts = [is_right(name, actual, wanted) for (name, wanted), actual in outputs if wanted]
    return all(verdicts)


def main() -> int:
    if len(sys.argv) > 1:
        return 0 if run(sys.argv[1]) else 1
    print(f"found on jaxlib {CASE['version']}: {CASE['fault']}")
    if CASE["culprit"]:
        works(f"without {CASE['culprit']}", CASE["culprit"])
    return 0 if works("with all passes", "") else 1


if __name__ == "__main__":
    sys.exit(main())
