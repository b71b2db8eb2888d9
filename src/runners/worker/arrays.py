"""Element types by the names that rwfuzz gives them."""

from typing import Any

import numpy as np


def numpy_type(name: str) -> Any:
    if name != "bfloat16":
        return np.dtype(name)
    import ml_dtypes

    return np.dtype(ml_dtypes.bfloat16)
