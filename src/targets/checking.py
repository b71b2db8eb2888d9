"""How a reproducing script compares values, and survives the compiler."""

import subprocess
import sys
from typing import Any

import numpy


def is_close(name: str, actual: Any, expected: Any, tolerance: Any) -> bool:
    with numpy.errstate(all="ignore"):
        distance = numpy.abs(actual.astype(numpy.float64) - expected.astype(numpy.float64))
    close = (tolerance > 0) & (distance <= tolerance)
    if numpy.all((actual == expected) | close | numpy.isinf(tolerance)):
        return True
    print(f"  {name} is\n{actual}\n  expected\n{expected}")
    return False


def works(title: str, argument: str) -> bool:
    """Runs the script again in a child process, so that a crash or a hang is reported too."""
    print(f"{title}:", flush=True)
    try:
        command = [sys.executable, __file__, argument]
        status = subprocess.run(command, timeout=60, check=False).returncode
    except subprocess.TimeoutExpired:
        print("  hangs")
        return False
    print(f"  killed by signal {-status}" if status < 0 else "  WRONG" if status else "  right")
    return status == 0
